import copy

from moto.iam.models import IAMBackend, ManagedPolicy
from moto.iam.responses import IamResponse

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

# moto would count an attachment again each time that it is asked for.
attach_to = ManagedPolicy.attach_to
ManagedPolicy.attach_to = lambda self, holder: self.arn in holder.managed_policies or attach_to(self, holder)

list_entities = IamResponse.list_entities_for_policy


# moto would search only the first page of the account's roles.
def list_all_entities(self):
    self.params["MaxItems"] = len(self.backend.roles) + 1
    return list_entities(self)


IamResponse.list_entities_for_policy = list_all_entities
