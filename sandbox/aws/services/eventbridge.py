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
