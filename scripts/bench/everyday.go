package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
)

const (
	layerPlan         = "One layer: plan"
	layerPlanUnhashed = "One layer: plan, no checksums"
	wholeStack        = "Lambda stack"
	queuelessStack    = "Stack without its queue"
	manyFunctions     = "20 functions from zips: apply"
)

var lockedHashes = regexp.MustCompile(`(?s)hashes = \[.*?\]`)

// timeLayer times a plan that is nearly all start-up, as users run it and then with no checksum to verify.
func timeLayer(ctx context.Context, b *bench) error {
	return b.compare(ctx, 1, bothSides, func(ctx context.Context, side side) error {
		t, err := b.newTrial(ctx, side, config("layer"), nil)
		if err != nil {
			return err
		}
		if _, err := t.measure(ctx, t.dir.Apply); err != nil {
			return err
		}
		for _, work := range []string{layerPlan, layerPlanUnhashed} {
			for range b.runs {
				if err := t.time(ctx, work, t.emptyPlan); err != nil {
					return err
				}
			}
			if err := t.rewrite(".terraform.lock.hcl", func(lock []byte) []byte { return lockedHashes.ReplaceAll(lock, nil) }); err != nil {
				return err
			}
		}
		return nil
	})
}

func (t *trial) rewrite(name string, change func([]byte) []byte) error {
	text, err := os.ReadFile(filepath.Join(t.dir.Path, name))
	if err != nil {
		return err
	}
	return t.dir.WriteFile(name, change(text))
}

// timeStack takes examples/aws through its life, with and without the queue.
func timeStack(ctx context.Context, b *bench) error {
	whole, libraries, err := b.readStack()
	if err != nil {
		return err
	}
	queueless, err := withoutQueue([]byte(whole))
	if err != nil {
		return err
	}
	stacks := map[string]string{wholeStack: whole, queuelessStack: queueless}
	return sideBySide([]string{wholeStack, queuelessStack}, func(name string) error {
		return b.compare(ctx, b.runs, bothSides, func(ctx context.Context, side side) error {
			t, err := b.newTrial(ctx, side, stacks[name], nil)
			if err != nil {
				return err
			}
			if err := t.dir.WriteFile("libraries.zip", libraries); err != nil {
				return err
			}
			t.waits = side != steady
			return t.timeLife(ctx, name)
		})
	})
}

// withoutQueue leaves out the queue and what it feeds. The role's policy keeps its statement.
func withoutQueue(stack []byte) (string, error) {
	file, diagnostics := hclwrite.ParseConfig(stack, "main.tf", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return "", diagnostics
	}
	for _, block := range file.Body().Blocks() {
		if slices.ContainsFunc(block.Labels(), func(label string) bool {
			return label == "aws_sqs_queue" || label == "aws_lambda_event_source_mapping" || label == "queue_url"
		}) {
			file.Body().RemoveBlock(block)
		}
	}
	text := strings.ReplaceAll(string(file.Bytes()), "aws_sqs_queue.jobs.arn", `"arn:aws:sqs:*:*:jobs"`)
	if strings.Contains(text, "aws_sqs_queue") {
		return "", errors.New("examples/aws uses its queue in a way that the benchmark cannot take out")
	}
	return text, nil
}

func timeFunctions(ctx context.Context, b *bench) error {
	return b.compare(ctx, b.runs, bothSides, func(ctx context.Context, side side) error {
		t, err := b.newFunctionsTrial(ctx, side, size(b, 20, 2), 10_000)
		if err != nil {
			return err
		}
		t.waits = side != steady
		return t.time(ctx, manyFunctions, t.dir.Apply)
	})
}

// newFunctionsTrial prepares functions that each have a zip of their own.
func (b *bench) newFunctionsTrial(ctx context.Context, side side, functions int, bytes int64) (*trial, error) {
	t, err := b.newTrial(ctx, side, config("functions"), map[string]any{"functions": functions})
	if err != nil {
		return nil, err
	}
	return t, b.alone(ctx, func() (err error) {
		for i := range functions {
			err = errors.Join(err, t.writeRandomZip(fmt.Sprintf("%d.zip", i), bytes))
		}
		return err
	})
}
