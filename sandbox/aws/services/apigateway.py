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
