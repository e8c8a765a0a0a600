# yaml-language-server: $schema=../../spec.schema.json
# Errors that both generations of Cloud Functions meet while a new project's accounts and grants spread. They read the
# same when a grant was never made, so each has a long rule for a run that made one, and a short rule for the rest.
rules:
  - code: PERMISSION_DENIED
    message: &denied Unable to retrieve the repository metadata|(?i:iam\.serviceaccounts\.actAs)
    when: google.Fresh
    within: 7m
    pauses: [250ms, 500ms, 1s, 2s, 5s, 15s]
    because: A new grant takes a while to reach Cloud Functions.
    sample:
      test: TestGoogleFunctionOutlastsNewGrants
  - code: PERMISSION_DENIED
    message: *denied
    attempts: 4
    pauses: [250ms, 2s, 10s]
    because: This run granted nothing, so the permission in the message is probably missing.
    sample:
      status: 403
      message: Unable to retrieve the repository metadata for projects/p/locations/l/repositories/gcf-artifacts.
  - message: &buildDenied Access to bucket gcf-\S+ denied|Could not build the function due to (a )?missing permission|does not have storage\.objects\.get access
    when: google.Fresh
    action: recreate
    within: 7m
    pauses: [250ms, 500ms, 1s, 2s, 5s, 15s]
    because: The build account's roles take a while to work. If this lasts, that account lacks roles/cloudbuild.builds.builder.
    sample:
      test: TestGoogleFunctionOutlastsNewGrants
  - message: *buildDenied
    action: recreate
    attempts: 4
    pauses: [250ms, 2s, 10s]
    because: The build runs as the default Compute Engine account unless another is set, and that account needs roles/cloudbuild.builds.builder.
    sample:
      in: operation
      code: "7"
      message: Could not build the function due to missing permissions.
  - status: [400, 404]
    message: &noAccount (?i)invalid service account|Service account .* was not found
    when: google.Fresh
    within: 3m
    because: A new service account is not visible everywhere at once.
    sample:
      test: TestGoogleFunctionOutlastsNewGrants
  - status: [400, 404]
    message: *noAccount
    attempts: 4
    pauses: [250ms, 2s, 10s]
    because: This run made no service account, so check the address.
    sample: "The request has errors: invalid service account"
