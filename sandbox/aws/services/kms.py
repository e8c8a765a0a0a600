import json

from moto.core.exceptions import JsonRESTError
from moto.kms.models import KmsBackend
from moto.kms.responses import KmsResponse

# moto has deleted the alias by the time that it looks for it.
KmsBackend.update_alias = KmsBackend.create_alias


def usable_key(response, enabled=False):
    response._validate_cmk_id(response._get_param("KeyId"))
    key = response.kms_backend.describe_key(response._get_param("KeyId"))
    if key.key_state == "PendingDeletion":
        raise JsonRESTError("KMSInvalidStateException", f"{key.arn} is pending deletion.")
    if enabled and not key.enabled:
        raise JsonRESTError("DisabledException", f"{key.arn} is disabled.")
    return key


# moto keeps no rotation period, and changes a key in any state.
def enable_key_rotation(self):
    key = usable_key(self, enabled=True)
    key.key_rotation_status, key.rotation_period = True, self._get_param("RotationPeriodInDays", 365)
    return ""


def disable_key_rotation(self):
    usable_key(self, enabled=True).key_rotation_status = False
    return ""


def get_key_rotation_status(self):
    self._validate_cmk_id(self._get_param("KeyId"))
    key = self.kms_backend.describe_key(self._get_param("KeyId"))
    period = {"RotationPeriodInDays": key.rotation_period} if key.key_rotation_status else {}
    return json.dumps({"KeyId": key.id, "KeyRotationEnabled": key.key_rotation_status, **period})


schedule = KmsResponse.schedule_key_deletion
KmsResponse.schedule_key_deletion = lambda self: usable_key(self) and schedule(self)
KmsResponse.enable_key_rotation, KmsResponse.disable_key_rotation = enable_key_rotation, disable_key_rotation
KmsResponse.get_key_rotation_status = get_key_rotation_status

# Where KMS answers with no body, moto answers "null".
call_action = KmsResponse.call_action


def call_without_null(self):
    status, headers, body = call_action(self)
    return status, headers, "" if body == "null" else body


KmsResponse.call_action = call_without_null
