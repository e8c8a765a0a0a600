# yaml-language-server: $schema=../../spec.schema.json
resource: google_kms_key_ring
doc: A group of Cloud KMS keys in one location. A destroy only forgets it, so its name stays taken.
use: project
id: projects/${project}/locations/${location}/keyRings/${name}
import:
  - projects/${project}/locations/${location}/keyRings/${name}
  - ${project}/${location}/${name}
  - ${location}/${name}
fields:
  name: Its name within the location.
  location: A region, a multi-region such as `us`, or `global`.
created_at: CreateTime
create:
  call: Projects.Locations.KeyRings.Create
  rules:
    - code: ALREADY_EXISTS
      action: fail
      because: A destroy does not delete a key ring, so its name stays taken.
read: Projects.Locations.KeyRings.Get
delete: none
list:
  with:
    parent: projects/${project}/locations/${location} # the API lists one location at a time
