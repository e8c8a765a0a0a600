"""moto drops an alarm's newer settings, tags one that exists already, and keeps the tags of a deleted one."""

from moto.cloudwatch.models import CloudWatchBackend
from moto.cloudwatch.responses import CloudWatchResponse

put_metric_alarm, delete_alarms = CloudWatchResponse.put_metric_alarm, CloudWatchBackend.delete_alarms


def put_whole_alarm(self):
    name, backend = self._get_param("AlarmName"), self.cloudwatch_backend
    if name in backend.alarms:
        self.params.pop("Tags", None)
    reply = put_metric_alarm(self)
    alarm = backend.alarms[name]
    alarm.metrics = alarm.metric_data_queries = self._get_param("Metrics", [])
    alarm.evaluation_criteria, alarm.evaluation_interval = self._get_param("EvaluationCriteria"), self._get_param("EvaluationInterval")
    return reply


def delete_with_tags(self, names):
    for name in set(names) & set(self.alarms):
        self.tagger.delete_all_tags_for_resource(self.alarms[name].alarm_arn)
    delete_alarms(self, names)


CloudWatchResponse.put_metric_alarm, CloudWatchBackend.delete_alarms = put_whole_alarm, delete_with_tags
