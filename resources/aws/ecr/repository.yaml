# yaml-language-server: $schema=../../spec.schema.json
resource: aws_ecr_repository
doc: A private repository of container images.
use: [region, tags, owner]
id: ${path(name)}
force_new: encryption_configuration
fields:
  name: Name of the repository, which may hold slashes.
  image_tag_mutability:
    default: MUTABLE
    doc: Whether a push may move a tag. `MUTABLE` or `IMMUTABLE`, each also with `_WITH_EXCLUSION`.
  image_tag_mutability_exclusion_filter: Tags for which the opposite holds. `filter_type` is `WILDCARD`.
  image_scanning_configuration:
    same: scan_on_push == false
    doc: Whether each pushed image is scanned.
  encryption_configuration:
    is: computed
    doc: How images are encrypted. Removing the block changes nothing.
    fields:
      encryption_type:
        default: AES256
        doc: "`AES256`, `KMS` or `KMS_DSSE`."
      kms_key:
        same: last_segment
        decode: 'matches(kms_key, "(^|:)alias/") ? kms_key : self' # ECR reports the key behind an alias
        doc: Id, ARN or alias of the KMS key. Defaults to AWS's `aws/ecr`.
  force_delete:
    is: local
    doc: Lets destroy delete the images too. Apply it before you destroy.
outputs:
  arn: ARN of the repository.
  registry_id: The account that it is in.
  repository_url:
    api: RepositoryUri
    doc: The name to push to and pull from.
created_at: CreatedAt
create: CreateRepository
read:
  - call: DescribeRepositories
    with:
      RepositoryNames: ${name}
    from: Repositories
  - call: ListTagsForResource
    fields: tags_all
update:
  - call: PutImageTagMutability
    is: whole
    fields: [image_tag_mutability, image_tag_mutability_exclusion_filter]
  - call: PutImageScanningConfiguration
    fields: image_scanning_configuration
  - call: TagResource
    clear: UntagResource
    fields: tags_all
delete:
  call: DeleteRepository
  with:
    Force: ${force_delete}
  wait: gone
  rules:
    - code: RepositoryNotEmptyException
      action: fail
      because: Delete the images, or apply force_delete = true first.
exists:
  code: RepositoryAlreadyExistsException
