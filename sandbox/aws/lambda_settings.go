package aws

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"terraform.local/steady/sandbox/raw"
)

const environmentLimit = 4096

var reservedVariables = []string{
	"_HANDLER", "_X_AMZN_TRACE_ID", "AWS_ACCESS_KEY", "AWS_ACCESS_KEY_ID", "AWS_DEFAULT_REGION", "AWS_EXECUTION_ENV",
	"AWS_LAMBDA_FUNCTION_MEMORY_SIZE", "AWS_LAMBDA_FUNCTION_NAME", "AWS_LAMBDA_FUNCTION_VERSION", "AWS_REGION",
	"AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "LAMBDA_RUNTIME_DIR", "LAMBDA_TASK_ROOT",
}

// configure applies the settings in the call's body. One that is left out
// stays as it is, and an empty one is cleared.
func (c *lambdaCall) configure(data doc, code *archive) error {
	hadVPC := data["VpcConfig"] != nil
	maps.Copy(data, configuration(c.body))
	if image := raw.Child(c.body, "ImageConfig"); image != nil {
		raw.DropBlank(image, "Command", "EntryPoint", "WorkingDirectory")
		data["ImageConfigResponse"] = doc{"ImageConfig": image}
	}
	if err := c.attachLayers(data, code); err != nil {
		return err
	}
	if err := firstError(checkSettings(data), c.checkRole(data)); err != nil {
		return err
	}

	if len(raw.Child(data, "Environment", "Variables")) == 0 {
		if delete(data, "KMSKeyArn"); data["Environment"] != nil {
			data["Environment"] = doc{"Variables": doc{}}
		}
	}
	raw.DropBlank(data, "KMSKeyArn", "DeadLetterConfig", "FileSystemConfigs", "Layers", "ImageConfigResponse",
		"CodeSigningConfigArn", "DurableConfig", "TracingConfig", "Handler", "Runtime")
	fill(data, doc{
		"Description": "", "Timeout": 3.0, "MemorySize": 128.0, "Architectures": []any{"x86_64"},
		"TracingConfig": doc{"Mode": "PassThrough"}, "EphemeralStorage": doc{"Size": 512.0},
	})
	data["SnapStart"] = fill(raw.Child(data, "SnapStart"), doc{"ApplyOn": "None", "OptimizationStatus": "Off"})
	fill(raw.Child(data, "DurableConfig"), doc{"RetentionPeriodInDays": 14.0})
	fill(raw.Child(data, "CapacityProviderConfig", "LambdaManagedInstancesCapacityProviderConfig"), doc{"ExecutionEnvironmentMemoryGiBPerVCpu": 2.0})

	logging := raw.Child(data, "LoggingConfig")
	raw.DropBlank(logging, "LogFormat", "LogGroup", "ApplicationLogLevel", "SystemLogLevel")
	data["LoggingConfig"] = fill(logging, doc{"LogFormat": "Text", "LogGroup": "/aws/lambda/" + raw.Text(data, "FunctionName")})
	if logging["LogFormat"] == "JSON" {
		fill(logging, doc{"ApplicationLogLevel": "INFO", "SystemLogLevel": "INFO"})
	}

	switch vpc := raw.Child(data, "VpcConfig"); {
	case len(items(vpc, "SubnetIds")) > 0:
		fill(vpc, doc{"VpcId": "vpc-0123456789abcdef0", "Ipv6AllowedForDualStack": false})
	case hadVPC:
		data["VpcConfig"] = doc{"SubnetIds": []any{}, "SecurityGroupIds": []any{}, "VpcId": "", "Ipv6AllowedForDualStack": false}
	default:
		delete(data, "VpcConfig")
	}
	return nil
}

func checkSettings(data doc) error {
	isZip, logging := data["PackageType"] == "Zip", raw.Child(data, "LoggingConfig")
	switch {
	case isZip && (raw.Blank(data["Runtime"]) || raw.Blank(data["Handler"])):
		return invalid("Runtime and Handler are mandatory parameters for functions created with deployment packages.")
	case !isZip && !raw.Blank(doc{"r": data["Runtime"], "h": data["Handler"], "l": data["Layers"]}):
		return invalid("Please don't provide Handler or Runtime or Layer when the intended function PackageType is Image.")
	case logging["LogFormat"] != "JSON" && raw.Text(logging, "ApplicationLogLevel")+raw.Text(logging, "SystemLogLevel") != "":
		return invalid("LogLevel is not supported when LogFormat is set to 'Text'. Remove LogLevel from your request or change the LogFormat to 'JSON' and try again.")
	case raw.Blank(raw.At(data, "VpcConfig", "SubnetIds")) != raw.Blank(raw.At(data, "VpcConfig", "SecurityGroupIds")):
		return invalid("SubnetIds and SecurityIds must coexist or be both empty list.")
	}
	return firstError(
		checkRange(data, 128, 32768, "MemorySize"),
		checkRange(data, 1, 900, "Timeout"),
		checkRange(data, 512, 10240, "EphemeralStorage", "Size"),
		checkEnvironment(raw.Child(data, "Environment", "Variables")),
	)
}

