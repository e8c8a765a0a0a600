"""moto overwrites a trail of the same name, takes no ARN in several calls, and gets selectors wrong."""

import json

from moto.cloudtrail.models import CloudTrailBackend, Trail, TrailStatus
from moto.cloudtrail.responses import CloudTrailResponse
from moto.core.exceptions import JsonRESTError

DEFAULT_SELECTOR = {"ReadWriteType": "All", "IncludeManagementEvents": True, "DataResources": [], "ExcludeManagementEventSources": []}
create, update, delete = CloudTrailBackend.create_trail, CloudTrailResponse.update_trail, CloudTrailBackend.delete_trail
describe, topic_arn = Trail.description, Trail.topic_arn.fget


def create_once(self, name, *settings):
    if name in self.trails:
        raise JsonRESTError("TrailAlreadyExistsException", f"Trail {name} already exists for customer: {self.account_id}")
    trail = create(self, name, *settings)
    trail.event_selectors = [DEFAULT_SELECTOR]
    return trail


def update_group_with_role(self):
    if bool(self._get_param("CloudWatchLogsLogGroupArn")) != bool(self._get_param("CloudWatchLogsRoleArn")):
        raise JsonRESTError("InvalidParameterCombinationException", "You must specify both a log group and a role ARN.")
    return update(self)


def delete_with_tags(self, name):
    trail = self.get_trail(name)
    delete(self, trail.trail_name)
    self.tagging_service.delete_all_tags_for_resource(trail.arn)


def description(self, include_region=False):
    shown = describe(self, include_region)
    shown.update(HasCustomEventSelectors=self.event_selectors != [DEFAULT_SELECTOR], HasInsightSelectors=bool(self.insight_selectors))
    return {name: value for name, value in shown.items() if value not in (None, "")}


def describe_named(self):
    names = self._get_param("trailNameList")
    trails = self.cloudtrail_backend.describe_trails(self._get_bool_param("includeShadowTrails", True))
    named = [each for each in trails if not names or each.arn in names or each.trail_name in names and each.region_name == self.region]
    return json.dumps({"trailList": [each.description(include_region=True) for each in named]})


def put_event_selectors(self, basic, advanced):
    if bool(basic) == bool(advanced):
        raise JsonRESTError("InvalidEventSelectorsException", "Specify either event selectors or advanced event selectors.")
    self.event_selectors, self.advanced_event_selectors = [{**DEFAULT_SELECTOR, **each} for each in basic or []], advanced or []


def get_insight_selectors(self):
    if not self.insight_selectors:
        raise JsonRESTError("InsightNotEnabledException", f"Trail {self.trail_name} does not have Insights enabled.")
    return self.insight_selectors


def names_topic_by_arn(trail):
    return (trail.sns_topic_name or "").startswith("arn:")


CloudTrailBackend.create_trail, CloudTrailBackend.delete_trail = create_once, delete_with_tags
CloudTrailBackend.start_logging = lambda self, name: self.get_trail(name).start_logging()
CloudTrailBackend.stop_logging = lambda self, name: self.get_trail(name).stop_logging()
CloudTrailResponse.update_trail, CloudTrailResponse.describe_trails = update_group_with_role, describe_named
Trail.description, Trail.put_event_selectors, Trail.get_insight_selectors = description, put_event_selectors, get_insight_selectors
Trail.put_insight_selectors = lambda self, selectors: setattr(self, "insight_selectors", selectors)
Trail.topic_arn = property(lambda self: self.sns_topic_name if names_topic_by_arn(self) else topic_arn(self))
# Nothing is delivered, so there are no times of delivery.
TrailStatus.description = lambda self: {"IsLogging": self.is_logging}
# The bucket is taken on trust: it may be another account's, and moto knows a tenant's by another name.
Trail.check_bucket_exists = lambda self: None
