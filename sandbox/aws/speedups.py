"""Spares moto work that it would repeat for every call or every account. No reply that a provider reads changes."""

import functools
import gc

import moto.core.responses
import moto.iam.models
from moto.core.base_backend import AccountSpecificBackend
from werkzeug.serving import WSGIRequestHandler

# To note when a key was last used, any call would build its account's IAM, with some 1,400 managed policies.
moto.iam.models.mark_account_as_visited = lambda **call: None

moto.core.responses.method_names_from_class = functools.cache(moto.core.responses.method_names_from_class)

regions = functools.cache(functools.partial(AccountSpecificBackend._generate_regions.__wrapped__, None))
AccountSpecificBackend._generate_regions = lambda self, service: regions(service)

WSGIRequestHandler.log_request = lambda *request: None

gc.set_threshold(100_000)
