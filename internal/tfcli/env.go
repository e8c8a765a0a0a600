package tfcli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ambientPrefixes start the variables through which a user's shell could point a run at a real
// account, or change what the CLI does.
var ambientPrefixes = []string{
	"AWS_", "GOOGLE_", "GCLOUD_", "GCE_", "CLOUDSDK_", "USER_PROJECT_OVERRIDE", "STORAGE_EMULATOR_HOST",
	"IC_", "IBM_", "IBMCLOUD_", "BM_", "BLUEMIX_",
	"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY",
	"TF_VAR_", "TF_CLI_", "TF_DATA_DIR", "TF_WORKSPACE", "TF_PLUGIN_CACHE_", "TF_REATTACH_PROVIDERS",
}

// Ambient reports whether a variable, given as NAME or NAME=value, must be kept from a sandbox run.
func Ambient(variable string) bool {
	variable = strings.ToUpper(variable)
	return slices.ContainsFunc(ambientPrefixes, func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
}

// LeanEnv nearly halves the processor time of a command, most of which goes on starting the CLI and its providers.
var LeanEnv = []string{"TF_DISABLE_PLUGIN_TLS=1", "GOGC=400"}

func (d *Dir) environment() []string {
	inherited := slices.DeleteFunc(os.Environ(), Ambient)
	if !d.cli.options.Locked && !d.cli.options.Installed {
		inherited = append(inherited, LeanEnv...)
	}
	defaults := []string{"CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0", "TF_CLI_CONFIG_FILE=" + d.cli.configFile(), "STEADY_CLI=" + d.cli.path}
	if root, err := Root(); err == nil {
		defaults = append(defaults, "STEADY_CACHE_DIR="+filepath.Join(root, ".tools", "steady-cache"))
	}
	return slices.Concat(inherited, defaults, d.Env)
}

// Setenv sets a variable for later commands, such as TF_LOG or TF_LOG_PATH.
func (d *Dir) Setenv(name, value string) {
	d.Unsetenv(name)
	d.Env = append(d.Env, name+"="+value)
}

// Unsetenv removes variables from Env, such as the tenant's credentials.
func (d *Dir) Unsetenv(names ...string) {
	d.Env = slices.DeleteFunc(d.Env, func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(names, name)
	})
}
