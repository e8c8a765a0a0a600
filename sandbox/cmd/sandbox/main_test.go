package main

import (
	"bytes"
	"context"
	"os/exec"
	"strings"
	"testing"
)

// interrupter stands for a user who presses Ctrl-C once the exports appear.
type interrupter struct {
	printed bytes.Buffer
	stop    context.CancelFunc
}

func (i *interrupter) Write(p []byte) (int, error) {
	i.stop()
	return i.printed.Write(p)
}

func TestPrintsExportsAndStopsCleanly(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	out, cmd := &interrupter{stop: stop}, command()
	cmd.SetOut(out)
	cmd.SetErr(t.Output())
	cmd.SetArgs([]string{})
	if err := cmd.ExecuteContext(ctx); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(out.printed.String(), "export AWS_ENDPOINT_URL='http://127.0.0.1:") {
		t.Errorf("printed %s", &out.printed)
	}
}

func TestAShellReadsExportsAsText(t *testing.T) {
	const value = `it's $HOME "é" = \n`
	got, err := exec.Command("sh", "-c", "B=old\n"+exports([]string{"A=" + value, "B="})+`printf %s "$A${B+set}"`).Output()
	if err != nil || string(got) != value {
		t.Errorf("got %q, %v", got, err)
	}
}
