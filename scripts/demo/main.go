// Demo applies, changes and destroys examples on the sandbox, and shows each fault and its recovery.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox"
)

const usage = `Applies, changes and destroys examples on the sandbox, and shows each fault and its recovery.
With no names, it runs layer, function and certificate.

  make demo
  make demo CLI=tofu ARGS=aws
  make install demo ARGS=-installed

Usage: demo [flags] [EXAMPLE...]
`

func main() {
	var options tfcli.Options
	flag.StringVar(&options.Command, "cli", tfcli.DefaultCommand(), "terraform, tofu or a path to either")
	flag.StringVar(&options.Provider, "provider", "", "the provider binary to use, in place of this checkout's")
	flag.BoolVar(&options.Installed, "installed", false, "use the installed provider, as a plain init finds it")
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"layer", "function", "certificate"}
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, options, names)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, options tfcli.Options, names []string) (err error) {
	examples, err := scenario.Find(names...)
	if err != nil {
		return err
	}
	cli, err := tfcli.New(ctx, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cli.Close()) }()
	cloud, err := sandbox.Start(ctx, sandbox.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cloud.Close()) }()

	start := time.Now()
	fmt.Printf("Running %s against a local sandbox that fails on purpose. No real cloud is involved.\n", cli.Name)

	// The examples mostly wait, so they run together. Their stories are told one after another.
	var stories []<-chan chapter
	for _, example := range examples {
		stories = append(stories, play(ctx, example, cli, cloud.NewTenant()))
	}
	failures := 0
	for i, story := range stories {
		fmt.Printf("\nexamples/%s: %s\n", examples[i].Name, examples[i].Title)
		for chapter := range story {
			fmt.Print(chapter.text)
			if chapter.failed {
				failures++
			}
		}
	}
	if failures > 0 {
		return fmt.Errorf("%d of %d examples failed", failures, len(examples))
	}
	fmt.Printf("\nEvery apply worked the first time (%.0f s in all).\n", time.Since(start).Seconds())
	return nil
}

// chapter is the text for one step of an example.
type chapter struct {
	text   string
	failed bool
}

func play(ctx context.Context, example *scenario.Example, cli *tfcli.CLI, tenant *sandbox.Tenant) <-chan chapter {
	story := make(chan chapter, 4) // room for every step and a failure, so that no example waits to be told
	go func() {
		defer close(story)
		err := example.Play(ctx, cli, tenant, func(step scenario.Step) { story <- chapter{text: narrate(step)} })
		if err != nil {
			story <- chapter{text: line("FAILED", err.Error()), failed: true}
		}
	}()
	return story
}
