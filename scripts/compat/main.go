// Command compat holds Steady against the official AWS and Google providers, on the sandbox.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"time"

	"terraform.local/steady/internal/changes"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox"
)

const usage = `Switches each resource to and from the official provider, and compares schemas, values, objects and plans.
Then compares the two under few permissions, in what they write, after changes from outside, and mixed.

  make compat                                      everything, under terraform and tofu
  make compat ARGS=-changed                        what a change bears on, as in .ci/run
  make compat ARGS='-cli tofu -cloud google'
  make compat ARGS='-types aws_sqs_queue'
  make compat ARGS='-only permissions,writes'
  make compat ARGS='-schemas -write'               rewrite ` + pagePath + `

What the official providers did is kept in .tools/compat until something changes that bears on it.

`

// clouds are those whose official provider can run here. Each is also that provider's name.
var clouds = []string{"aws", "google"}

// The comparisons that -only can choose.
const (
	switching   = "switching"
	permissions = "permissions"
	writes      = "writes"
	outside     = "outside"
	mixed       = "mixed"
)

var comparisons = []string{switching, permissions, writes, outside, mixed}

type options struct {
	clis, clouds, types, only             []string
	base                                  string
	changed, schemasOnly, write, fresh, v bool
}

func main() {
	o := options{clis: []string{"terraform", "tofu"}, clouds: clouds, only: comparisons}
	listFlag(&o.clis, "cli", "the `commands` to run, with commas between; all but the switch itself is compared under the first")
	listFlag(&o.clouds, "cloud", "only these `clouds`: aws, google")
	listFlag(&o.types, "types", "only the resources and data sources of these `types`")
	listFlag(&o.only, "only", "only these `comparisons`: "+strings.Join(comparisons, ", "))
	flag.BoolVar(&o.changed, "changed", false, "compare all schemas, but run only the services that a change touches, and a sample if it touches shared code")
	flag.StringVar(&o.base, "base", os.Getenv(changes.BaseVariable), "the `commit` that -changed compares with; the default is $STEADY_BASE, or else the main branch")
	flag.BoolVar(&o.schemasOnly, "schemas", false, "compare the schemas and stop")
	flag.BoolVar(&o.write, "write", false, "write "+pagePath+" instead of checking it")
	flag.BoolVar(&o.fresh, "fresh", false, "use nothing from the cache")
	flag.BoolVar(&o.v, "v", false, "also list the deliberate differences that were met, the calls that were refused, and the variants that were left out")
	flag.Usage = func() { fmt.Fprint(os.Stderr, usage); flag.PrintDefaults() }
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, o)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func listFlag(list *[]string, name, usage string) {
	flag.Func(name, usage, func(value string) error {
		*list = strings.Split(value, ",")
		return nil
	})
}

func run(ctx context.Context, o options) (err error) {
	for _, name := range o.only {
		if !slices.Contains(comparisons, name) {
			return fmt.Errorf("-only takes %v, not %q", comparisons, name)
		}
	}
	root, err := tfcli.Root()
	if err != nil {
		return err
	}
	all, err := discover(root)
	if err != nil {
		return err
	}
	chosen, err := choose(withCounterparts(all), o.clouds, o.types)
	if err != nil {
		return err
	}
	var clis []*tfcli.CLI
	for _, command := range o.clis {
		cli, openErr := tfcli.New(ctx, tfcli.Options{Command: command})
		if openErr != nil {
			return openErr
		}
		defer func() { err = errors.Join(err, cli.Close()) }()
		clis = append(clis, cli)
	}
	cloud, err := sandbox.Start(ctx, sandbox.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cloud.Close()) }()

	c, err := openCache(root, clis, o.fresh)
	if err != nil {
		return err
	}
	r := &report{began: time.Now(), subjects: all}
	providers, err := loadSchemas(ctx, clis[0], c, cloud.Env(), all)
	if err != nil {
		return err
	}
	rows := measure(providers, chosen)
	printParity(rows)
	for _, row := range rows {
		row.judge(r)
	}
	if o.changed {
		if chosen, err = affected(ctx, root, o.base, chosen, r); err != nil {
			return err
		}
	}
	if !o.schemasOnly {
		runTrials(ctx, o, trial{sandbox: cloud, report: r, cache: c}, clis, chosen)
		if len(distinct(o.only)) == len(comparisons) && clis[0].Name == "terraform" {
			r.failUnusedExcuses(chosen)
		}
	}
	// Whoever is at work on one type has not reached the page yet.
	if o.write || o.types == nil {
		if err := keepPage(root, page(providers, measure(providers, withCounterparts(all))), o.write); err != nil {
			r.fail("docs", pagePath, err.Error())
		}
	}
	return errors.Join(ctx.Err(), r.finish(o.v))
}

// sampleSize is how many types -changed runs when the change may bear on any.
const sampleSize = 40

func affected(ctx context.Context, root, base string, subjects []*subject, r *report) ([]*subject, error) {
	history, err := changes.Read(ctx, root, base)
	if err != nil {
		return nil, err
	}
	types, err := changes.Types(root)
	if err != nil {
		return nil, err
	}
	types = slices.DeleteFunc(types, func(t changes.Type) bool {
		return !slices.ContainsFunc(subjects, func(s *subject) bool { return s.typeName == t.Name })
	})
	chosen := history.Affected(types, sampleSize)
	r.progress(fmt.Sprintf("run %d of %d types, %s", len(chosen), len(types), history))
	return slices.DeleteFunc(slices.Clone(subjects), func(s *subject) bool {
		return !slices.ContainsFunc(chosen, func(t changes.Type) bool { return t.Name == s.typeName })
	}), nil
}

// runTrials runs much at once, since much of an official provider's time is sleep.
func runTrials(ctx context.Context, o options, shared trial, clis []*tfcli.CLI, subjects []*subject) {
	var trials []*trial
	for _, name := range cloudsOf(subjects) {
		own, all := ofCloud(name, subjects), ofCloud(name, shared.report.subjects)
		for i, cli := range clis {
			t := new(shared)
			t.cloud, t.cli, t.samples, t.fields = name, cli, samplesOf(own), fieldRulesOf(name, all)
			t.everyType = len(own) == len(withCounterparts(all))
			if i == 0 {
				t.thorough, t.otherCLIs = true, clis[1:]
			}
			trials = append(trials, t)
		}
	}
	var mixing, running sync.WaitGroup
	for _, t := range trials {
		if t.thorough && o.runs(mixed) {
			mixing.Add(1)
			created := sync.OnceFunc(mixing.Done)
			running.Go(func() {
				defer created()
				t.unlessPassed(ctx, mixed, func(t *trial) { t.step("mix the providers", func() error { return t.mixProviders(ctx, created) }) })
			})
		}
		if t.thorough && (o.runs(permissions) || o.runs(writes)) {
			running.Go(func() {
				t.step("compare calls", func() error { return t.compareCalls(ctx, o.runs(permissions), o.runs(writes)) })
			})
		}
	}
	// On a busy machine, the propagation delay would be over before a child's first call.
	mixing.Wait()
	for _, t := range trials {
		if o.runs(switching) {
			running.Go(func() { t.unlessPassed(ctx, switching, func(t *trial) { t.run(ctx) }) })
		}
		if t.thorough && o.runs(outside) {
			running.Go(func() {
				t.step("compare after changes from outside", func() error { return t.compareOutsideChanges(ctx) })
			})
		}
	}
	running.Wait()
}

func (o options) runs(comparison string) bool { return slices.Contains(o.only, comparison) }
