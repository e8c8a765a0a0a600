import yaml
from moto.apigatewayv2.models import Api

import_api = Api.import_api


def import_with_description(self, body, fail_on_warnings):
    import_api(self, body, fail_on_warnings)
    self.description = yaml.safe_load(body).get("info", {}).get("description")


Api.import_api = import_with_description
