"""moto drops a subscription filter's newer settings, and knows no policy of a single log group. No filter delivers events."""

import json

from moto.core.utils import unix_time_millis
from moto.logs.exceptions import InvalidParameterException, LimitExceededException, ResourceNotFoundException
from moto.logs.responses import LogsResponse


def group_of(self, name):
    if name not in self.logs_backend.groups:
        raise ResourceNotFoundException()
    return self.logs_backend.groups[name]


def filters_of(self):
    return vars(group_of(self, self._get_param("logGroupName"))).setdefault("filters", {})


# moto would look for the destination in its own Lambda. logs.go checks it.
def put_subscription_filter(self):
    sent = json.loads(self.body)
    filters = filters_of(self)
    if len({*filters, sent["filterName"]}) > 2:
        raise LimitExceededException()
    created = filters.get(sent["filterName"], {}).get("creationTime", int(unix_time_millis()))
    filters[sent["filterName"]] = {"distribution": "ByLogStream", "applyOnTransformedLogs": False, **sent, "creationTime": created}
    return "{}"


def describe_subscription_filters(self):
    filters, prefix = filters_of(self), self._get_param("filterNamePrefix", "")
    return json.dumps({"subscriptionFilters": [filters[name] for name in sorted(filters) if name.startswith(prefix)]})


def delete_subscription_filter(self):
    if not filters_of(self).pop(self._get_param("filterName"), None):
        raise ResourceNotFoundException("The specified subscription filter does not exist.")
    return "{}"


def group_at_revision(self):
    group = group_of(self, self._get_param("resourceArn").split(":log-group:")[-1])
    if getattr(group, "policy", {}).get("revisionId") != self._get_param("expectedRevisionId"):
        raise InvalidParameterException("The expected revision id does not match the policy's.")
    return group


put_policy, describe_policies, delete_policy = LogsResponse.put_resource_policy, LogsResponse.describe_resource_policies, LogsResponse.delete_resource_policy


def put_resource_policy(self):
    if not self._get_param("resourceArn"):
        return put_policy(self)
    group = group_at_revision(self)
    revision = str(int(self._get_param("expectedRevisionId", "0")) + 1)
    group.policy = {"resourceArn": group.arn, "policyScope": "RESOURCE", "policyDocument": self._get_param("policyDocument"), "revisionId": revision}
    return json.dumps({"resourcePolicy": group.policy, "revisionId": revision})


def describe_resource_policies(self):
    if self._get_param("policyScope") == "RESOURCE":
        policies = [group.policy for group in self.logs_backend.groups.values() if hasattr(group, "policy") and self._get_param("resourceArn") in (None, group.arn)]
    else:
        policies = [{**policy, "policyScope": "ACCOUNT"} for policy in json.loads(describe_policies(self))["resourcePolicies"]]
    return json.dumps({"resourcePolicies": policies})


def delete_resource_policy(self):
    if not self._get_param("resourceArn"):
        return delete_policy(self)
    if not hasattr(group_of(self, self._get_param("resourceArn").split(":log-group:")[-1]), "policy"):
        raise ResourceNotFoundException()
    del group_at_revision(self).policy
    return "{}"


for call in (
    put_subscription_filter, describe_subscription_filters, delete_subscription_filter,
    put_resource_policy, describe_resource_policies, delete_resource_policy,
):
    setattr(LogsResponse, call.__name__, call)
