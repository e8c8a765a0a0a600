package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terraform.local/steady/internal/example"
)

func excusesIn(t *testing.T, text string) (excuses, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), excusesFile)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return loadExcuses(path)
}

func subjectWith(t *testing.T, name, config, excused string) *subject {
	t.Helper()
	e, err := excusesIn(t, excused)
	if err != nil {
		t.Fatal(err)
	}
	return &subject{cloud: "aws", typeName: name, excuses: e, examples: &example.Set{Configs: map[string]string{example.Minimal: config}}}
}

func TestAnExcuseCoversItsOwnTypeCheckAndDirection(t *testing.T) {
	const detail = `size: official "1", Steady "2"`
	r := &report{subjects: []*subject{
		subjectWith(t, "aws_disk", "", `differences: [{in: [value in state, object in the cloud], match: '`+detail+`', because: why}]`),
		subjectWith(t, "aws_mount", `resource "aws_disk" "parent" {}`, "{}"),
		subjectWith(t, "aws_other", "", "{}"),
	}}
	for _, c := range []struct {
		check, of, detail string
		fails             bool
	}{
		{inState, "aws_disk", detail, false},
		{inState, "aws_disk", `size: official "2", Steady "1"`, true},
		{inState, "aws_disk", "max_" + detail, true},
		{inPlan, "aws_disk", detail, true},
		{inState, "aws_mount", detail, true},
		{inCloud, "aws_mount", detail, false},
		{inCloud, "aws_other", detail, true},
	} {
		if got := r.fails(finding{deviation, c.check, "", c.detail, c.of}); got != c.fails {
			t.Errorf("%+v: fails is %v", c, got)
		}
	}
	if r.failUnusedExcuses(r.subjects); len(r.findings) != 1 {
		t.Errorf("an excuse that nothing met gives %v", r.findings)
	}
}

func TestMistakesInExcusesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`differences: [{in: [plan], match: a, because: b}]`:     `not "plan"`,
		`differences: [{in: [schema], match: a}]`:               "needs in, match and because",
		`differences: [{in: [schema], match: '(', because: b}]`: "missing closing )",
		`unserved: {size: ""}`:                                  "size needs a reason",
		`diferences: []`:                                        "unknown field",
	} {
		if _, err := excusesIn(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestOnlyExcusedArgumentsMayBeUnserved(t *testing.T) {
	for excused, passes := range map[string]bool{"{}": false, "unserved: {disk: why}": true, "unserved: {disk: why, name: why}": false} {
		r := &report{}
		parity{name: "aws_disk", subject: subjectWith(t, "aws_disk", "", excused), same: 2, total: 4, missing: []string{"disk", "disk.size"}}.judge(r)
		if slices.ContainsFunc(r.findings, r.fails) == passes {
			t.Errorf("with %s: %v", excused, r.findings)
		}
	}
}
