package server

import (
	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/google"
	"terraform.local/steady/provider/ibm"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// clouds connect when a resource first needs one. That makes no call: credentials are fetched by the first one.
var clouds = map[string]func(settings *value.Object, userAgent string) resource.Cloud{
	"aws":    aws.Connect,
	"google": google.Connect,
	"ibm":    ibm.Connect,
}
