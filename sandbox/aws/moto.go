package aws

import (
	"bufio"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"terraform.local/steady/sandbox/sim"
)

const motoStartLimit = 2 * time.Minute

// moto is the moto_server process, started on first use.
type moto struct {
	address   func() (string, error)
	models    func() (catalog, error) // once address has returned
	transport *http.Transport
	kill      context.CancelFunc
	running   sync.WaitGroup
	locks     sync.Map // a *sync.Mutex for each account's service
}

func newMoto(config sim.Config) *moto {
	ctx, kill := context.WithCancel(context.Background())
	m := &moto{kill: kill, transport: &http.Transport{DisableCompression: true}}
	m.address = sync.OnceValues(func() (string, error) { return m.start(ctx, config) })
	return m
}

// services returns the models of the services that share a signing name.
func (m *moto) services(signer string) ([]*service, error) {
	if _, err := m.address(); err != nil {
		// Not a 500, which clients would retry.
		return nil, sim.Errorf(http.StatusFailedDependency, "SandboxUnavailable", "%v", err)
	}
	all, err := m.models()
	if err != nil {
		return nil, err
	}
	return all.find(signer)
}

// lock keeps calls to one account's service apart. moto's threads share its tables with no lock, so a call that
// goes through one fails when another changes it.
func (m *moto) lock(account, service string) (unlock func()) {
	stored, _ := m.locks.LoadOrStore(account+" "+service, new(sync.Mutex))
	mutex := stored.(*sync.Mutex)
	mutex.Lock()
	return mutex.Unlock
}

//go:embed sitecustomize.py speedups.py services/*.py
var motoCorrections embed.FS

var motoListening = regexp.MustCompile(`Running on http://(127\.0\.0\.1:\d+)`)

func (m *moto) start(ctx context.Context, config sim.Config) (string, error) {
	program, err := exec.LookPath("moto_server")
	if err != nil {
		return "", errors.New("AWS needs moto_server on PATH; install it with: pip install 'moto[server]'")
	}
	if err := os.CopyFS(config.Dir, motoCorrections); err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, program, "--host", "127.0.0.1", "--port", "0")
	cmd.Env = motoEnv(config)
	endWithParent(cmd)
	log, logWriter := io.Pipe()
	cmd.Stderr, cmd.WaitDelay = logWriter, time.Second
	m.running.Go(func() {
		runtime.LockOSThread() // the child ends with the thread that started it
		logWriter.CloseWithError(cmd.Run())
	})

	limit := time.AfterFunc(motoStartLimit, m.kill)
	defer limit.Stop()
	// moto logs its warnings, and would stall on a full pipe.
	defer func() { go func() { _, _ = io.Copy(io.Discard, log) }() }()
	lines, last, models := bufio.NewScanner(log), "", ""
	m.models = sync.OnceValues(func() (catalog, error) { return readCatalog(models) })
	for lines.Scan() {
		last = lines.Text()
		if dir, ok := strings.CutPrefix(last, "Models are in "); ok {
			models = dir
		}
		if found := motoListening.FindStringSubmatch(last); found != nil {
			return found[1], nil
		}
	}
	return "", fmt.Errorf("%s ended before it was ready: %w", program, errors.Join(errors.New(last), lines.Err()))
}

func motoEnv(config sim.Config) []string {
	env := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		return strings.HasPrefix(pair, "AWS_") || strings.HasPrefix(pair, "MOTO_")
	})
	return append(env,
		"MOTO_IAM_LOAD_MANAGED_POLICIES=true",
		"MOTO_DISABLE_GLOBAL_CORS=true",
		"S3_IGNORE_SUBDOMAIN_BUCKETNAME=true",
		"AWS_EC2_METADATA_DISABLED=true",
		"TMPDIR="+config.Dir,
		"PYTHONPATH="+strings.TrimSuffix(config.Dir+string(os.PathListSeparator)+os.Getenv("PYTHONPATH"), string(os.PathListSeparator)),
		// moto would deliver to an SNS subscriber's URL; the sandbox refuses that.
		"http_proxy="+config.URL, "https_proxy="+config.URL, "no_proxy=",
	)
}

func (m *moto) stop() error {
	m.kill()
	_, _ = m.address() // waits out a start that is under way, and forbids a later one
	m.running.Wait()
	m.transport.CloseIdleConnections()
	return nil
}
