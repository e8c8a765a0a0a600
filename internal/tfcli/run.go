package tfcli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	tfjson "github.com/hashicorp/terraform-json"
)

// interruptGrace is how long an interrupted command may take to save its state before it is killed.
const interruptGrace = 2 * time.Minute

// Event is one line of the CLI's machine-readable progress.
type Event struct {
	// Type is "apply_start", "apply_complete", "change_summary", "diagnostic" and so on.
	Type    string    `json:"type"`
	Message string    `json:"@message"`
	Time    time.Time `json:"@timestamp"`
	// Hook is an apply's step, and Change the subject of "planned_change" or "resource_drift".
	Hook       Action      `json:"hook"`
	Change     Action      `json:"change"`
	Diagnostic *Diagnostic `json:"diagnostic"`
}

// Action is what happens to one resource.
type Action struct {
	Resource struct {
		Address string `json:"addr"`
	} `json:"resource"`
	Action string `json:"action"`
}

// Diagnostic is a warning or an error.
type Diagnostic struct {
	Severity tfjson.DiagnosticSeverity `json:"severity"`
	Address  string                    `json:"address"`
	Summary  string                    `json:"summary"`
	Detail   string                    `json:"detail"`
	Range    *tfjson.Range             `json:"range"`
}

func (d Diagnostic) String() string {
	text := d.Summary
	if d.Address != "" {
		text = d.Address + ": " + text
	} else if d.Range != nil {
		text = fmt.Sprintf("%s:%d: %s", d.Range.Filename, d.Range.Start.Line, text)
	}
	return strings.TrimSpace(text + "\n" + d.Detail)
}

// Result is what a command did. It is never nil, even beside an error.
type Result struct {
	Stdout, Stderr string
	ExitCode       int
	Elapsed        time.Duration
	// Events is filled by the commands that report progress: plan, apply and destroy.
	Events []Event
}

// Warnings returns the warnings among Events.
func (r *Result) Warnings() []Diagnostic { return r.diagnostics(tfjson.DiagnosticSeverityWarning) }

// Errors returns the errors among Events.
func (r *Result) Errors() []Diagnostic { return r.diagnostics(tfjson.DiagnosticSeverityError) }

func (r *Result) diagnostics(severity tfjson.DiagnosticSeverity) []Diagnostic {
	var found []Diagnostic
	for _, event := range r.Events {
		if event.Diagnostic != nil && event.Diagnostic.Severity == severity {
			found = append(found, *event.Diagnostic)
		}
	}
	return found
}

// Summary returns the CLI's closing count, such as "Apply complete! Resources: 1 added, 0 changed, 0 destroyed."
func (r *Result) Summary() string {
	summary := ""
	for _, event := range r.Events {
		if event.Type == "change_summary" {
			summary = event.Message
		}
	}
	return summary
}

// Run runs any subcommand. Ending ctx interrupts it as Ctrl-C does, and waits for it to stop.
// An error holds what the CLI said.
func (d *Dir) Run(ctx context.Context, args ...string) (*Result, error) {
	return d.run(ctx, &Result{}, io.Discard, args)
}

// stream runs a subcommand with machine-readable progress.
func (d *Dir) stream(ctx context.Context, subcommand string, args ...string) (*Result, error) {
	result := &Result{}
	events := &eventWriter{emit: func(event Event) {
		result.Events = append(result.Events, event)
		if d.OnEvent != nil {
			d.OnEvent(event)
		}
	}}
	return d.run(ctx, result, events, append([]string{subcommand, "-json"}, args...))
}

// Command returns a subcommand that is yet to start, for a caller that needs its input or its process.
func (d *Dir) Command(ctx context.Context, args ...string) *exec.Cmd {
	program := d.cli.path
	if d.Steady {
		program = d.cli.Steady()
	}
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env = d.Path, d.environment()
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = interruptGrace
	return command
}

func (d *Dir) run(ctx context.Context, result *Result, progress io.Writer, args []string) (*Result, error) {
	var stdout, stderr strings.Builder
	command := d.Command(ctx, args...)
	command.Stdout, command.Stderr = io.MultiWriter(&stdout, progress), &stderr

	start := time.Now()
	err := command.Start()
	if err == nil {
		if d.OnStart != nil {
			d.OnStart(command.Process.Pid)
		}
		err = command.Wait()
	}
	result.Elapsed, result.ExitCode = time.Since(start), command.ProcessState.ExitCode()
	result.Stdout, result.Stderr = stdout.String(), stderr.String()
	if err != nil {
		return result, fmt.Errorf("%s %s: %w\n%s", d.cli.Name, strings.Join(args[:min(1, len(args))], ""), err, result.complaint())
	}
	return result, nil
}

func (r *Result) complaint() string {
	var text strings.Builder
	for _, diagnostic := range r.Errors() {
		text.WriteString("Error: " + diagnostic.String() + "\n")
	}
	text.WriteString(r.Stderr)
	if text.Len() == 0 {
		return r.Stdout
	}
	return strings.TrimSpace(text.String())
}

// eventWriter decodes each complete line that is written to it.
type eventWriter struct {
	emit    func(Event)
	pending []byte
}

func (w *eventWriter) Write(data []byte) (int, error) {
	w.pending = append(w.pending, data...)
	for {
		line, rest, complete := bytes.Cut(w.pending, []byte("\n"))
		if !complete {
			return len(data), nil
		}
		w.pending = rest
		// Notices of an interrupt are plain text even under -json; Stdout keeps them.
		var event Event
		if json.Unmarshal(line, &event) == nil {
			w.emit(event)
		}
	}
}
