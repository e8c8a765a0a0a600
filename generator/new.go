package main

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"terraform.local/steady/generator/draft"
)

func newCommand() *cobra.Command {
	var (
		request draft.Request
		dryRun  bool
	)
	command := &cobra.Command{
		Use:   "new SDK CALL",
		Short: "Draft a spec and its example from an SDK's create call",
		Long: `Draft a spec and its minimal example from an SDK's create call: the other calls, the fields and their flags,
the id, the wait, the traits and the not-found error. Docs are left empty for your own words, and each guess
has a TODO comment. It overwrites nothing.

SDK is aws/<service>, google/<api>/<version> or ibm/<package>. A service that go.mod lacks takes a go get first.`,
		Example: `  go run ./generator new aws/sns CreateTopic
  go run ./generator new google/secretmanager/v1 Projects.Secrets.Create
  go run ./generator new ibm/secretsmanagerv2 CreateSecret --kind ArbitrarySecret
  go run ./generator new aws/iam CreateUser --type aws_iam_user --dry-run`,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) != 2 {
				return fmt.Errorf("new takes an SDK and its create call, as in:\n%s", command.Example)
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			request.SDK, request.Call = args[0], args[1]
			files, err := draft.New(specDir, request)
			if err != nil {
				return err
			}
			paths := slices.Sorted(maps.Keys(files))
			for _, path := range paths {
				if dryRun {
					command.Printf("# %s\n%s\n", path, files[path])
				} else if _, err := os.Lstat(path); err == nil {
					return fmt.Errorf("%s is already there; remove it, or choose another name with --type", path)
				}
			}
			if dryRun {
				return nil
			}
			if _, err := files.Write(); err != nil {
				return err
			}
			command.Printf("wrote %s\nwrote %s\nWrite the docs and settle each TODO, then run make generate.\n", paths[1], paths[0])
			return nil
		},
	}
	command.Flags().StringVar(&request.Type, "type", "", "the resource's type `name`, if not <cloud>_<service>_<object>")
	command.Flags().StringVar(&request.Kind, "kind", "", "for an IBM call that creates several kinds of object, the `struct` of one")
	command.Flags().BoolVar(&dryRun, "dry-run", false, "print the files and write nothing")
	return command
}
