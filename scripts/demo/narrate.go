package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/sandbox/sim"
)

const (
	indent    = "               "
	textWidth = 100
)

// narrate tells a step that has passed: what went wrong, what Steady said of it, and how it ended.
func narrate(step scenario.Step) string {
	text := strings.TrimSuffix(fmt.Sprintf("  %s: %s", step.Name, step.Stage.Title), ": ") + "\n"
	for _, fault := range faults(step.Calls) {
		text += line("fault", fault)
	}
	for _, warning := range step.Result.Warnings() {
		text += line("warning", warning.String())
	}
	text += line("result", fmt.Sprintf("%s (%.1f s)", step.Result.Summary(), step.Result.Elapsed.Seconds()))
	return text + line("checked", checks(step))
}

func line(label, text string) string {
	text = strings.ReplaceAll(wordwrap.WrapString(text, textWidth), "\n\n", "\n")
	return fmt.Sprintf("%-*s%s\n", len(indent), "    "+label, strings.ReplaceAll(text, "\n", "\n"+indent))
}

// faults gives one line for each fault, in the order of first firing, with a count of its repeats.
func faults(calls []sim.Call) []string {
	var lines []string
	counts := map[string]int{}
	for _, call := range calls {
		if call.Fault == nil {
			continue
		}
		text := fmt.Sprintf("%s %s", call.Call, call.Fault)
		if counts[text]++; counts[text] == 1 {
			lines = append(lines, text)
		}
	}
	for i, text := range lines {
		if counts[text] > 1 {
			lines[i] = fmt.Sprintf("%s (%d times)", text, counts[text])
		}
	}
	return lines
}

func checks(step scenario.Step) string {
	if step.Name == "destroy" {
		return "nothing is left in the cloud"
	}
	var facts []string
	for _, name := range slices.Sorted(maps.Keys(step.Stage.Outputs)) {
		facts = append(facts, fmt.Sprintf("%s = %v", name, step.Stage.Outputs[name]))
	}
	for _, kind := range slices.Sorted(maps.Keys(step.Stage.Objects)) {
		facts = append(facts, fmt.Sprintf("the cloud holds %d × %s", step.Stage.Objects[kind], kind))
	}
	return strings.Join(append(facts, "the next plan is empty"), "; ")
}
