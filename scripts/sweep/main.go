// Command sweep removes the test-prefixed objects that live tests left behind.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/sweep"
	"terraform.local/steady/internal/tfcli"
)

func main() {
	log.SetOutput(io.Discard) // SDKv2 writes its debug lines there
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := command().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

func command() *cobra.Command {
	var options sweep.Options
	clouds := []string{"aws", "google", "ibm"}
	root := &cobra.Command{
		Use:   "sweep [aws] [google] [ibm]",
		Short: "Remove the objects that live tests left behind",
		Long: "Removes the objects whose names start with " + scenario.NamePrefix + ", and what they hold, in the accounts, project and\n" +
			"AWS region of the usual credentials and variables. Do not run it while live tests are running.",
		Example:   "  make sweep ARGS=--dry-run\n  make sweep ARGS=aws",
		ValidArgs: clouds, Args: cobra.OnlyValidArgs, SilenceUsage: true,
		RunE: func(command *cobra.Command, named []string) (err error) {
			if options.Clouds = named; len(named) == 0 {
				options.Clouds = clouds
			}
			if options.Root, err = tfcli.Root(); err != nil {
				return err
			}
			verb, count := "removed", 0
			if options.DryRun {
				verb = "would remove"
			}
			options.Report = func(typeName, id string) {
				count++
				fmt.Println(verb, typeName, id)
			}
			err = sweep.Run(command.Context(), options)
			fmt.Println(verb, count, "in all")
			return err
		},
	}
	root.Flags().BoolVarP(&options.DryRun, "dry-run", "n", false, "list the objects and remove none")
	return root
}
