from moto.scheduler.models import EventBridgeSchedulerBackend as Backend
from moto.scheduler.responses import EventBridgeSchedulerResponse as Response

create_schedule, delete_group, update_schedule = Backend.create_schedule, Backend.delete_schedule_group, Response.update_schedule


def create_in_existing_group(self, **settings):
    self.get_schedule_group(settings["group_name"])
    return create_schedule(self, **{**settings, "action_after_completion": settings["action_after_completion"] or "NONE"})


def delete_existing_group(self, name):
    self.tagger.delete_all_tags_for_resource(self.get_schedule_group(name).arn)
    delete_group(self, name)


# An update puts back the default of all that it leaves out.
def update_whole(self):
    result = update_schedule(self)
    schedule = self.scheduler_backend.get_schedule(self._get_param("GroupName"), self.path.split("/")[-1])
    schedule.action_after_completion, schedule.state = self._get_param("ActionAfterCompletion") or "NONE", schedule.state or "ENABLED"
    return result


Backend.create_schedule, Backend.delete_schedule_group, Response.update_schedule = create_in_existing_group, delete_existing_group, update_whole
