package acctest

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"

	"terraform.local/steady/internal/tfcli"
)

// attachment is the in-process providers of one folder.
type attachment struct {
	newServer func() tfprotov5.ProviderServer
	// running holds the entries of TF_REATTACH_PROVIDERS by local name.
	running map[string]any
}

// AttachedDir is Dir with the provider in process, as in Run. A command then starts no provider and reads only the
// schemas that newServer serves, so it costs half as much however many types there are.
func (c *Case) AttachedDir(config string, newServer func() tfprotov5.ProviderServer) *tfcli.Dir {
	c.t.Helper()
	dir := c.newDir(c.CLI())
	c.attached[dir] = &attachment{newServer: c.logged(newServer), running: map[string]any{}}
	c.Rewrite(dir, config)
	c.destroyIfLive(dir)
	return dir
}

// rewriteAttached keeps the providers of earlier configurations, since state may still need them.
func (c *Case) rewriteAttached(dir *tfcli.Dir, a *attachment, config string) {
	c.t.Helper()
	// The provider does not run in the folder, so it needs whole paths.
	config, names, err := c.complete(strings.ReplaceAll(config, "path.module", "path.cwd"), true, slices.Collect(maps.Keys(a.running))...)
	c.Must(err)
	bySource := map[string]any{}
	for _, name := range names {
		if a.running[name] == nil {
			a.running[name] = c.serve(inProcessSource(name), a.newServer)
		}
		bySource[inProcessSource(name)] = a.running[name]
	}
	encoded, err := json.Marshal(bySource)
	c.Must(err)
	dir.Setenv("TF_REATTACH_PROVIDERS", string(encoded))
	c.Must(dir.WriteConfig(config))
}

// serve runs a provider until the test is over. Each command configures it, and so starts a session of its own.
func (c *Case) serve(source string, newServer func() tfprotov5.ProviderServer) map[string]any {
	c.t.Helper()
	ready, failed := make(chan *plugin.ReattachConfig, 1), make(chan error, 1)
	go func() {
		failed <- tf5server.Serve(source, newServer, tf5server.WithDebug(c.serving, ready, nil),
			tf5server.WithGoPluginLogger(hclog.NewNullLogger()), tf5server.WithLoggingSink(c.t), tf5server.WithoutLogStderrOverride())
	}()
	select {
	case at := <-ready:
		return map[string]any{
			"Protocol": at.Protocol, "ProtocolVersion": at.ProtocolVersion, "Pid": at.Pid, "Test": at.Test,
			"Addr": map[string]string{"Network": at.Addr.Network(), "String": at.Addr.String()},
		}
	case err := <-failed:
		c.t.Fatalf("serving %s: %v", source, err)
		return nil
	}
}

func inProcessSource(name string) string { return providerHost + "/" + providerNamespace + "/" + name }