func checkEnvironment(variables doc) error {
	const refusal = "Lambda was unable to configure your environment variables because the environment variables you have provided "
	for _, name := range reservedVariables {
		if variables[name] != nil {
			return invalid(refusal+"contains reserved keys that are currently not supported for modification. Reserved keys used in this request: %s", name)
		}
	}
	if measured := encode(variables); len(measured) > environmentLimit {
		return invalid(refusal+"exceeded the 4KB limit. Measured size: %d bytes. String measured: %s", len(measured), measured)
	}
	return nil
}

// attachLayers looks up the layers that the call names. Those of other
// accounts, such as AWS's public ones, are taken on trust.
func (c *lambdaCall) attachLayers(data doc, code *archive) error {
	arns, ok := c.body["Layers"].([]any)
	if !ok {
		return nil
	}
	if len(arns) > 5 {
		return invalid("Cannot reference more than 5 layers.")
	}
	layers, unzipped, seen := []any{}, code.unzipped, map[any]bool{}
	for _, item := range arns {
		arn, _ := item.(string)
		layer := doc{"Arn": arn, "CodeSize": 0.0}
		if o := c.lambda.Get(kindLayer, arn); o != nil {
			if seen[o.Data["LayerArn"]] {
				return invalid("Two different versions of the same layer are not allowed to be referenced in the same function. %s", arn)
			}
			seen[o.Data["LayerArn"]] = true
			layer["CodeSize"] = raw.At(o.Data, "Content", "CodeSize")
			unzipped += o.Private.(*archive).unzipped
		} else if cmp.Or(arnPart(arn, arnAccount), c.account) == c.account {
			return invalid("Layer version %s does not exist.", arn)
		}
		layers = append(layers, layer)
	}
	if unzipped >= unzippedLimit {
		return invalid("Layers consume more than the available size of %d bytes", unzippedLimit)
	}
	data["Layers"] = layers
	return nil
}

// checkRole refuses a role that Lambda cannot use, or not yet. What the role's
// policies allow is not worked out.
func (c *lambdaCall) checkRole(data doc) error {
	arn := raw.Text(data, "Role")
	if c.stillSpreading(newPermissions, arn) {
		if !raw.Blank(raw.At(c.body, "VpcConfig", "SubnetIds")) {
			return invalid("The provided execution role does not have permissions to call CreateNetworkInterface on EC2")
		}
		if !raw.Blank(c.body["DeadLetterConfig"]) {
			return invalid("The provided execution role does not have permissions to call SendMessage on SQS")
		}
	}
	switch {
	case c.body["Role"] == nil && c.Call != "CreateFunction":
		return nil
	case arnPart(arn, arnService) != "iam" || !strings.HasPrefix(arnPart(arn, arnResource), "role/"):
		return violation(arn, "role", `satisfy regular expression pattern: arn:(aws[a-zA-Z-]*)?:iam::\d{12}:role/?[a-zA-Z_0-9+=,.@\-_/]+`)
	case arnPart(arn, arnAccount) != c.account:
		return refuse("AccessDeniedException", "Cross-account pass role is not allowed.")
	}
	role, err := c.ask("iam", "GetRole", doc{"RoleName": path.Base(arn)})
	if err != nil && !absent(err) {
		return err
	}
	trust := unescaped(raw.Text(role, "Role", "AssumeRolePolicyDocument"))
	if !strings.Contains(trust, `"lambda.amazonaws.com"`) || c.stillSpreading(newRole, arn) {
		return invalid("The role defined for the function cannot be assumed by Lambda.")
	}
	return nil
}

// unescaped undoes the URL encoding that IAM gives to policies.
func unescaped(policy string) string {
	if plain, err := url.PathUnescape(policy); err == nil {
		return plain
	}
	return policy
}

func (c *lambdaCall) setCode(data doc) error {
	if isImage := c.code.image != ""; isImage && data["PackageType"] != "Image" {
		return invalid("Please don't provide ImageUri when updating a function with packageType Zip.")
	} else if !isImage && data["PackageType"] == "Image" {
		return invalid("Please provide ImageUri when updating a function with packageType Image.")
	}
	if given := items(c.body, "Architectures"); given != nil {
		if len(given) != 1 || !slices.Contains([]any{"x86_64", "arm64"}, given[0]) {
			return violation(given, "architectures", "satisfy enum value set: [x86_64, arm64]")
		}
		data["Architectures"] = given
	}
	data["CodeSha256"], data["CodeSize"] = c.code.sha256, float64(c.code.size)
	return nil
}
