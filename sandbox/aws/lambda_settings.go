package aws

import (
	"cmp"
	"maps"
	"slices"

	"terraform.local/steady/sandbox/raw"
)

const environmentLimit = 4096

// configure applies the settings in the call's body. One that is left out
// stays as it is, and an empty one is cleared.
func (c *lambdaCall) configure(data doc, code *archive) error {
	old := raw.Clone(data)
	maps.Copy(data, configuration(c.body))
	if measured := encode(raw.At(data, "Environment", "Variables")); len(measured) > environmentLimit {
		return invalid("Lambda was unable to configure your environment variables because the environment variables you have provided "+
			"exceeded the 4KB limit. Measured size: %d bytes. String measured: %s", len(measured), measured)
	}
	if err := cmp.Or(c.attachLayers(data, code), c.settle("Function", data, old), c.checkRole(data)); err != nil {
		return err
	}
	if len(raw.Child(data, "Environment", "Variables")) == 0 {
		if delete(data, "KMSKeyArn"); data["Environment"] != nil {
			data["Environment"] = doc{"Variables": doc{}}
		}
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
	if c.stillPropagating(newPermissions, arn) {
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
	case arnPart(arn, arnAccount) != c.account:
		return refuse("AccessDeniedException", "Cross-account pass role is not allowed.")
	}
	if trusted, err := c.canAssume("lambda", arn); err != nil || trusted {
		return err
	}
	return invalid("The role defined for the function cannot be assumed by Lambda.")
}

func (c *lambdaCall) setCode(data doc) error {
	if isImage := c.code.image != ""; isImage && data["PackageType"] != "Image" {
		return invalid("Please don't provide ImageUri when updating a function with packageType Zip.")
	} else if !isImage && data["PackageType"] == "Image" {
		return invalid("Please provide ImageUri when updating a function with packageType Image.")
	}
	if given := items(c.body, "Architectures"); given != nil {
		if len(given) != 1 || !slices.Contains([]any{"x86_64", "arm64"}, given[0]) {
			return refuse("ValidationException", "Value '%v' at 'architectures' failed to satisfy constraint: Member must satisfy enum value set: [x86_64, arm64]", given)
		}
		data["Architectures"] = given
	}
	data["CodeSha256"], data["CodeSize"] = c.code.sha256, float64(c.code.size)
	return nil
}

// putSetting sets, or with no body clears, a setting that has calls of its own.
func putSetting(field string) func(*lambdaCall) (doc, error) {
	return func(c *lambdaCall) (doc, error) {
		o, err := c.function()
		if err != nil {
			return nil, err
		}
		if raw.Number(c.body, field) < 0 {
			return nil, refuse("ValidationException", "%s must be greater than or equal to 0", field)
		}
		o.Data[field] = c.body[field]
		raw.DropBlank(o.Data, field)
		return getSetting(field)(c)
	}
}

func getSetting(field string) func(*lambdaCall) (doc, error) {
	return func(c *lambdaCall) (doc, error) {
		o, err := c.function()
		if err != nil {
			return nil, err
		}
		return doc{"FunctionName": o.Data["FunctionName"], field: o.Data[field]}, nil
	}
}
