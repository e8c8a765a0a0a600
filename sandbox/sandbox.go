// Package sandbox runs AWS, Google Cloud and IBM Cloud on loopback, with
// faults on demand. Tenants are isolated, so parallel tests share one sandbox.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"terraform.local/steady/sandbox/aws"
	"terraform.local/steady/sandbox/google"
	"terraform.local/steady/sandbox/ibm"
	"terraform.local/steady/sandbox/sim"
)

var builders = map[string]func(sim.Config) (sim.Cloud, error){"aws": aws.New, "google": google.New, "ibm": ibm.New}

// Options configures a sandbox.
type Options struct {
	// OnFault hears of each call that a fault hits. A Call prints as one line.
	OnFault func(sim.Call)
}

// Sandbox is the running clouds.
type Sandbox struct {
	dir      string
	tenants  *sim.Tenants
	first    *Tenant
	clouds   map[string]*site
	proxy    *site
	closeAll func() error
}

// site is one loopback port and what answers on it.
type site struct {
	address string
	server  *http.Server
	cloud   sim.Cloud
}

// Start opens a port for each cloud. The context bounds only the start.
func Start(ctx context.Context, options Options) (*Sandbox, error) {
	dir, err := os.MkdirTemp("", "steady-sandbox-")
	if err != nil {
		return nil, err
	}
	s := &Sandbox{dir: dir, tenants: &sim.Tenants{OnFault: options.OnFault}, clouds: map[string]*site{}}
	s.closeAll = sync.OnceValue(s.close)
	s.first = s.NewTenant()
	if err := s.open(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Sandbox) open(ctx context.Context) error {
	for name, build := range builders {
		dir := filepath.Join(s.dir, name)
		if err := os.Mkdir(dir, 0o700); err != nil {
			return err
		}
		listener, err := listen(ctx)
		if err != nil {
			return err
		}
		cloud, err := build(sim.Config{URL: "http://" + listener.Addr().String(), Dir: dir, Tenants: s.tenants})
		if err != nil {
			return errors.Join(fmt.Errorf("starting %s: %w", name, err), listener.Close())
		}
		s.clouds[name] = serve(listener, sim.Serve(cloud))
		s.clouds[name].cloud = cloud
	}
	listener, err := listen(ctx)
	if err != nil {
		return err
	}
	s.proxy = serve(listener, http.HandlerFunc(s.serveProxy))
	return nil
}

func listen(ctx context.Context) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
}

func serve(listener net.Listener, handler http.Handler) *site {
	server := &http.Server{Handler: handler}
	go func() { _ = server.Serve(listener) }() // returns only when closed
	return &site{address: listener.Addr().String(), server: server}
}

// Close stops everything that the sandbox started and removes its files.
func (s *Sandbox) Close() error { return s.closeAll() }

func (s *Sandbox) close() error {
	var errs []error
	if s.proxy != nil {
		errs = append(errs, s.proxy.server.Close())
	}
	for _, site := range s.clouds {
		errs = append(errs, site.server.Close(), site.cloud.Close())
	}
	return errors.Join(append(errs, os.RemoveAll(s.dir))...)
}

// URL is the base URL of "aws", "google" or "ibm".
func (s *Sandbox) URL(cloud string) string { return "http://" + s.clouds[cloud].address }

// DefaultTenant is the tenant that Env points at.
func (s *Sandbox) DefaultTenant() *Tenant { return s.first }

// Env is the default tenant's Env.
func (s *Sandbox) Env() []string { return s.first.Env() }

func (s *Sandbox) cloudNames() []string { return slices.Sorted(maps.Keys(s.clouds)) }
