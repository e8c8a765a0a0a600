import json
import uuid

from moto.core.exceptions import JsonRESTError
from moto.core.responses import ActionResult
from moto.stepfunctions.models import StepFunctionBackend
from moto.stepfunctions.responses import StepFunctionResponse

# moto checks no definition, drops the type, has no revisions and cannot list versions.
SETTINGS = ["definition", "roleArn", "loggingConfiguration", "tracingConfiguration", "encryptionConfiguration"]
create, describe = StepFunctionResponse.create_state_machine, StepFunctionResponse.describe_state_machine
delete = StepFunctionBackend.delete_state_machine


def mistakes_in(definition):
    """Checks the outline of a definition, and none of its states."""
    try:
        parsed = json.loads(definition)
    except ValueError as error:
        return [("INVALID_JSON_DESCRIPTION", str(error))]
    if missing := [name for name in ["States", "StartAt"] if not isinstance(parsed, dict) or name not in parsed]:
        return [("SCHEMA_VALIDATION_FAILED", f"These fields are required: [{', '.join(missing)}]")]
    if parsed["StartAt"] not in parsed["States"]:
        return [("MISSING_TRANSITION_TARGET", f"Missing 'Next' target: {parsed['StartAt']}")]
    return []


def validate(self):
    found = [{"severity": "ERROR", "code": code, "message": text, "location": "/"} for code, text in mistakes_in(self._get_param("definition"))]
    return ActionResult({"result": "FAIL" if found else "OK", "diagnostics": found, "truncated": False})


def settings_sent(self):
    sent = {name: self._get_param(name) for name in SETTINGS if self._get_param(name) is not None}
    for code, text in mistakes_in(sent["definition"]) if "definition" in sent else []:
        raise JsonRESTError("InvalidDefinition", f"Invalid State Machine Definition: '{code}: {text} at /'")
    if "loggingConfiguration" in sent:
        logging = sent["loggingConfiguration"] = {"level": "OFF", "includeExecutionData": False, **sent["loggingConfiguration"]}
        groups = [each.get("cloudWatchLogsLogGroup", {}).get("logGroupArn") for each in logging.get("destinations", [])]
        if not all(groups) or logging["level"] != "OFF" and len(groups) != 1:
            raise JsonRESTError("InvalidLoggingConfiguration", "Invalid Logging Configuration: Must specify exactly one Log Destination.")
    if "tracingConfiguration" in sent:
        sent["tracingConfiguration"] = {"enabled": False, **sent["tracingConfiguration"]}
    encryption = sent.get("encryptionConfiguration", {"type": "AWS_OWNED_KEY"})
    if (encryption.get("type") == "CUSTOMER_MANAGED_KMS_KEY") != ("kmsKeyId" in encryption):
        raise JsonRESTError("InvalidEncryptionConfiguration", "Invalid Encryption Configuration: kmsKeyId goes with the type CUSTOMER_MANAGED_KMS_KEY.")
    if "kmsKeyId" in encryption:
        encryption.setdefault("kmsDataKeyReusePeriodSeconds", 300)
    return sent


def differs(machine, sent):
    return any(getattr(machine, name) != value for name, value in sent.items())


def create_once(self):
    sent, kind, machines = settings_sent(self), self._get_param("type") or "STANDARD", self.stepfunction_backend.state_machines
    for machine in machines:
        if machine.name == self._get_param("name"):
            if machine.type != kind or differs(machine, {**sent, "roleArn": machine.roleArn}):
                raise JsonRESTError("StateMachineAlreadyExists", f"State Machine Already Exists: '{machine.arn}'")
            return create(self)
    result = create(self)
    machines[-1].loggingConfiguration = {"level": "OFF", "includeExecutionData": False}
    vars(machines[-1]).update(sent, type=kind, revision=None, published=bool(self._get_param("publish")))
    return result


def revise(self):
    machine, sent = self.stepfunction_backend.describe_state_machine(self._get_param("stateMachineArn")), settings_sent(self)
    if not sent:
        raise JsonRESTError("MissingRequiredParameter", "Either the definition, the role ARN, the LoggingConfiguration, or the TracingConfiguration must be specified")
    if differs(machine, sent):
        machine.update(**sent, revision=str(uuid.uuid4()), published=False)
    answer = {"updateDate": machine.update_date, "revisionId": machine.revision}
    if self._get_param("publish"):
        if not machine.published:
            machine.publish(self._get_param("versionDescription"))
        machine.published, answer["stateMachineVersionArn"] = True, machine.latest_version.arn
    return ActionResult(answer)


def describe_with_revision(self):
    machine = self.stepfunction_backend.describe_state_machine(self._get_param("stateMachineArn"))
    return ActionResult({**describe(self).result, "revisionId": getattr(machine, "revision", None)})


def list_versions(self):
    versions = self.stepfunction_backend.describe_state_machine(self._get_param("stateMachineArn")).versions.values()
    return ActionResult({"stateMachineVersions": [{"stateMachineVersionArn": each.arn, "creationDate": each.creation_date} for each in reversed(versions)]})


def delete_with_tags(self, arn):
    delete(self, arn)
    self.tagger.delete_all_tags_for_resource(arn)


StepFunctionResponse.create_state_machine, StepFunctionResponse.update_state_machine = create_once, revise
StepFunctionResponse.describe_state_machine, StepFunctionResponse.list_state_machine_versions = describe_with_revision, list_versions
StepFunctionResponse.validate_state_machine_definition = validate
StepFunctionBackend.delete_state_machine = delete_with_tags
