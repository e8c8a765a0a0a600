package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/surface"
)

func checkCommand() *cobra.Command {
	var revision string
	command := &cobra.Command{
		Use:   "check",
		Short: "Fail on stale output, or on a change that breaks users",
		Long: `Fail if generate would change a file. With --against, also fail on a schema change that would break users
of a git revision: a type or an attribute that is gone, retyped, newly required or newly replacing, a lost
default, or tighter limits on a list. It writes nothing.`,
		Example: `  go run ./generator check
  go run ./generator check --against v1.0.0`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			files, _, err := produce(new(output.Memo))
			if err != nil {
				return err
			}
			if err = checkFresh(files); command.Flags().Changed("against") {
				err = errors.Join(err, checkCompatible(files, revision))
			}
			if err == nil {
				command.Printf("all %d generated files are up to date\n", len(files))
			}
			return err
		},
	}
	command.Flags().StringVar(&revision, "against", "", "the git `revision` whose users must not break")
	return command
}

func checkFresh(files output.Files) error {
	changed, orphaned, err := files.Stale(outputDirs...)
	return errors.Join(err, listed("stale, so run make generate", append(changed, orphaned...)))
}

func checkCompatible(files output.Files, revision string) error {
	old, err := surface.At(revision, specDir)
	if err != nil {
		return err
	}
	now := surface.Surface{}
	for path, source := range files {
		if strings.HasSuffix(path, golang.Suffix) {
			if err := now.Add(path, source); err != nil {
				return err
			}
		}
	}
	return listed("would break users of "+revision, now.Breaks(old))
}

// listed returns nil for no items.
func listed(heading string, items []string) error {
	if len(items) == 0 {
		return nil
	}
	return fmt.Errorf("%s:\n  %s", heading, strings.Join(items, "\n  "))
}
