package provider

import (
	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/google"
)

var clouds = map[string]cloud{
	"aws":    {aws.Settings, aws.Connect},
	"google": {google.Settings, google.Connect},
}
