// Package standin is the provider that the steady command puts in the place of an official one. It shows Terraform the
// official schema, serves the types that it was assigned, and forwards all else to the official binary under Steady's rules.
package standin

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"
	"time"

	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/standin/official"
	"terraform.local/steady/provider/standin/workspace"
)

// Assignment is all that the command tells a stand-in. It lies beside the stand-in's binary.
type Assignment struct {
	Source     workspace.Source
	Executable string // the official provider's
	Excerpt    official.Excerpt
	Native     []workspace.Type
	Holds      bool
	Rules      []*fault.Rule // the user's

	// SharedDir is for the stand-ins of all provider blocks of the run.
	SharedDir string
	// CLIConfig is the file with the overrides, which the stand-in replaces with PlainCLIConfig. The CLI has read it by
	// then, and one that a provisioner starts must not.
	CLIConfig, PlainCLIConfig string
}

// Suffix ends the name under which the binary stands in for a provider.
const Suffix = "_standin"

const assignmentFile = "assignment"

// Write saves the assignment for the binary in a folder.
func (a Assignment) Write(dir string) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(a); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, assignmentFile), encoded.Bytes(), 0o600)
}

// maxMessage is the limit that terraform-plugin-go sets.
const maxMessage = 256 << 20

// Serve carries out the assignment in a folder until Terraform ends the provider.
func Serve(dir, version string, resources []*resource.Resource) error {
	encoded, err := os.ReadFile(filepath.Join(dir, assignmentFile))
	if err != nil {
		return err
	}
	var a Assignment
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&a); err != nil {
		return err
	}
	_ = os.Rename(a.PlainCLIConfig, a.CLIConfig) // only the run's first stand-in finds it
	p, err := newProxy(version, a, resources, os.Stderr)
	if err != nil {
		return err
	}
	defer p.official.end()
	go func() {
		awaitOrphaning()
		p.official.end()
		os.Exit(1)
	}()
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: official.Handshake,
		Plugins: plugin.PluginSet{"provider": &tf5server.GRPCProviderPlugin{
			Name: string(a.Source), GRPCProvider: func() tfprotov5.ProviderServer { return p.native },
		}},
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options,
				grpc.MaxRecvMsgSize(maxMessage), grpc.MaxSendMsgSize(maxMessage),
				grpc.UnaryInterceptor(p.intercept), grpc.StreamInterceptor(p.interceptStream),
				grpc.UnknownServiceHandler(func(any, grpc.ServerStream) error { return status.Error(codes.Unimplemented, "unknown service") }),
			)...)
		},
	})
	return nil
}

// awaitOrphaning returns if the CLI is killed, and so never ends its providers.
func awaitOrphaning() {
	cli := os.Getppid()
	for range time.Tick(250 * time.Millisecond) {
		if os.Getppid() != cli {
			return
		}
	}
}
