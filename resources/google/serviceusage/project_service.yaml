# yaml-language-server: $schema=../../spec.schema.json
resource: google_project_service
doc: Enables one API in a project. An API that is already on is taken as it is, and a destroy leaves it on unless told otherwise.
sdk: google/serviceusage/v1
use: [project, deletion_policy]
id: "{project|last}/{service}"
import: "{project}/{service}"
timeouts:
  create: 20m
  read: 10m
  update: 20m
  delete: 20m
fields:
  project:
    same: last_segment
  service:
    is: [required, replace, local]
    matches: ^[\w-]+(\.[\w-]+)+$
    doc: The API's name, such as `cloudfunctions.googleapis.com`.
  disable_on_destroy:
    type: bool
    is: local
    doc: Makes a destroy switch the API off.
  disable_dependent_services:
    type: bool
    is: local
    doc: Lets that destroy also switch off the APIs that need this one.
notes:
  was_on:
    type: bool
    is: local
    doc: Whether the API was on before the create.
keep: "!disable_on_destroy"
create:
  - hook: lookForService
  - call: Services.Enable
    creates: true
    when: "!was_on"
    with:
      name: projects/{project|last}/services/{service}
    lost: resend
    rules:
      - status: 403
        message: Not found or permission denied for service
        action: fail
        because: Check the spelling of service.
read:
  hook: checkEnabled
delete:
  call: Services.Disable
  with:
    name: projects/{project|last}/services/{service}
    DisableDependentServices: "{disable_dependent_services}"
  ignore:
    - code: FAILED_PRECONDITION
      message: not currently enabled
sweep: none # a service keeps its own name, so none has the test prefix
