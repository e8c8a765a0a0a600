package aws

import (
	"maps"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/lambda/schemas"
	"github.com/google/uuid"

	"terraform.local/steady/sandbox/sim"
)

func (c *lambdaCall) functionURL() (*sim.Object, error) {
	if o := c.lambda.Get(kindURL, qualified(c.functionARN(c.params.Get("FunctionName")))); o != nil {
		return o, nil
	}
	return nil, errNoResource
}

func (c *lambdaCall) configureURL(config doc) error {
	changed := fill(pick(schemas.FunctionUrlConfig, c.body), config)
	if err := c.settle("FunctionUrlConfig", changed, nil); err != nil {
		return err
	}
	clear(config)
	maps.Copy(config, changed)
	config["LastModifiedTime"] = lambdaTime()
	return nil
}

func createURL(c *lambdaCall) (doc, error) {
	_, arn, err := c.resolve(c.params.Get("FunctionName"))
	if err != nil {
		return nil, err
	}
	if c.lambda.Get(kindURL, arn) != nil {
		return nil, conflict("Failed to create function url config for [functionArn = %s]. Error message:  FunctionUrlConfig exists for this Lambda function", arn)
	}
	config := doc{
		"FunctionArn": arn, "CreationTime": lambdaTime(),
		"FunctionUrl": "https://" + strings.ReplaceAll(uuid.NewString(), "-", "") + ".lambda-url." + c.region + ".on.aws/",
	}
	if err := c.configureURL(config); err != nil {
		return nil, err
	}
	return c.lambda.Put(kindURL, arn, config).Data, nil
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
