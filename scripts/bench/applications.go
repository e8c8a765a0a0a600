package main

import (
	"context"
	"os"
	"path/filepath"
)

// applications are whole examples, each with the name of its rows.
var applications = []application{{"http-api", "HTTP API"}, {"pipeline", "Event pipeline"}}

type application struct{ folder, name string }

// timeApplications takes each through its life.
func timeApplications(ctx context.Context, b *bench) error {
	return sideBySide(applications, func(app application) error {
		config, err := os.ReadFile(filepath.Join(b.root, "examples", app.folder, "main.tf"))
		if err != nil {
			return err
		}
		return b.compare(ctx, b.runs, bothSides, func(ctx context.Context, side side) error {
			t, err := b.newTrial(ctx, side, string(config), nil)
			if err != nil {
				return err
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
