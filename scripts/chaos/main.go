// Command chaos applies, changes and destroys the examples under seeded random faults.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox"
)

const usage = `Applies, changes and destroys the examples under seeded random faults. A seed picks the example and the faults.

  make chaos                          20 seeds
  make chaos ARGS='-seeds 500'
  make chaos ARGS='-first 137 -seeds 1 -v'    replay seed 137, and list its faults

`

// moto keeps a few megabytes for every tenant, so a sandbox serves only so many seeds.
const seedsPerSandbox = 100

func main() {
	var options options
	flag.Uint64Var(&options.first, "first", 1, "the first seed")
	flag.Uint64Var(&options.seeds, "seeds", 20, "how many seeds to run")
	flag.IntVar(&options.parallel, "parallel", 20, "how many to run at a time; a seed spends most of its time waiting")
	flag.StringVar(&options.example, "example", "", "run this example alone, where a seed would pick one")
	flag.BoolVar(&options.verbose, "v", false, "list the faults that fired, and keep a line for each seed")
	flag.Usage = func() { fmt.Fprint(os.Stderr, usage); flag.PrintDefaults() }
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, options)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type options struct {
	first, seeds uint64
	parallel     int
	example      string
	verbose      bool
}

// campaign is one run over a range of seeds.
type campaign struct {
	options
	cli        *tfcli.CLI
	examples   []*scenario.Example
	references sync.Map            // by example
	slots      *semaphore.Weighted // one for each seed that runs
	batches    errgroup.Group

	mutex          sync.Mutex
	passed, failed int
	fired          map[string]int // by kind
}

func run(ctx context.Context, options options) (err error) {
	c := &campaign{options: options, fired: map[string]int{}, slots: semaphore.NewWeighted(int64(max(1, options.parallel)))}
	if c.examples, err = scenario.Find(strings.Fields(c.example)...); err != nil {
		return err
	}
	if c.cli, err = tfcli.New(ctx, tfcli.Options{}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.cli.Close()) }()
	began, end := time.Now(), c.first+c.seeds
	for first := c.first; first < end && err == nil; first += seedsPerSandbox {
		err = errors.Join(c.runBatch(ctx, first, min(first+seedsPerSandbox, end)), ctx.Err())
	}
	err = errors.Join(err, c.batches.Wait())
	fmt.Printf("\nFaults that fired in %s:\n", time.Since(began).Round(time.Second))
	for _, kind := range slices.Sorted(maps.Keys(c.fired)) {
		fmt.Printf("  %-14s %d\n", kind, c.fired[kind])
	}
	fmt.Printf("chaos: %d passed, %d failed\n", c.passed, c.failed)
	if c.failed > 0 {
		err = errors.Join(err, errors.New("some seeds failed"))
	}
	return err
}

// runBatch returns once its last seed has started, so that a stall holds up no other batch.
func (c *campaign) runBatch(ctx context.Context, first, end uint64) error {
	cloud, err := sandbox.Start(ctx, sandbox.Options{})
	if err != nil {
		return err
	}
	var seeds errgroup.Group
	for seed := first; seed < end && c.slots.Acquire(ctx, 1) == nil; seed++ {
		seeds.Go(func() error {
			defer c.slots.Release(1)
			return c.runSeed(ctx, seed, cloud)
		})
	}
	c.batches.Go(func() error { return errors.Join(seeds.Wait(), cloud.Close()) })
	return nil
}

// runSeed returns an error only if the seed could not be tried.
func (c *campaign) runSeed(ctx context.Context, seed uint64, cloud *sandbox.Sandbox) error {
	example := c.examples[seed%uint64(len(c.examples))]
	once, _ := c.references.LoadOrStore(example.Name, sync.OnceValues(func() (reference, error) {
		return observe(ctx, c.cli, example, cloud.NewTenant())
	}))
	calm, err := once.(func() (reference, error))()
	if err != nil {
		return fmt.Errorf("example %s fails with no faults: %w", example.Name, err)
	}
	t := &trial{seed: seed, example: example, calm: calm, tenant: cloud.NewTenant(), cli: c.cli}
	began := time.Now()
	err = t.run(ctx)
	c.report(t, time.Since(began), err)
	return nil
}

func (c *campaign) report(t *trial, took time.Duration, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err == nil {
		c.passed++
	} else {
		c.failed++
	}
	for _, event := range t.events {
		c.fired[event.kind]++
	}
	if err == nil && !c.verbose {
		if c.passed%25 == 0 {
			fmt.Println(c.passed, "seeds have passed")
		}
		return
	}
	fmt.Printf("seed %d, %s, %s:\n", t.seed, t.example.Name, took.Round(100*time.Millisecond))
	for events := t.events; len(events) > 0; {
		repeats := 1
		for repeats < len(events) && events[repeats] == events[0] {
			repeats++
		}
		fmt.Printf("  %-8s %2dx %s\n", events[0].stage, repeats, events[0].text)
		events = events[repeats:]
	}
	if err != nil {
		fmt.Printf("FAILED: %v\nReplay it with: make chaos ARGS='-example %s -first %d -seeds 1 -v'\n\n", err, t.example.Name, t.seed)
	}
}
