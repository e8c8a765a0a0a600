collections:
  Projects.Locations.Jobs:
    without_mask: replace
    oneof: [[httpTarget, pubsubTarget, appEngineHttpTarget]]
    not_found: {refuse: Job not found.}
    exists: {refuse: "Job ${call.name} already exists."}
    rules:
      - pattern: {call.id: '[\w-]{1,500}'}
        required: [schedule]
        exactly_one_of: [httpTarget, pubsubTarget, appEngineHttpTarget]
        max_length: {description: 500}
        range: {retryConfig.retryCount: [0, 5]}
      - defaults: {timeZone: Etc/UTC}
        set: {userUpdateTime: "${call.now}", status.code: -1}
      - in: [retryConfig]
        defaults: {maxRetryDuration: 0s, minBackoffDuration: 5s, maxBackoffDuration: 3600s, maxDoublings: 5}
      - has: [pubsubTarget]
        set: {attemptDeadline: null}
        required: [pubsubTarget.topicName]
      - has: [pubsubTarget]
        lacks: [pubsubTarget.attributes]
        required: [pubsubTarget.data]
      - has: [httpTarget]
        defaults: {attemptDeadline: 180s, httpTarget.httpMethod: POST, httpTarget.headers.User-Agent: Google-Cloud-Scheduler}
        required: [httpTarget.uri]
        pattern: {httpTarget.uri: "https?://.+"}
        range: {attemptDeadline: [15s, 30m]}
        at_most_one_of: [httpTarget.oauthToken, httpTarget.oidcToken]
      - in: [httpTarget.oauthToken]
        defaults: {scope: "https://www.googleapis.com/auth/cloud-platform"}
      - in: [httpTarget.oidcToken]
        defaults: {audience: "${root.httpTarget.uri}"}
      - in: [httpTarget]
        when: {uri: "https?://[^/?]+"}
        set: {uri: "${uri}/"}
      - in: [appEngineHttpTarget]
        defaults: {httpMethod: POST, relativeUri: /, headers.User-Agent: "AppEngine-Google; (+http://code.google.com/appengine)"}
      - in: [httpTarget, appEngineHttpTarget]
        has: [body]
        defaults: {headers.Content-Type: application/octet-stream}
        pattern: {httpMethod: POST|PUT|PATCH}
    actions:
      # The reference asks for a paused job to resume, but the official provider resumes each job that it has just made.
      Resume: [{set: {state: ENABLED}}]
      Pause:
        - {pattern: {state: ENABLED}, code: FAILED_PRECONDITION, refuse: Job.state must be ENABLED for PauseJob.}
        - set: {state: PAUSED}
      Run: [{set: {lastAttemptTime: "${call.now}"}}]
