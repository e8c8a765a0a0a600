package command

import (
	"os"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"
)

// invocation is a command line of the CLI, as far as Steady needs to understand it.
type invocation struct {
	args  []string // as given
	chdir string
	name  string   // the subcommand
	rest  []string // what follows it, after the arguments from TF_CLI_ARGS
}

func parseInvocation(args []string) invocation {
	in := invocation{args: args}
	for i, arg := range args {
		if dir, is := strings.CutPrefix(arg, "-chdir="); is {
			in.chdir = dir
		} else if !strings.HasPrefix(arg, "-") {
			in.name = arg
			in.rest = slices.Concat(fromEnvironment("TF_CLI_ARGS_"+arg), fromEnvironment("TF_CLI_ARGS"), args[i+1:])
			break
		}
	}
	return in
}

func fromEnvironment(variable string) []string {
	args, _ := shellwords.Parse(os.Getenv(variable)) // the CLI reports a bad one
	return args
}

// valueFlags are those whose value may be the next argument.
var valueFlags = []string{
	"var", "var-file", "target", "target-file", "exclude", "exclude-file", "replace", "invoke", "state", "state-out", "backup",
	"parallelism", "lock-timeout", "out", "generate-config-out", "test-directory", "filter", "deprecation", "json-into", "config",
}

// split returns the flags with their last values, and the arguments after them.
func (in invocation) split() (flags map[string]string, positional []string) {
	flags, rest := map[string]string{}, in.rest
	for len(rest) > 0 && strings.HasPrefix(rest[0], "-") {
		name, v, hasValue := strings.Cut(strings.TrimLeft(rest[0], "-"), "=")
		if rest = rest[1:]; !hasValue && slices.Contains(valueFlags, name) && len(rest) > 0 {
			v, rest = rest[0], rest[1:]
		}
		flags[name] = v
	}
	return flags, rest
}

func (in invocation) flag(name string) string {
	flags, _ := in.split()
	return flags[name]
}

// savedPlan returns the plan file that an apply is given, or "".
func (in invocation) savedPlan() string {
	if _, positional := in.split(); in.name == "apply" && len(positional) == 1 {
		return positional[0]
	}
	return ""
}

// asksForHelp is also true for a version flag, which the CLI takes anywhere.
func (in invocation) asksForHelp() bool {
	return slices.ContainsFunc(in.args, func(arg string) bool {
		return slices.Contains([]string{"-h", "-help", "--help", "-v", "-version", "--version"}, arg)
	})
}

// callsProviders reports the subcommands in which Steady stands in. The others need only schemas, or would skip
// an overridden provider, as init does.
func (in invocation) callsProviders() bool {
	return slices.Contains([]string{"plan", "apply", "destroy", "refresh", "import", "validate", "test"}, in.name) && !in.asksForHelp()
}

func (in invocation) readsState() bool { return in.name != "validate" && in.name != "test" }
