package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// manyServices has two types in each of twenty services. An example of the second service uses a type of the first.
func manyServices(t *testing.T) (subjects []*subject, services map[string]string) {
	services = map[string]string{}
	for i := range 40 {
		name, config := fmt.Sprint("aws_t", i), ""
		if i == 2 {
			config = `resource "aws_t0" "parent" {}`
		}
		subjects, services[name] = append(subjects, subjectWith(t, name, config, "{}")), fmt.Sprint("aws/s", i/2)
	}
	return subjects, services
}

func TestAChangeSelectsItsServicesAndABoundedSample(t *testing.T) {
	subjects, services := manyServices(t)
	var everySpec []string
	for _, service := range services {
		everySpec = append(everySpec, "resources/"+service+"/thing.yaml")
	}
	for _, c := range []struct {
		name, base string
		paths      []string
		count      int
		having     string
	}{
		{"docs and tests", "base", []string{"README.md", "provider/a_test.go", "examples/function/main.tf"}, 0, ""},
		{"a spec", "base", []string{"resources/aws/s5/a.yaml", "resources/aws/s5/a_gen.go", "resources/aws_gen.go"}, 2, "aws_t11"},
		{"a parent's example", "base", []string{"examples/resources/aws_t0/full.tf"}, 4, "aws_t3"},
		{"shared code", "base", []string{"provider/a.go", "resources/aws/s9/a.go"}, 8, "aws_t19"},
		{"a trait", "base", []string{"resources/aws/traits/tags.yaml"}, 8, ""},
		{"every spec", "base", everySpec, 40, ""},
		{"no base and no history", "", nil, 8, ""},
		{"no base", "", append([]string{"resources/aws/s7/a.yaml"}, everySpec...), 8, "aws_t14"},
	} {
		kept := history{"head", c.base, c.paths}.affected(subjects, services, 8)
		if len(kept) != c.count || c.having != "" && !slices.ContainsFunc(kept, func(s *subject) bool { return s.typeName == c.having }) {
			t.Errorf("%s: got %v, want %d with %q", c.name, kept, c.count, c.having)
		}
	}
}

func TestEveryServiceGetsItsTurn(t *testing.T) {
	subjects, services := manyServices(t)
	seen := map[*subject]bool{}
	for commit := range 50 {
		for _, s := range (history{head: fmt.Sprint(commit)}).affected(subjects, services, 8) {
			seen[s] = true
		}
	}
	if len(seen) != len(subjects) {
		t.Errorf("50 commits reached %d of %d types", len(seen), len(subjects))
	}
}

func TestTheBaseIsWhereTheChangeLeftMain(t *testing.T) {
	root := t.TempDir()
	git := func(args ...string) {
		command := exec.Command("git", append([]string{"-C", root, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
		command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, output)
		}
	}
	commit := func(name string) {
		if err := os.WriteFile(filepath.Join(root, name), []byte(name), 0o600); err != nil {
			t.Fatal(err)
		}
		git("add", name)
		git("commit", "-m", name)
	}
	expect := func(given string, known bool, paths string) {
		t.Helper()
		if h, err := readHistory(t.Context(), root, given); err != nil || (h.base != "") != known || strings.Join(h.paths, " ") != paths {
			t.Errorf("got base %q, paths %v and %v, want %s", h.base, h.paths, err, paths)
		}
	}
	git("init", "-b", "main")
	commit("a")
	git("checkout", "--detach")
	commit("b")
	commit("c")
	expect("", true, "b c")
	git("checkout", "-B", "main")
	expect("", false, "c b a")
	expect("HEAD~", true, "c")
	if _, err := readHistory(t.Context(), root, "nowhere"); err == nil {
		t.Error("a base that does not exist was taken")
	}
}
