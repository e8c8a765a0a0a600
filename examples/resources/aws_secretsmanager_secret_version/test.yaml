replaces:
  secret_string: A new value is a new version.
  secret_string_wo_version: A new value is a new version.
unverified:
  secret_string: An import cannot know that the value is write-only.
values:
  version_stages: AWSCURRENT cannot be taken off.
