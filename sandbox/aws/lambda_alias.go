package aws

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/lambda/schemas"
	"github.com/google/uuid"

	"terraform.local/steady/sandbox/sim"
)

var aliasName = regexp.MustCompile(`^[a-zA-Z0-9-_]*[a-zA-Z-_][a-zA-Z0-9-_]*$`)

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
	dropBlank(alias, "RoutingConfig")
	function, _ := c.functionARN(c.params.Get("FunctionName"))
	main, weights := text(alias, "FunctionVersion"), child(alias, "RoutingConfig", "AdditionalVersionWeights")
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
		if err := checkRange(weights, 0, 1, version); err != nil {
			return err
		}
	}
	return nil
}

func createAlias(c *lambdaCall) (doc, error) {
	function, err := c.function()
	if err != nil {
		return nil, err
	}
	name := text(c.body, "Name")
	if !aliasName.MatchString(name) {
		return nil, violation(name, "name", "satisfy regular expression pattern: (?!^[0-9]+$)([a-zA-Z0-9-_]+)")
	}
	arn := function.ID + ":" + name
	if c.lambda.Get(kindAlias, arn) != nil {
		return nil, conflict("Alias already exists: %s", arn)
	}
	alias := doc{"AliasArn": arn, "Description": ""}
	if err := c.route(alias); err != nil {
		return nil, err
	}
	return c.lambda.Put(kindAlias, arn, alias).Data, nil
}

func getAlias(c *lambdaCall) (doc, error) {
	o, err := c.alias()
	if err != nil {
		return nil, err
	}
	return o.Data, nil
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
	alias := sim.Clone(o.Data)
	if err := firstError(c.checkRevision(alias["RevisionId"]), c.route(alias)); err != nil {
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

func (c *lambdaCall) functionURL() (*sim.Object, error) {
	if o := c.lambda.Get(kindURL, qualified(c.functionARN(c.params.Get("FunctionName")))); o != nil {
		return o, nil
	}
	return nil, errNoResource
}

func (c *lambdaCall) configureURL(config doc) error {
	if auth := c.body["AuthType"]; auth != nil && auth != "NONE" && auth != "AWS_IAM" {
		return violation(auth, "authType", "satisfy enum value set: [AWS_IAM, NONE]")
	}
	maps.Copy(config, pick(schemas.FunctionUrlConfig, c.body))
	config["LastModifiedTime"] = lambdaTime()
	dropBlank(config, "Cors")
	return nil
}

func createURL(c *lambdaCall) (doc, error) {
	_, arn, err := c.resolve(c.params.Get("FunctionName"))
	if err != nil {
		return nil, err
	}
	if _, qualifier := c.functionARN(c.params.Get("FunctionName")); qualifier != "" && !aliasName.MatchString(qualifier) {
		return nil, violation(qualifier, "qualifier", "satisfy regular expression pattern: ((?!^\\d+$)^[0-9a-zA-Z-_]+$)")
	}
	if c.lambda.Get(kindURL, arn) != nil {
		return nil, conflict("Failed to create function url config for [functionArn = %s]. Error message:  FunctionUrlConfig exists for this Lambda function", arn)
	}
	config := doc{
		"FunctionArn": arn, "InvokeMode": "BUFFERED", "CreationTime": lambdaTime(),
		"FunctionUrl": "https://" + strings.ReplaceAll(uuid.NewString(), "-", "") + ".lambda-url." + c.region + ".on.aws/",
	}
	if err := c.configureURL(config); err != nil {
		return nil, err
	}
	return c.lambda.Put(kindURL, arn, config).Data, nil
}

func getURL(c *lambdaCall) (doc, error) {
	o, err := c.functionURL()
	if err != nil {
		return nil, err
	}
	return o.Data, nil
}

func listURLs(c *lambdaCall) (doc, error) {
	function, err := c.function()
	if err != nil {
		return nil, err
	}
	urls := slices.DeleteFunc(c.visible(kindURL, function.ID), func(o *sim.Object) bool {
		return !strings.HasPrefix(o.ID+":", function.ID+":")
	})
	return c.page("FunctionUrlConfigs", schemas.FunctionUrlConfig, dataOf(urls))
}

func updateURL(c *lambdaCall) (doc, error) {
	o, err := c.functionURL()
	if err != nil {
		return nil, err
	}
	return o.Data, c.configureURL(o.Data)
}

func deleteURL(c *lambdaCall) (doc, error) {
	o, err := c.functionURL()
	if err != nil {
		return nil, err
	}
	c.lambda.Delete(kindURL, o.ID)
	return nil, nil
}
