package official

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	tfjson "github.com/hashicorp/terraform-json"
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server" // registers the protocol's messages, whose Go types are internal
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// Sample is the name of the project that a Plugin works in.
const Sample = "sample-project"

// Regions are those that a Plugin works in, by cloud.
var Regions = map[string]string{"aws": "us-east-1", "google": "us-central1"}

// settings let a provider start without a call, and give up on a call at once.
var settings = map[string]cty.Value{
	"access_key": cty.StringVal(Sample), "secret_key": cty.StringVal(Sample), "max_retries": cty.NumberIntVal(1),
	"skip_credentials_validation": cty.True, "skip_requesting_account_id": cty.True,
	"access_token": cty.StringVal(Sample), "project": cty.StringVal(Sample),
}

// Plugin is a running official provider that reaches no cloud. It answers in milliseconds, where a CLI would start
// it anew for each question.
type Plugin struct {
	conn  *grpc.ClientConn
	Close func()
}

// connector hands over the connection in place of a typed client.
type connector struct{ plugin.NetRPCUnsupportedPlugin }

func (connector) GRPCServer(*plugin.GRPCBroker, *grpc.Server) error { return errors.ErrUnsupported }

func (connector) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return conn, nil
}

// Start runs and configures a cloud's official binary.
func (p *Provider) Start(ctx context.Context, cloud string) (*Plugin, error) {
	binary, err := Binary(cloud)
	if err != nil {
		return nil, err
	}
	env, proxy := offline()
	command := exec.Command(binary)
	command.Env = append(env, "TF_LOG_PROVIDER=off", "TF_LOG_SDK=off")
	client := plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig: plugin.HandshakeConfig{
			ProtocolVersion: 5, MagicCookieKey: "TF_PLUGIN_MAGIC_COOKIE", MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
		},
		Plugins: plugin.PluginSet{"provider": connector{}}, AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		Cmd: command, SkipHostEnv: true, Logger: hclog.NewNullLogger(),
	})
	running := &Plugin{Close: func() { client.Kill(); proxy.Close() }}
	protocol, err := client.Client()
	if err == nil {
		running.conn = protocol.(*plugin.GRPCClient).Conn
		var reply Reply
		if reply, err = running.Call(ctx, "Configure", Request{Config: Value{configure(p.Config.Block, cloud)}}); len(reply.Errors()) > 0 {
			err = errors.New(reply.Failure())
		}
	}
	if err != nil {
		running.Close()
		return nil, fmt.Errorf("starting hashicorp/%s: %w", cloud, err)
	}
	return running, nil
}

func configure(block *tfjson.SchemaBlock, cloud string) cty.Value {
	values := map[string]cty.Value{}
	for name, attribute := range block.Attributes {
		if values[name] = settings[name]; values[name] == cty.NilVal {
			values[name] = cty.NullVal(attribute.AttributeType)
		}
	}
	for name := range block.NestedBlocks {
		values[name] = cty.EmptyTupleVal // the same on the wire as an empty list or set of any type
	}
	values["region"] = cty.StringVal(Regions[cloud])
	return cty.ObjectVal(values)
}

// Value is a whole configuration or state.
type Value struct{ cty.Value }

// MarshalJSON writes the protocol's DynamicValue.
func (v Value) MarshalJSON() ([]byte, error) {
	packed, err := msgpack.Marshal(v.Value, v.Type())
	if err != nil {
		return nil, err
	}
	return json.Marshal(map[string][]byte{"msgpack": packed})
}

// Request has the members of the protocol's requests about a resource. Each call takes those that it knows.
type Request struct {
	Type     string `json:"typeName"`
	ID       string `json:"id"`
	Config   Value  `json:"config,omitzero"`
	Current  Value  `json:"currentState,omitzero"`
	Prior    Value  `json:"priorState,omitzero"`
	Proposed Value  `json:"proposedNewState,omitzero"`
	Planned  Value  `json:"plannedState,omitzero"`
}

// Reply has the members of their replies.
type Reply struct {
	Diagnostics     []Diagnostic
	RequiresReplace []AttributePath
	PlannedState    struct{ Msgpack []byte }
	PlannedPrivate  []byte
}

// Diagnostic is an error or a warning.
type Diagnostic struct {
	Severity, Summary, Detail string
	Attribute                 AttributePath
}

// Text is all that it says.
func (d Diagnostic) Text() string { return strings.TrimSpace(d.Summary + " " + d.Detail) }

// Errors leaves out the warnings.
func (r Reply) Errors() (found []Diagnostic) {
	for _, diagnostic := range r.Diagnostics {
		if diagnostic.Severity == "ERROR" {
			found = append(found, diagnostic)
		}
	}
	return found
}

// Failure joins their texts.
func (r Reply) Failure() (text string) {
	for _, diagnostic := range r.Errors() {
		text += diagnostic.Text() + "\n"
	}
	return strings.TrimSpace(text)
}

// AttributePath is a place in a resource.
type AttributePath struct {
	Steps []struct{ AttributeName string }
}

// String joins the names with dots, and leaves out indexes and keys.
func (p AttributePath) String() string {
	var names []string
	for _, step := range p.Steps {
		if step.AttributeName != "" {
			names = append(names, step.AttributeName)
		}
	}
	return strings.Join(names, ".")
}

// Call makes a call of protocol 5, such as PlanResourceChange.
func (p *Plugin) Call(ctx context.Context, method string, request Request) (reply Reply, _ error) {
	in, inErr := protoregistry.GlobalTypes.FindMessageByName(protoreflect.FullName("tfplugin5." + method + ".Request"))
	out, outErr := protoregistry.GlobalTypes.FindMessageByName(protoreflect.FullName("tfplugin5." + method + ".Response"))
	text, err := json.Marshal(request)
	if err := errors.Join(inErr, outErr, err); err != nil {
		return reply, err
	}
	sent, received := in.New().Interface(), out.New().Interface()
	if err := (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(text, sent); err != nil {
		return reply, err
	}
	if err := p.conn.Invoke(ctx, "/tfplugin5.Provider/"+method, sent, received); err != nil {
		return reply, fmt.Errorf("%s of the official %s: %w", method, request.Type, err)
	}
	if text, err = protojson.Marshal(received); err == nil {
		err = json.Unmarshal(text, &reply)
	}
	return reply, err
}
