resource: google_cloudfunctions_function
doc: A function, which has operations, states and an update mask.
sdk: google/cloudfunctions/v1
use: project
id: projects/${project}/locations/${region}/functions/${name}
fields:
  name:
    is: [required, local]
    doc: Its name.
  available_memory_mb:
    default: 256
    doc: Memory for each instance.
  timeout:
    type: int
    as: seconds
    doc: Seconds that a call may take.
  secret_volumes:
    doc: Secrets as files.
    fields:
      mount_path: Where.
      secret: Which.
outputs:
  version_id: How often it was deployed.
states:
  at: Status
  done: ACTIVE
  failed: OFFLINE
create:
  call: Projects.Locations.Functions.Create
  with:
    location: projects/${project}/locations/${region}
    Name: ${id}
  rules:
    code: 3
    message: Failed to retrieve function source code
    action: recreate
    attempts: 5
    because: The build cannot see a new archive yet.
read:
  call: Projects.Locations.Functions.Get
  with: &name
    name: ${id}
update:
  call: Projects.Locations.Functions.Patch
  with: *name
  changes: version_id
delete:
  call: Projects.Locations.Functions.Delete
  with: *name
