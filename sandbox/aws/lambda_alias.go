package aws

import (
	"cmp"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/lambda/schemas"
	"github.com/google/uuid"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

func (c *lambdaCall) alias() (*sim.Object, error) {
	arn, _ := c.functionARN(c.params.Get("FunctionName"))
	arn += ":" + c.params.Get("Name")
	if o := c.lambda.Get(kindAlias, arn); o != nil {
		return o, nil
	}
	return nil, notFound("Cannot find alias arn: %s", arn)
}

// route applies the call's body to an alias, if the versions in it exist.
func (c *lambdaCall) route(alias doc) error {
	maps.Copy(alias, pick(schemas.AliasConfiguration, c.body))
	alias["RevisionId"] = uuid.NewString()
	function, _ := c.functionARN(c.params.Get("FunctionName"))
	main, weights := raw.Text(alias, "FunctionVersion"), raw.Child(alias, "RoutingConfig", "AdditionalVersionWeights")
	switch {
	case len(weights) > 1:
		return invalid("Number of items in AdditionalVersionWeights cannot be greater than 1")
	case len(weights) > 0 && main == latest:
		return invalid("$LATEST is not supported for an alias pointing to more than 1 version")
	case weights[main] != nil:
		return invalid("Invalid function version %s. Function version %s is already included in routing configuration.", main, main)
	}
	for _, version := range append(slices.Collect(maps.Keys(weights)), main) {
		if version != latest && c.lambda.Get(kindVersion, function+":"+version) == nil {
			return notFound("Function not found: %s:%s", function, version)
		}
		if weight := raw.Number(weights, version); weight < 0 || weight > 1 {
			return refuse("ValidationException", "The weight of version %s must be between 0 and 1.", version)
		}
	}
	return c.settle("Alias", alias, nil)
}

func createAlias(c *lambdaCall) (doc, error) {
	function, err := c.function()
	if err != nil {
		return nil, err
	}
	arn := function.ID + ":" + raw.Text(c.body, "Name")
	if c.lambda.Get(kindAlias, arn) != nil {
		return nil, conflict("Alias already exists: %s", arn)
	}
	alias := doc{"AliasArn": arn}
	if err := c.route(alias); err != nil {
		return nil, err
	}
	return c.lambda.Put(kindAlias, arn, alias).Data, nil
}

func listAliases(c *lambdaCall) (doc, error) {
	function, err := c.function()
	if err != nil {
		return nil, err
	}
	aliases := dataOf(c.visible(kindAlias, function.ID+":"))
	if version := c.params.Get("FunctionVersion"); version != "" {
		aliases = slices.DeleteFunc(aliases, func(alias doc) bool { return alias["FunctionVersion"] != version })
	}
	return c.page("Aliases", schemas.AliasConfiguration, aliases)
}

func updateAlias(c *lambdaCall) (doc, error) {
	o, err := c.alias()
	if err != nil {
		return nil, err
	}
	alias := raw.Clone(o.Data)
	if err := cmp.Or(c.checkRevision(alias["RevisionId"]), c.route(alias)); err != nil {
		return nil, err
	}
	o.Data = alias
	return alias, nil
}

// deleteAlias succeeds whether or not the alias exists.
func deleteAlias(c *lambdaCall) (doc, error) {
	function, err := c.function()
	if err != nil {
		return nil, err
	}
	arn := function.ID + ":" + c.params.Get("Name")
	c.lambda.Delete(kindAlias, arn)
	c.deleteAttached(arn)
	return nil, nil
}
