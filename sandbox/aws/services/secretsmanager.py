import collections
import json
import random
import string

from moto.secretsmanager.exceptions import InvalidParameterException, InvalidRequestException
from moto.secretsmanager.models import FakeSecret, SecretsManagerBackend as Backend
from moto.secretsmanager.utils import SecretsManagerSecretIdentifier as Identifier

generate_arn, made = Identifier.generate, collections.Counter()


# Each secret of one name gets another ending, but every account gets the same ones, so that two can be compared.
def repeatable_arn(self, **given):
    made[self.unique_identifier] += 1
    ending = random.Random(f"{self.name} {made[self.unique_identifier]}").choices(string.ascii_letters, k=6)
    return generate_arn(self, **given)[:-6] + "".join(ending)


Identifier.generate = repeatable_arn


def refusing_deleted(method, message="You can't perform this operation on the secret because it was marked for deletion."):
    def checked(self, **given):
        secret = self.secrets.get(given.get("secret_id") or given["name"])
        if secret and secret.is_deleted():
            raise InvalidRequestException(message)
        return method(self, **given)

    return checked


update_secret, update_stage, create_replicas = Backend.update_secret, Backend.update_secret_version_stage, FakeSecret.create_replicas


# An empty description or key takes the old one away.
def update_or_clear(self, **given):
    reply, secret = update_secret(self, **given), self.secrets[given["secret_id"]]
    if given["description"] == "":
        secret.description = None
    secret.kms_key_id = secret.kms_key_id or None
    return reply


# The version that loses AWSCURRENT keeps its other labels, but for those that the new one takes.
def make_current(self, version, version_id):
    self.remove_version_stages_from_old_versions(["AWSPREVIOUS", *version["version_stages"]])
    if self.default_version_id:
        self.versions[self.default_version_id]["version_stages"].append("AWSPREVIOUS")
    self.versions[version_id], self.default_version_id = version, version_id


# A label is on one version, and AWSCURRENT always on some.
def move_stage(self, secret_id, version_stage, remove_from_version_id, move_to_version_id):
    secret = self.describe_secret(secret_id)
    holder = next((key for key, version in secret.versions.items() if version_stage in version["version_stages"]), None)
    if version_stage == "AWSCURRENT" and not move_to_version_id:
        raise InvalidParameterException("You can only move staging label AWSCURRENT to a different secret version.")
    if holder and holder == move_to_version_id:
        return secret.arn, secret.name
    if holder and holder != remove_from_version_id:
        raise InvalidParameterException(f"Staging label {version_stage} is currently attached to version {holder}.")
    reply = update_stage(self, secret_id, version_stage, remove_from_version_id, move_to_version_id)
    if version_stage == "AWSCURRENT":
        secret.default_version_id = move_to_version_id
    return reply


def list_versions(self, secret_id):
    secret = self.describe_secret(secret_id)
    versions = [{"VersionId": key, "VersionStages": each["version_stages"], "CreatedDate": each["createdate"]} for key, each in secret.versions.items()]
    return json.dumps({"ARN": secret.arn, "Name": secret.name, "Versions": versions})


def replicas_with_keys(self, replica_regions, force_overwrite):
    replicas = create_replicas(self, replica_regions, force_overwrite)
    for replica, wanted in zip(replicas, replica_regions):
        replica.config["KmsKeyId"] = wanted.get("KmsKeyId") or replica.config["KmsKeyId"]
    return replicas


Backend.create_secret = refusing_deleted(
    Backend.create_secret, "You can't create this secret because a secret with this name is already scheduled for deletion."
)
Backend.get_secret_value, Backend.put_secret_value = refusing_deleted(Backend.get_secret_value), refusing_deleted(Backend.put_secret_value)
Backend.update_secret, Backend.update_secret_version_stage = update_or_clear, refusing_deleted(move_stage)
Backend.list_secret_version_ids = list_versions
FakeSecret.reset_default_version, FakeSecret.create_replicas = make_current, replicas_with_keys
