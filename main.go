// Command terraform-provider-steady is the provider binary. Terraform and OpenTofu start it.
package main

import (
	"flag"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"terraform.local/steady/provider"
	"terraform.local/steady/resources"
)

//go:generate go run ./generator generate

const address = "terraform.local/steady/steady"

var version = "dev" // set by the build

func main() {
	showVersion := flag.Bool("version", false, "print the version")
	debug := flag.Bool("debug", false, "keep running for a debugger, and print the TF_REATTACH_PROVIDERS that Terraform needs")
	flag.Parse()
	if *showVersion {
		fmt.Println("terraform-provider-steady", version)
		return
	}
	plugin.Serve(&plugin.ServeOpts{
		ProviderAddr:     address,
		Debug:            *debug,
		GRPCProviderFunc: func() tfprotov5.ProviderServer { return provider.NewServer(version, resources.All()) },
	})
}
