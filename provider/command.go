package provider

import (
	"os"
	"slices"
	"strings"

	"github.com/shirou/gopsutil/v4/process"
)

// command is what the CLI that started the provider was asked to do, which the protocol does not say.
type command struct {
	name  string // empty if there is no telling
	flags []string
}

func runningCommand() command {
	arguments, _ := (&process.Process{Pid: int32(os.Getppid())}).CmdlineSlice()
	return parseCommand(arguments)
}

func parseCommand(arguments []string) (c command) {
	for _, argument := range arguments[min(1, len(arguments)):] {
		if strings.HasPrefix(argument, "-") {
			c.flags = append(c.flags, argument)
		} else if c.name == "" {
			c.name = argument
		}
	}
	c.flags = append(c.flags, strings.Fields(os.Getenv("TF_CLI_ARGS")+" "+os.Getenv("TF_CLI_ARGS_"+c.name))...)
	return c
}

func (c command) has(name string) bool {
	return slices.ContainsFunc(c.flags, func(flag string) bool {
		given, value, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		return given == name && value != "false"
	})
}

// plans reports whether it compares what it reads with the configuration.
func (c command) plans() bool {
	return (c.name == "plan" || c.name == "apply") && !c.has("refresh-only")
}

// destroys reports whether the user asked outright for something to be destroyed or replaced.
func (c command) destroys() bool { return c.name == "destroy" || c.has("destroy") || c.has("replace") }
