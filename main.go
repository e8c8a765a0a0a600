// Command terraform-provider-steady is the provider binary. Terraform and OpenTofu start it.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"terraform.local/steady/provider/server"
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
	if !*debug {
		skipUnreadLogs()
	}
	plugin.Serve(&plugin.ServeOpts{
		ProviderAddr:     address,
		Debug:            *debug,
		GRPCProviderFunc: func() tfprotov5.ProviderServer { return server.New(version, resources.All()) },
	})
}

// skipUnreadLogs stops the SDK's trace of every request when no log is asked for. By default it is written all the
// same, and Terraform parses each line only to drop it.
func skipUnreadLogs() {
	if !slices.ContainsFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "TF_LOG") }) {
		_ = os.Setenv("TF_LOG_SDK", "off") // if that fails, the run is only slower
	}
}
