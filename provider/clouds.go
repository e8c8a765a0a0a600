package provider

import (
	"terraform.local/steady/provider/google"
)

var clouds = map[string]cloud{
	"google": {google.Settings, google.Connect},
}
