package changes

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
func manyServices() (types []Type) {
	for i := range 40 {
		types = append(types, Type{Name: fmt.Sprint("aws_t", i), Service: fmt.Sprint("aws/s", i/2)})
	}
	types[2].examples = `resource "aws_t0" "parent" {}`
	return types
}

func TestTypesAreFoundWithTheirServicesAndParents(t *testing.T) {
	types, err := Types(filepath.Join("..", ".."))
	named := func(name string) Type {
		return types[slices.IndexFunc(types, func(t Type) bool { return t.Name == name })]
	}
	if err != nil {
		t.Fatal(err)
	}
	if alias, role := named("aws_lambda_alias"), named("aws_iam_role"); alias.Service != "aws/lambda" || !alias.uses(role) || role.uses(alias) {
		t.Errorf("got %+v and %+v", alias, role)
	}
}

func TestAChangeSelectsItsServicesAndABoundedSample(t *testing.T) {
	types := manyServices()
	var everySpec []string
	for _, one := range types {
		everySpec = append(everySpec, "resources/"+one.Service+"/thing.yaml")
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
		h := History{head: "head", base: c.base, paths: c.paths}
		if c.base == "" {
			h.paths, h.recent = nil, c.paths
		}
		kept := h.Affected(types, 8)
		if len(kept) != c.count || c.having != "" && !slices.ContainsFunc(kept, func(one Type) bool { return one.Name == c.having }) {
			t.Errorf("%s: got %v, want %d with %q", c.name, kept, c.count, c.having)
		}
	}
}

func TestUncommittedEditsCountInFullAndEarlierCommitsDoNot(t *testing.T) {
	types := manyServices()
	h := History{paths: []string{"resources/" + types[0].Service + "/a.yaml"}, recent: []string{"provider/command/main.go"}}
	if kept := h.Affected(types, 1); !slices.Contains(kept, types[0]) {
		t.Errorf("the edited service is not among %v", kept)
	}
	if !h.Touches("resources") || h.Touches("resource") || h.Touches("provider/command") {
		t.Error("want only resources touched")
	}
}

func TestEveryServiceGetsItsTurn(t *testing.T) {
	types := manyServices()
	seen := map[Type]bool{}
	for commit := range 50 {
		for _, s := range (History{head: fmt.Sprint(commit)}).Affected(types, 8) {
			seen[s] = true
		}
	}
	if len(seen) != len(types) {
		t.Errorf("50 commits reached %d of %d types", len(seen), len(types))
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
		if h, err := Read(t.Context(), root, given); err != nil || (h.base != "") != known || strings.Join(slices.Concat(h.paths, h.recent), " ") != paths {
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
	if _, err := Read(t.Context(), root, "nowhere"); err == nil {
		t.Error("a base that does not exist was taken")
	}
}
