# yaml-language-server: $schema=../../spec.schema.json
resource: google_kms_crypto_key
doc: |
  A Cloud KMS key. A destroy schedules all its versions for destruction, after which nothing that they encrypted can be read,
  and stops its rotation. The key itself stays, and so its name stays taken.
use: [labels, deletion_policy]
id: ${ring}/cryptoKeys/${name}
import:
  - ${path(key_ring)}/cryptoKeys/${name}
  - ${path(key_ring)}/${name}
force_new: [purpose, import_only, crypto_key_backend, destroy_scheduled_duration, version_template.protection_level]
fields:
  name:
    is: local
    doc: Its name within the key ring.
  key_ring:
    is: local
    same: sameName
    doc: The key ring's id.
  purpose:
    default: ENCRYPT_DECRYPT
    doc: What it can do, such as `ENCRYPT_DECRYPT`, `ASYMMETRIC_SIGN` or `MAC`.
  rotation_period:
    same: duration
    valid: matches("^([0-9.]+s)?$")
    mask: [rotationPeriod, nextRotationTime]
    doc: How often a new primary version is made, from `86400s`. The first comes that long after this is set.
  version_template:
    is: computed
    mask: versionTemplate.algorithm
    doc: What new versions are like.
    fields:
      algorithm:
        valid: length(1, 100)
        doc: Such as `GOOGLE_SYMMETRIC_ENCRYPTION` or `EC_SIGN_P256_SHA256`.
      protection_level:
        default: SOFTWARE
        doc: Where they are kept, such as `SOFTWARE`, `HSM` or `EXTERNAL`.
  destroy_scheduled_duration:
    same: duration
    doc: How long a destroyed version can be restored. Defaults to 30 days.
  import_only: Takes only versions that are imported.
  crypto_key_backend: Full name of the connection to an external key manager.
  skip_initial_version_creation:
    is: local
    default: false
    doc: Makes the key with no version. A later change does nothing.
outputs:
  primary: The version that encrypts, with its `name` and `state`.
locals:
  ring:
    value: '${matches(key_ring, "^[^/]+/[^/]+$") ? "${project}/${key_ring}" : key_ring}'
    as: fullName
    doc: The key ring's full name.
created_at: CreateTime
create:
  call: Projects.Locations.KeyRings.CryptoKeys.Create
  with:
    parent: ${ring}
    CryptoKeyId: ${name}
    SkipInitialVersionCreation: ${skip_initial_version_creation}
  before: scheduleRotation
  rules:
    - code: ALREADY_EXISTS
      action: fail
      because: A destroy does not delete a key, only its versions, so its name stays taken. Such a key needs a restored or a new version.
read:
  call: Projects.Locations.KeyRings.CryptoKeys.Get
  set:
    key_ring: '${importing ? ring : null}'
update:
  call: Projects.Locations.KeyRings.CryptoKeys.Patch
  fields: [rotation_period, version_template, effective_labels]
  before: scheduleRotation
delete:
  - call: Projects.Locations.KeyRings.CryptoKeys.CryptoKeyVersions.Destroy
    list:
      call: Projects.Locations.KeyRings.CryptoKeys.CryptoKeyVersions.List
      with:
        parent: ${id}
      from: CryptoKeyVersions.Name
      where: item.State != "DESTROYED" && item.State != "DESTROY_SCHEDULED"
    with:
      name: ${item}
  - call: Projects.Locations.KeyRings.CryptoKeys.Patch
    when: rotation_period
    with:
      UpdateMask: rotationPeriod,nextRotationTime
list:
  with:
    parent: ${key_ring}
  set:
    id: ${item.Name}
iam:
  argument: crypto_key_id
  name: ${key}
  import: ${path(crypto_key_id)}
  each:
    list:
      with:
        resource: ${crypto_key_id}
    fields:
      crypto_key_id:
        same: sameName
        doc: The key's id, or `PROJECT/LOCATION/RING/KEY`, where the project may be left out.
    locals:
      key:
        value: '${matches(crypto_key_id, "^[^/]+/[^/]+/[^/]+$") ? "${project}/${crypto_key_id}" : crypto_key_id}'
        as: fullName
        doc: The key's full name.
