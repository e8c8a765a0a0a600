package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"terraform.local/steady/internal/example"
)

var operations = []string{"create", "refresh", "update", "destroy"}

// timeResources times each resource's own operations, without the start-up and without what it depends on.
func timeResources(ctx context.Context, b *bench) error {
	folders, err := os.ReadDir(filepath.Join(b.root, "examples", "resources"))
	if err != nil {
		return err
	}
	return sideBySide(folders, func(folder os.DirEntry) error {
		set, err := example.Load(b.root, folder.Name(), false)
		if err == nil {
			err = b.timeResource(ctx, set)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", folder.Name(), err)
		}
		return nil
	})
}

func (b *bench) timeResource(ctx context.Context, set *example.Set) error {
	t, err := b.newTrial(ctx, steady, cmp.Or(set.Configs[example.Full], set.Configs[example.Minimal]), nil)
	if err != nil {
		return err
	}
	commands := map[string]command{"create": t.dir.Apply, "refresh": t.emptyPlan, "update": t.dir.Apply, "destroy": t.dir.Destroy}
	for _, operation := range operations {
		stage := "apply"
		switch changed := set.Configs[example.Changed]; {
		case operation == "refresh":
			stage = "refresh"
		case operation == "update" && changed == "":
			continue
		case operation == "update":
			if err := cmp.Or(t.configure(changed), t.writeCode(2)); err != nil {
				return err
			}
		}
		o, err := t.measure(ctx, commands[operation])
		if err != nil {
			return err
		}
		took, err := o.took(stage, set.Address())
		if err != nil {
			return err
		}
		b.record(set.Type+" "+operation, steady, sample{Seconds: took})
	}
	return nil
}
