package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sts"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox"
	"terraform.local/steady/sandbox/sim"
)

//go:embed configs
var configs embed.FS

func config(name string) string {
	text, err := configs.ReadFile("configs/" + name + ".tf")
	if err != nil {
		panic(err)
	}
	return string(text)
}

// trial is one side's working folder, in an account of its own.
type trial struct {
	*bench
	side   side
	tenant *sandbox.Tenant
	dir    *tfcli.Dir
	flags  []string
	// waits lets others take their turn once a command of this trial has fallen idle.
	waits bool
}

// newTrial returns an initialised folder that holds the configuration and code.zip.
func (b *bench) newTrial(ctx context.Context, side side, config string, variables map[string]any) (*trial, error) {
	if variables == nil {
		variables = map[string]any{}
	}
	t := &trial{bench: b, side: side, tenant: b.cloud.NewTenant()}
	return t, b.alone(ctx, func() error {
		var err error
		if t.dir, err = b.cli.NewDir(t.tenant.Env()); err != nil {
			return err
		}
		for name, value := range scenario.AccountFrom(t.dir.Env).Variables(scenario.NewName()) {
			t.dir.Setenv("TF_VAR_"+name, value)
		}
		if err := errors.Join(t.configure(config), t.writeCode(1), t.dir.WriteVariables(variables)); err != nil {
			return err
		}
		if slices.Contains(cloudsOf(config), "aws") {
			if err := t.warmMoto(ctx); err != nil {
				return err
			}
		}
		return t.dir.Init(ctx)
	})
}

var cloudPrefix = regexp.MustCompile(`(?m)^(?:resource|data) "(aws|google|ibm)_`)

func cloudsOf(config string) (clouds []string) {
	for _, match := range cloudPrefix.FindAllStringSubmatch(config, -1) {
		clouds = append(clouds, match[1])
	}
	slices.Sort(clouds)
	return slices.Compact(clouds)
}

// configure writes a configuration, and beside it the only file in which the sides differ.
func (t *trial) configure(config string) error {
	text := "terraform {\n  required_providers {\n"
	for _, cloud := range cloudsOf(config) {
		source := "hashicorp/" + cloud
		if t.side == steady {
			source = tfcli.SourceFor(cloud)
		}
		text += fmt.Sprintf("    %s = { source = %q }\n", cloud, source)
	}
	text += "  }\n}\n"
	if t.side == officialFast {
		text += "provider \"google\" {\n  poll_interval = \"1s\"\n}\n"
	}
	for _, name := range slices.Sorted(maps.Keys(scenario.Account{}.Variables(""))) {
		if !strings.Contains(config, fmt.Sprintf("variable %q", name)) {
			text += fmt.Sprintf("variable %q {}\n", name)
		}
	}
	return errors.Join(t.dir.WriteConfig(config), t.dir.WriteFile("versions.tf", []byte(text)))
}

func (t *trial) writeCode(revision int) error {
	code, err := example.Code(revision)
	if err != nil {
		return err
	}
	return t.dir.WriteFile(example.CodeFile, code)
}

func (t *trial) awsConfig() aws.Config {
	key, secret := t.tenant.AWSCredentials()
	return aws.Config{
		Region: sandbox.AWSRegion, BaseEndpoint: new(t.cloud.URL("aws")),
		Credentials: credentials.NewStaticCredentialsProvider(key, secret, ""),
	}
}

// warmMoto makes moto load its services and set up the account, which would otherwise count against the first command.
func (t *trial) warmMoto(ctx context.Context) error {
	config := t.awsConfig()
	return errors.Join(
		failure(sts.NewFromConfig(config).GetCallerIdentity(ctx, nil)),
		failure(iam.NewFromConfig(config).ListRoles(ctx, nil)),
		failure(s3.NewFromConfig(config).ListBuckets(ctx, nil)),
		failure(sqs.NewFromConfig(config).ListQueues(ctx, nil)),
		failure(cloudwatchlogs.NewFromConfig(config).DescribeLogGroups(ctx, nil)),
	)
}

func failure[T any](_ T, err error) error { return err }

// command is apply, plan or destroy.
type command func(ctx context.Context, flags ...string) (*tfcli.Result, error)

// emptyPlan fails if there is anything to change.
func (t *trial) emptyPlan(ctx context.Context, flags ...string) (*tfcli.Result, error) {
	plan, err := t.dir.Plan(ctx, flags...)
	if err == nil && !plan.Empty {
		err = errors.New("the plan is not empty: " + plan.Summary())
	}
	return plan.Result, err
}

// outcome is a command's measurements, with what they came from.
type outcome struct {
	sample
	events []tfcli.Event
	log    []sim.Call
}

// measure runs a command in its turn.
func (t *trial) measure(ctx context.Context, run command) (outcome, error) {
	if err := t.processor.Acquire(ctx, 1); err != nil {
		return outcome{}, err
	}
	yield := sync.OnceFunc(func() { t.processor.Release(1) })
	defer yield()
	watcher := newWatcher()
	if t.waits {
		watcher.onIdle = yield
	}
	t.dir.OnStart = watcher.start
	before := len(t.tenant.Calls())
	result, err := run(ctx, t.flags...)
	t.dir.OnStart = nil

	o := outcome{sample: watcher.stop(), events: result.Events, log: t.tenant.Calls()[before:]}
	o.Seconds, o.Calls, o.QuotaSeconds = result.Elapsed.Seconds(), map[string]int{}, quotaSeconds(o.log)
	for _, call := range o.log {
		o.Calls[call.Service+" "+call.Call]++
		if call.Throttled {
			o.Throttled++
		}
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", t.side, err)
	}
	return o, err
}

// time measures a command and records it.
func (t *trial) time(ctx context.Context, work string, run command) error {
	o, err := t.measure(ctx, run)
	if err != nil {
		return fmt.Errorf("%s: %w", work, err)
	}
	t.record(work, t.side, o.sample)
	return nil
}

// timeLife times an apply, the empty plan after it and the destroy, which must leave nothing.
func (t *trial) timeLife(ctx context.Context, subject string) error {
	if err := t.time(ctx, subject+": apply", t.dir.Apply); err != nil {
		return err
	}
	if err := t.time(ctx, subject+": plan", t.emptyPlan); err != nil {
		return err
	}
	if err := t.time(ctx, subject+": destroy", t.dir.Destroy); err != nil {
		return err
	}
	return t.alone(ctx, func() error { return scenario.CheckNothingLeft(ctx, t.tenant) })
}

// took returns the seconds that the CLI waited for one resource's "apply" or "refresh".
func (o outcome) took(stage, address string) (float64, error) {
	at := func(kind string) int {
		return slices.IndexFunc(o.events, func(e tfcli.Event) bool { return e.Type == kind && e.Hook.Resource.Address == address })
	}
	start, end := at(stage+"_start"), at(stage+"_complete")
	if start < 0 || end < 0 {
		return 0, fmt.Errorf("the CLI reported no %s of %s", stage, address)
	}
	return o.events[end].Time.Sub(o.events[start].Time).Seconds(), nil
}
