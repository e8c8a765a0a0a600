package acctest

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-log/tflog"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"
)

// Decision is the provider's log entry for a rule that met a fault.
type Decision struct {
	Type   string `json:"tf_resource_type"`
	Phase  string `json:"phase"`
	Call   string `json:"call"`
	Rule   string `json:"rule"` // its place, such as "step 2"
	Action string `json:"action"`
}

const decisionMessage = "rule applies"

var (
	nextLogEntry = regexp.MustCompile(`\n(\d{4}-|\{)`)
	logField     = regexp.MustCompile(`(\w+)=(?:"((?:[^"\\]|\\.)*)"|(\S+))`)
)

// Decisions reads a log, in which the CLI writes text and a provider in process writes JSON.
func Decisions(log string) (all []Decision) {
	for _, entry := range strings.Split(log, decisionMessage+":")[1:] {
		fields := map[string]string{}
		for _, match := range logField.FindAllStringSubmatch(nextLogEntry.Split(entry, 2)[0], -1) {
			fields[match[1]] = match[2] + match[3]
		}
		all = append(all, Decision{fields["tf_resource_type"] + fields["tf_data_source_type"], fields["phase"], fields["call"], fields["rule"], fields["action"]})
	}
	for line := range strings.Lines(log) {
		var entry struct {
			Message string `json:"@message"`
			Decision
		}
		if json.Unmarshal([]byte(line), &entry) == nil && entry.Message == decisionMessage {
			all = append(all, entry.Decision)
		}
	}
	return all
}

// watched holds the log file of each watched test, by name.
var watched sync.Map

// Watch makes the test parallel, and logs the providers of all its subtests. The function reads that log.
func Watch(t *testing.T) func() []Decision {
	t.Helper()
	if !enabled() || Live() {
		t.Skip("an acceptance test that needs the sandbox: run it with make testacc")
	}
	t.Parallel()
	log, err := os.OpenFile(filepath.Join(t.TempDir(), "provider.log"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	watched.Store(t.Name(), log)
	t.Cleanup(func() {
		watched.Delete(t.Name())
		_ = log.Close() // already read
	})
	return func() []Decision {
		text, err := os.ReadFile(log.Name())
		if err != nil {
			t.Error(err)
		}
		return Decisions(string(text))
	}
}

// watcherLog returns nil unless the test runs under Watch.
func watcherLog(t *testing.T) *os.File {
	top, _, _ := strings.Cut(t.Name(), "/")
	found, _ := watched.Load(top)
	log, _ := found.(*os.File)
	return log
}

// logged makes the servers of a test under Watch write to its log.
func (c *Case) logged(newServer func() tfprotov5.ProviderServer) func() tfprotov5.ProviderServer {
	log := watcherLog(c.t)
	if log == nil {
		return newServer
	}
	return func() tfprotov5.ProviderServer { return loggingServer{newServer(), log} }
}

// loggingServer gives one test's provider a log of its own. The framework has a single one for the whole process.
type loggingServer struct {
	tfprotov5.ProviderServer
	log *os.File
}

// withoutValues hides the framework's log sink, which would win over any other.
type withoutValues struct{ context.Context }

func (withoutValues) Value(any) any { return nil }

func (s loggingServer) logged(ctx context.Context, typeName string) context.Context {
	return tflog.SetField(tflogtest.RootLogger(withoutValues{ctx}, s.log), "tf_resource_type", typeName)
}

func (s loggingServer) ReadResource(ctx context.Context, request *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return s.ProviderServer.ReadResource(s.logged(ctx, request.TypeName), request)
}

func (s loggingServer) ReadDataSource(ctx context.Context, request *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	return s.ProviderServer.ReadDataSource(s.logged(ctx, request.TypeName), request)
}

func (s loggingServer) ApplyResourceChange(ctx context.Context, request *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return s.ProviderServer.ApplyResourceChange(s.logged(ctx, request.TypeName), request)
}
