package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
)

// applications are whole examples, each with the name of its rows.
var applications = []application{
	{folder: "http-api", name: "HTTP API"},
	{folder: "pipeline", name: "Event pipeline", files: []string{"workflow.json"}},
}

type application struct {
	folder, name string
	files        []string // what main.tf reads, besides code.zip
}

// timeApplications takes each through its life.
func timeApplications(ctx context.Context, b *bench) error {
	return sideBySide(applications, func(app application) error {
		folder := filepath.Join(b.root, "examples", app.folder)
		config, err := os.ReadFile(filepath.Join(folder, "main.tf"))
		if err != nil {
			return err
		}
		return b.compare(ctx, b.runs, bothSides, func(ctx context.Context, side side) error {
			t, err := b.newTrial(ctx, side, string(config), nil)
			if err != nil {
				return err
			}
			for _, name := range app.files {
				content, readErr := os.ReadFile(filepath.Join(folder, name))
				if err = errors.Join(readErr, t.dir.WriteFile(name, content)); err != nil {
					return err
				}
			}
			t.waits = side != steady
			return t.timeLife(ctx, app.name)
		})
	})
}

func applicationRows(commands ...string) (rows []ref) {
	for _, app := range applications {
		for _, command := range commands {
			rows = append(rows, ref{"applications", app.name + ": " + command})
		}
	}
	return rows
}
