# yaml-language-server: $schema=../../spec.schema.json
data_source: aws_ecr_image
doc: Finds an image in a repository.
use: region
id: ${image_digest}
fields:
  repository_name:
    is: local
    doc: Name of the repository.
  registry_id: The account that the repository is in. Defaults to the caller's.
  image_tag:
    is: local
    doc: A tag of the image.
  image_digest:
    api: ImageDigest
    doc: The digest of its manifest.
  most_recent:
    is: local
    conflicts_with: [image_tag, image_digest]
    doc: Finds the image that was pushed last.
outputs:
  image_pushed_at: When it was pushed, in seconds since 1970.
  image_uri: The name by which to pull this very image.
plan:
  when: "!image_tag && !image_digest && !configured(most_recent)"
  fail: set image_tag, image_digest or most_recent
read:
  - call: DescribeImages
    with:
      RegistryId: ${registry_id}
      RepositoryName: ${repository_name}
      ImageIds[0].ImageTag: ${image_tag}
      ImageIds[0].ImageDigest: ${image_digest}
    via: newestImage
    from: ImageDetails
    sets: image_pushed_at
  - call: DescribeRepositories
    with:
      RegistryId: ${registry_id}
      RepositoryNames: ${repository_name}
    from: Repositories
    fields: image_uri
    set:
      image_uri: ${item.RepositoryUri}@${image_digest}
not_found:
  code: ImageNotFoundException
