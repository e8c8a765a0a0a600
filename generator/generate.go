package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"terraform.local/steady/generator/docs"
	"terraform.local/steady/generator/emit"
	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/tests"
)

var (
	// outputDirs are the folders that hold generated files.
	outputDirs = []string{specDir, tests.Dir, docs.Dir, emit.SweepDir}
	// formatterFile lies where git does not look and make clean does.
	formatterFile = filepath.Join("bin", "formatted.sha256")
)

func generateCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "generate",
		Short: "Write all generated files",
		Long: `Write the code, docs and tests of every spec, and remove those of specs that are gone.
A run reports all the mistakes that it finds, and then changes no file.
For each type whose page has changed, it names the arguments that no example sets.
Digests in bin/ let it skip formatting the Go that has not changed; check ignores them.`,
		Example: `  go run ./generator generate
  go generate ./...`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			formatter := output.LoadFormatter(formatterFile)
			files, notes, err := produce(formatter)
			if err != nil {
				return err
			}
			changed, _, _ := files.Stale() // Write reports what is wrong
			count, err := files.Write(outputDirs...)
			if err == nil {
				_ = formatter.Save(formatterFile) // it only saves time
				command.Printf("%d of %d generated files changed\n", count, len(files))
				for _, path := range changed {
					command.Print(notes[path])
				}
			}
			return err
		},
	}
}
