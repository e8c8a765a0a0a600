package provider

import (
	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/google"
	"terraform.local/steady/provider/ibm"
)

var clouds = map[string]cloud{
	"ibm":    {ibm.Settings, ibm.Connect},
	"aws":    {aws.Settings, aws.Connect},
	"google": {google.Settings, google.Connect},
}
