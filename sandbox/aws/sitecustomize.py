"""Python runs this as moto starts. It says where AWS's API models are, and loads services/PACKAGE.py for each service."""

import importlib
import os
import sys
import traceback

import botocore
import flask
import speedups
from moto.moto_server.werkzeug_app import DomainDispatcherApplication

print("Models are in", os.path.join(os.path.dirname(botocore.__file__), "data"), file=sys.stderr, flush=True)

corrected = {name.removesuffix(".py") for name in os.listdir(os.path.join(os.path.dirname(__file__), "services"))}
get_application = DomainDispatcherApplication.get_application


# A service's corrections wait for its first call, since importing a service is slow.
def get_corrected_application(self, environ):
    if (service := environ.get("HTTP_X_SANDBOX_SERVICE")) in corrected:
        with self.lock:
            importlib.import_module("services." + service)
    return get_application(self, environ)


DomainDispatcherApplication.get_application = get_corrected_application

# The sandbox passes this on, in place of a page that says nothing.
flask.Flask.handle_exception = lambda self, error: flask.Response("".join(traceback.format_exception(error, limit=-2)), 500)
