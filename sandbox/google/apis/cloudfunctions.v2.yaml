quota: {reads: 1200, writes: 60, seconds: 60, scope: 4}
collections:
  Projects.Locations.Functions:
    kind: cloudfunctions2/function
    type: google.cloud.functions.v2.Function
    rules:
      - pattern: {call.location: '(africa|asia|australia|europe|me|northamerica|southamerica|us)-(central|(north|south)(east|west)?|east|west)\d+'}
        code: PERMISSION_DENIED
        refuse: Permission denied on 'locations/${call.location}' (or it may not exist).
      - pattern: {call.id: '[A-Za-z]([\w-]{0,61}[A-Za-z0-9])?'}
      - {required: [buildConfig.runtime], refuse: "The request has errors: build_config.runtime is required"}
      - exactly_one_of: [buildConfig.source.storageSource, buildConfig.source.repoSource, buildConfig.source.gitUri]
        refuse: "The request has errors: exactly one source of code is required"
      - {in: [eventTrigger], required: [eventType], refuse: "The request has errors: event_trigger.event_type is required"}

      - lacks: [call.old, serviceConfig]
        set: {serviceConfig.allTrafficOnLatestRevision: true}
      - defaults:
          buildConfig.dockerRegistry: ARTIFACT_REGISTRY
          buildConfig.dockerRepository: projects/${call.project}/locations/${call.location}/repositories/gcf-artifacts
          buildConfig.serviceAccount: projects/${call.project}/serviceAccounts/${call.project_number}-compute@developer.gserviceaccount.com
          serviceConfig.availableMemory: 256M
          serviceConfig.timeoutSeconds: 60
          serviceConfig.ingressSettings: ALLOW_ALL
          serviceConfig.maxInstanceCount: 100
          serviceConfig.maxInstanceRequestConcurrency: 1
          serviceConfig.serviceAccountEmail: &account ${call.project_number}-compute@developer.gserviceaccount.com
          serviceConfig.environmentVariables.LOG_EXECUTION_ID: "true"
        set:
          environment: GEN_2
          url: https://${call.location}-${call.project}.cloudfunctions.net/${call.id}
          buildConfig.build: projects/${call.project_number}/locations/${call.location}/builds/build-${call.serial}
          buildConfig.sourceToken: null
      - {in: [serviceConfig], when: {availableMemory: "128Mi?B?"}, defaults: {availableCpu: "0.0833"}}
      - {in: [serviceConfig], when: {availableMemory: "256Mi?B?"}, defaults: {availableCpu: "0.1666"}}
      - {in: [serviceConfig], when: {availableMemory: "512Mi?B?"}, defaults: {availableCpu: "0.3333"}}
      - {in: [serviceConfig], when: {availableMemory: "(1024M|1G)i?B?"}, defaults: {availableCpu: "0.5833"}}
      - {in: [serviceConfig], when: {availableMemory: "8Gi?B?"}, defaults: {availableCpu: "2"}}
      - {in: [serviceConfig], when: {availableMemory: "16Gi?B?"}, defaults: {availableCpu: "4"}}
      - {in: [serviceConfig], defaults: {availableCpu: "1"}}
      - in: [eventTrigger]
        defaults: {triggerRegion: "${call.location}", serviceAccountEmail: *account, retryPolicy: RETRY_POLICY_DO_NOT_RETRY}
      - in: [serviceConfig.secretEnvironmentVariables, serviceConfig.secretVolumes]
        defaults: {projectId: "${call.project_number}"}

      # The two update policies exclude each other, and the one just set wins.
      - has: [buildConfig.automaticUpdatePolicy, call.old.buildConfig.onDeployUpdatePolicy]
        set: {buildConfig.onDeployUpdatePolicy: null}
      - set: {buildConfig.automaticUpdatePolicy: {}}
      - in: [buildConfig]
        has: [onDeployUpdatePolicy]
        set: {automaticUpdatePolicy: null, onDeployUpdatePolicy.runtimeVersion: "${runtime}_20260101_RC00"}

    deploys: true
    phases:
      creating: &deploying [{set: {state: DEPLOYING, updateTime: "${call.now}"}}]
      updating: *deploying
      deleting: [{set: {updateTime: "${call.now}"}}]
      ready: [{set: {updateTime: "${call.now}", stateMessages: null}}]
      creating_failed:
        - set:
            stateMessages: [&no_service {severity: ERROR, type: CloudRunServiceNotFound, message: Cloud Run service for the function was not found.}]
        - has: [eventTrigger]
          set:
            stateMessages: [*no_service, {severity: ERROR, type: EventarcTriggerNotFound, message: Eventarc trigger for the function was not found.}]
        - set: {serviceConfig: null, eventTrigger: null}
      # Cloud Run goes on serving the last good revision.
      updating_failed: [{has: [sandbox.runs], set: {state: ACTIVE}}]
      deleting_failed: [{set: {state: UNKNOWN}}]
    operation:
      - set:
          done: false
          metadata:
            "@type": type.googleapis.com/google.cloud.functions.v2.OperationMetadata
            target: ${call.name}
            verb: delete
            operationType: DELETE_FUNCTION
            apiVersion: v2
            createTime: ${call.now}
      - when: {call.method: Create}
        set: {metadata.verb: create, metadata.operationType: CREATE_FUNCTION}
      - when: {call.method: Patch}
        set: {metadata.verb: update, metadata.operationType: UPDATE_FUNCTION}
      - when: {call.method: Create|Patch}
        set:
          metadata.requestResource: ${call.body}
          metadata.requestResource.@type: type.googleapis.com/google.cloud.functions.v2.Function
          metadata.stages: [{name: BUILD, state: IN_PROGRESS}, {name: SERVICE, state: NOT_STARTED}]
