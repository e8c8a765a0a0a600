package main

import "github.com/spf13/cobra"

func newCommand() *cobra.Command {
	return &cobra.Command{Use: "new TYPE", Example: "  go run ./generator new aws_scheduler_schedule"}
}
