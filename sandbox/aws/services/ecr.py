import json

from moto.ecr.models import ECRBackend, Repository, ecr_backends

# Amazon Linux's registry, which every account may read.
AMAZON = "137112412989"
MANIFEST = {"schemaVersion": 2, "mediaType": "application/vnd.docker.distribution.manifest.v2+json", "config": {"size": 1}, "layers": [{"size": 1, "digest": "sha256:" + "0" * 64}]}


def registry(backend, registry_id):
    if registry_id != AMAZON:
        return backend
    amazon = ecr_backends[AMAZON][backend.region_name]
    if not amazon.repositories:
        amazon.create_repository("amazonlinux", AMAZON, None, None, "MUTABLE", [])
        amazon.put_image("amazonlinux", json.dumps(MANIFEST), "latest")
    return amazon


images, repositories = ECRBackend.describe_images, ECRBackend.describe_repositories
ECRBackend.describe_images = lambda self, name, registry_id=None, image_ids=None: images(registry(self, registry_id), name, registry_id, image_ids)
ECRBackend.describe_repositories = lambda self, registry_id=None, repository_names=None: repositories(
    registry(self, registry_id), registry_id, repository_names
)

# The SDKs leave out a scanOnPush that is false, and moto takes what is left for no change.
Repository._update_image_scanning_configuration = lambda self, image_scanning_configuration: setattr(
    self, "image_scanning_configuration", {"scanOnPush": False, **image_scanning_configuration}
)

put_mutability = ECRBackend.put_image_tag_mutability


# moto checks this on create only.
def put_fitting_mutability(self, **given):
    self.validate_image_tag_mutability_params_compatibility(given["image_tag_mutability"], given["image_tag_mutability_exclusion_filters"])
    return put_mutability(self, **given)


ECRBackend.put_image_tag_mutability = put_fitting_mutability
