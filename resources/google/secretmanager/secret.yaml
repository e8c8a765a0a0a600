# yaml-language-server: $schema=../../spec.schema.json
resource: google_secret_manager_secret
doc: A secret in Secret Manager. Its values are `google_secret_manager_secret_version` resources, and are deleted with it.
sdk: google/secretmanager/v1
use: [project, labels, annotations, deletion_policy]
id: projects/{project}/secrets/{secret_id}
import:
  - projects/{project}/secrets/{secret_id}
  - "{project}/{secret_id}"
  - "{secret_id}"
identity:
  version: 1
  of: [project, secret_id]
timeouts:
  create: 20m
  update: 20m
  delete: 20m
fields:
  secret_id:
    is: [required, replace, local]
    doc: Its name within the project.
  deletion_protection:
    is: local
    default: false
    doc: Makes a destroy fail.
  expire_time:
    is: computed
    same: time
    valid: time
    conflicts: ttl
    on_remove: clear
    doc: When Google deletes the secret, in RFC 3339.
  replication:
    is: required
    doc: Where its values are stored. Other locations replace the secret.
    fields:
      auto:
        api: Automatic
        or: user_managed
        doc: Leaves the locations to Google.
        fields:
          customer_managed_encryption:
            doc: Encrypts new versions with your own key.
            fields:
              kms_key_name:
                is: required
                doc: Full name of a global Cloud KMS key.
      user_managed:
        or: auto
        doc: Stores them in the listed locations only.
        fields:
          replicas:
            is: required
            doc: One for each location.
            fields:
              customer_managed_encryption:
                doc: Encrypts new versions there with your own key.
                fields:
                  kms_key_name:
                    is: required
                    doc: Full name of a Cloud KMS key in that location.
              location:
                is: [required, replace]
                doc: The region.
  rotation:
    requires: topics
    doc: Sends `topics` a reminder to rotate the secret.
    fields:
      next_rotation_time:
        same: time
        valid: time
        doc: When the next one is sent, in RFC 3339.
      rotation_period:
        is: unread
        same: duration
        requires: next_rotation_time
        doc: Time between reminders, from `3600s`.
  tags:
    is: [replace, unread]
    doc: Resource Manager tags to bind when it is made, as `tagKeys/ID` to `tagValues/ID`.
  topics:
    doc: Pub/Sub topics that hear of changes. Secret Manager's service agent must be allowed to publish to them.
    fields:
      name:
        is: required
        doc: Full name of the topic.
  ttl:
    is: unread
    same: duration
    valid: duration
    doc: Sets `expire_time` this far ahead, such as `86400s`, when the secret is made or this changes.
  version_aliases: Names for existing versions, each with the version's number.
  version_destroy_ttl:
    same: duration
    valid: duration
    doc: How long a destroyed version stays recoverable, from `86400s`.
outputs:
  create_time: When it was made.
  name: Its full name, with the project's number.
plan:
  when: replication.auto|old && !replication.auto
  replace: replication.auto
refuse:
  when: deletion_protection
  say: It has deletion_protection. To destroy it, first apply deletion_protection = false.
created_at: create_time
create:
  call: Projects.Secrets.Create
  with:
    parent: projects/{project}
    SecretId: "{secret_id}"
read: Projects.Secrets.Get
update:
  - call: Projects.Secrets.Patch # apart, since a request takes either ttl or expire_time
    when: [ttl, "!expire_time|configured"]
    fields: ttl
    changes: expire_time
  - call: Projects.Secrets.Patch
    when: [expire_time|configured, "!ttl && !ttl|changed"]
    fields: expire_time
  - call: Projects.Secrets.Patch
    send: changed
delete: Projects.Secrets.Delete
rules:
  - status: 400
    message: pubsub\.topics\.publish
    within: 2m
    because: A new grant on a topic takes a while to reach Secret Manager. If this lasts, its service agent lacks roles/pubsub.publisher.
    sample: Permission 'pubsub.topics.publish' denied for the service account.
