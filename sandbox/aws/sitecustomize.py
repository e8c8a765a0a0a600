"""Python runs this as moto starts. It says where AWS's API models are, and fixes what the sandbox cannot from outside."""

import copy
import os
import sys

import botocore
import moto.backends

print("Models are in", os.path.join(os.path.dirname(botocore.__file__), "data"), file=sys.stderr, flush=True)


def fix_iam():
    from moto.iam.models import IAMBackend

    parse, parsed = IAMBackend._init_aws_policies, {}

    # moto would parse some 1,400 managed policies again for each account.
    def policies(self):
        if self.region_name not in parsed:
            parsed[self.region_name] = parse(self)
        own = [copy.copy(policy) for policy in parsed[self.region_name]]
        for policy in own:
            policy.account_id = self.account_id
        return own

    IAMBackend._init_aws_policies = policies


def fix_dynamodb():
    from moto.dynamodb.models import DynamoDBBackend

    # moto never gives a table a second stream. services/dynamodb.yaml has the checks.
    DynamoDBBackend.update_table_streams = lambda self, table, streams: table.set_stream_specification(streams)


def fix_events():
    from moto.core.exceptions import JsonRESTError
    from moto.events.models import EventsBackend, Rule

    # moto finds what to tag by its bare name, and so mixes up buses and rules that share one.
    def tagger(self, arn):
        if not any(arn == each.arn for bus in self.event_buses.values() for each in [bus, *bus.rules.values()]):
            raise JsonRESTError("ResourceNotFoundException", f"{arn} does not exist.")
        return self.tagger

    EventsBackend.list_tags_for_resource = lambda self, arn: tagger(self, arn).list_tags_for_resource(arn)
    EventsBackend.tag_resource = lambda self, arn, tags: tagger(self, arn).tag_resource(arn, tags)
    EventsBackend.untag_resource = lambda self, arn, keys: tagger(self, arn).untag_resource_using_names(arn, keys)

    put_rule, put_targets, delete_bus = EventsBackend.put_rule, Rule.put_targets, EventsBackend.delete_event_bus

    def put_rule_keeping_tags(self, name, **settings):
        bus = self.event_buses.get(self._normalize_event_bus_arn(settings.get("event_bus_arn")))
        if bus and name in bus.rules:
            settings["tags"] = None
        return put_rule(self, name, **settings)

    def put_at_most_five(self, targets):
        if len({target["Id"] for target in self.targets + targets}) > 5:
            raise JsonRESTError("LimitExceededException", "The requested resource exceeds the maximum number allowed.")
        put_targets(self, targets)

    def delete_empty_bus(self, name):
        if name != "default" and name in self.event_buses and self.event_buses[name].rules:
            raise JsonRESTError("ValidationException", "EventBus can't be deleted since it has rules.")
        delete_bus(self, name)

    EventsBackend.put_rule, Rule.put_targets, EventsBackend.delete_event_bus = put_rule_keeping_tags, put_at_most_five, delete_empty_bus


def fix_apigateway():
    from moto.apigateway.models import APIGatewayBackend

    put = APIGatewayBackend.put_rest_api

    # moto refuses Swagger 2, gives the root a new id, and makes a second resource for a path that has one.
    def put_paths(self, api_id, document, fail_on_warnings, mode="merge"):
        api = self.get_rest_api(api_id)
        if mode == "overwrite":
            api.resources = {api.default.id: api.default}
        methods = {"get", "put", "post", "delete", "options", "head", "patch", "any"}
        paths = {
            path: {name: item[key] for key in item if (name := key.replace("x-amazon-apigateway-any-method", "any")) in methods}
            for path, item in document.get("paths", {}).items()
            if not api.get_resource_for_path(path)
        }
        return put(self, api_id, {"paths": paths}, False, "merge")

    APIGatewayBackend.put_rest_api = put_paths

    # moto requires a URI and a method, which a mock integration does not have.
    arguments = APIGatewayBackend._build_integration_args
    APIGatewayBackend._build_integration_args = lambda self, given: arguments(self, {"uri": "", "httpMethod": "", **given})


def fix_apigatewayv2():
    import yaml
    from moto.apigatewayv2.models import Api

    import_api = Api.import_api

    def import_with_description(self, body, fail_on_warnings):
        import_api(self, body, fail_on_warnings)
        self.description = yaml.safe_load(body).get("info", {}).get("description")

    Api.import_api = import_with_description


# Each fix waits for its service's first call, since importing a service is slow. STS uses IAM's backend.
pending = {name.removeprefix("fix_"): fix for name, fix in globals().items() if name.startswith("fix_")}
get_backend = moto.backends.get_backend


def get_fixed_backend(name):
    pending.pop("iam" if name == "sts" else name, lambda: None)()
    return get_backend(name)


moto.backends.get_backend = get_fixed_backend
