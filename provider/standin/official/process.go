// Package official has an official provider as init installed it: its checksum, its schema and its process.
package official

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/emptypb"

	"terraform.local/steady/provider/child"
	"terraform.local/steady/provider/standin/wire"
)

// Handshake is what Terraform and its providers agree on.
var Handshake = plugin.HandshakeConfig{
	ProtocolVersion:  5,
	MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
	MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
}

// Process is a running official provider.
type Process struct {
	client *plugin.Client
	conn   *grpc.ClientConn
	ended  chan struct{}
}

// connection is a plugin whose client is the bare connection.
type connection struct{ plugin.NetRPCUnsupportedPlugin }

func (connection) GRPCServer(*plugin.GRPCBroker, *grpc.Server) error { return errors.ErrUnsupported }

func (connection) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return conn, nil
}

// Start runs the provider, whose log and panics go to the writer.
func Start(executable string, log io.Writer) (*Process, error) {
	command := exec.Command(executable)
	// The certificate that Terraform gave this process would make the provider expect Terraform as its client.
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "PLUGIN_CLIENT_CERT=") || strings.HasPrefix(variable, "PLUGIN_MULTIPLEX_GRPC=")
	})
	child.EndWithParent(command)
	p := &Process{ended: make(chan struct{}), client: plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig: Handshake, Plugins: plugin.PluginSet{"provider": connection{}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC}, AutoMTLS: os.Getenv("TF_DISABLE_PLUGIN_TLS") == "",
		Cmd: command, SkipHostEnv: true, Logger: hclog.NewNullLogger(), Stderr: log,
	})}
	started := make(chan error)
	go func() {
		runtime.LockOSThread() // see EndWithParent
		started <- p.connect()
		<-p.ended
	}()
	if err := <-started; err != nil {
		p.End()
		return nil, fmt.Errorf("starting %s: %w", executable, err)
	}
	return p, nil
}

func (p *Process) connect() error {
	protocol, err := p.client.Client()
	if err != nil {
		return err
	}
	conn, err := protocol.Dispense("provider")
	p.conn, _ = conn.(*grpc.ClientConn)
	return err
}

// Call sends one request.
func (p *Process) Call(ctx context.Context, method wire.Method, request wire.Message) (wire.Message, error) {
	response := method.Response()
	return response, p.conn.Invoke(ctx, wire.PathPrefix+string(method), request.Message, response.Message)
}

// Relay passes on the one request of a stream, and all its responses, without decoding them.
func (p *Process) Relay(path string, caller grpc.ServerStream) error {
	stream, err := p.conn.NewStream(caller.Context(), &grpc.StreamDesc{ServerStreams: true}, path)
	if err != nil {
		return err
	}
	opaque := new(emptypb.Empty)
	if err := caller.RecvMsg(opaque); err != nil {
		return err
	}
	if err := errors.Join(stream.SendMsg(opaque), stream.CloseSend()); err != nil {
		return err
	}
	for {
		if err := stream.RecvMsg(opaque); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := caller.SendMsg(opaque); err != nil {
			return err
		}
	}
}

// End stops the process, and waits for it.
func (p *Process) End() {
	p.client.Kill()
	close(p.ended)
}
