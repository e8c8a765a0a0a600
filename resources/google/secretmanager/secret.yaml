# yaml-language-server: $schema=../../spec.schema.json
resource: google_secret_manager_secret
doc: A secret in Secret Manager. Its values are `google_secret_manager_secret_version` resources, and are deleted with it.
use: [project, labels, annotations, deletion_protection, deletion_policy]
id: projects/${project}/secrets/${secret_id}
import:
  - projects/${project}/secrets/${secret_id}
  - ${project}/${secret_id}
  - ${secret_id}
force_new: [replication.user_managed.replicas.location, tags]
fields:
  secret_id: Its name within the project.
  deletion_protection:
    default: false
  expire_time:
    same: time
    conflicts_with: ttl
    on_remove: clear
    valid: time
    doc: When Google deletes the secret, in RFC 3339.
  replication:
    doc: Where its values are stored. Other locations replace the secret.
    fields:
      auto:
        api: Automatic
        exactly_one_of: user_managed
        doc: Leaves the locations to Google.
        fields:
          customer_managed_encryption:
            doc: Encrypts new versions with your own key.
            fields:
              kms_key_name: Full name of a global Cloud KMS key.
      user_managed:
        exactly_one_of: auto
        doc: Stores them in the listed locations only.
        fields:
          replicas:
            doc: One for each location.
            fields:
              customer_managed_encryption:
                doc: Encrypts new versions there with your own key.
                fields:
                  kms_key_name: Full name of a Cloud KMS key in that location.
              location: The region.
  rotation:
    required_with: topics
    doc: Sends `topics` a reminder to rotate the secret.
    fields:
      next_rotation_time:
        same: time
        valid: time
        doc: When the next one is sent, in RFC 3339.
      rotation_period:
        is: unread
        same: duration
        required_with: next_rotation_time
        doc: Time between reminders, from `3600s`.
  tags:
    is: unread
    doc: Resource Manager tags to bind when it is made, as `tagKeys/ID` to `tagValues/ID`.
  topics:
    doc: Pub/Sub topics that hear of changes. Secret Manager's service agent must be allowed to publish to them.
    fields:
      name: Full name of the topic.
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
  when: old(replication.auto) && !replication.auto
  force_new: replication.auto
created_at: create_time
create: Projects.Secrets.Create
read: Projects.Secrets.Get
update:
  - call: Projects.Secrets.Patch # apart, since a request takes either ttl or expire_time
    when: ttl || !configured(expire_time)
    fields: ttl
    changes: expire_time
  - call: Projects.Secrets.Patch
    when: configured(expire_time) || !ttl && !changed(ttl)
    fields: expire_time
  - call: Projects.Secrets.Patch
    is: partial
delete: Projects.Secrets.Delete
list:
  set:
    id: projects/${project}/secrets/${basename(item.Name)} # the API answers with the project's number
iam: secret_id
rules:
  - status: 400
    message: pubsub\.topics\.publish
    within: 2m
    because: A new grant on a topic takes a while to reach Secret Manager. If this lasts, its service agent lacks roles/pubsub.publisher.
    sample: Permission 'pubsub.topics.publish' denied for the service account.
