package main

import (
	"maps"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const aliasCode = "resources/aws/lambda/alias_gen.go"

// enterProject moves to a workspace with one resource, generated.
func enterProject(t *testing.T) {
	t.Helper()
	enterWorkspace(t, testdata("base"), testdata("project"))
	mustRun(t, "generate")
}

func TestEveryCommandHasHelpWithExamples(t *testing.T) {
	for _, command := range rootCommand().Commands() {
		if help := mustRun(t, command.Name(), "--help"); !strings.Contains(help, "Examples:\n  go run ./generator "+command.Name()) {
			t.Errorf("no example in:\n%s", help)
		}
	}
}

func TestFailedRunChangesNoFile(t *testing.T) {
	enterProject(t)
	edit(t, aliasSpec, "Name of the alias.", "Its name.")
	writeFile(t, "resources/aws/lambda/broken.yaml", "resource: aws_broken\n")
	before := tree(t, ".")
	_, err := run("generate")
	wantError(t, err, "broken.yaml:1:1: ")
	if diff := cmp.Diff(before, tree(t, ".")); diff != "" {
		t.Error(diff)
	}
}

func TestFailedWriteChangesNoFile(t *testing.T) {
	enterProject(t)
	edit(t, aliasSpec, "Name of the alias.", "Its name.")
	must(t, os.Remove("resources/spec.schema.json")) // the last to be written
	writeFile(t, "resources/spec.schema.json.partial/obstacle", "")
	before := tree(t, ".")
	_, err := run("generate")
	wantError(t, err, "spec.schema.json")
	if diff := cmp.Diff(before, tree(t, ".")); diff != "" {
		t.Error(diff)
	}
}

func TestRemovedSpecTakesItsOutput(t *testing.T) {
	enterProject(t)
	writeFile(t, "resources/aws/lambda/by_hand.go", "package lambda\n")
	must(t, os.Remove(aliasSpec))
	must(t, os.RemoveAll("examples"))
	_, err := run("check")
	wantError(t, err, "stale", "alias_gen.go")
	mustRun(t, "generate")
	left := tree(t, ".")
	if left["resources/aws/lambda/by_hand.go"] == "" {
		t.Error("a hand-written file went too")
	}
	maps.DeleteFunc(left, func(path, _ string) bool {
		return strings.HasPrefix(path, "provider") || strings.HasSuffix(path, "spec-language.md")
	})
	for path, content := range left {
		if strings.Contains(content, "aws_lambda_alias") || strings.Contains(content, "lambda.Alias") {
			t.Errorf("%s still has the resource", path)
		}
	}
}

func TestGenerateMendsBrokenOutputFromAnyFolder(t *testing.T) {
	enterProject(t)
	want := readFile(t, aliasCode)
	writeFile(t, aliasCode, "<<<<<<< a conflict\n")
	_, err := run("check")
	wantError(t, err, "stale, so run make generate", "alias_gen.go")
	t.Chdir("resources/aws")
	if printed := mustRun(t, "generate"); !strings.HasPrefix(printed, "1 of ") || readFile(t, aliasCode) != want {
		t.Errorf("not mended, or more was written: %s", printed)
	}
	mustRun(t, "check")
}

func TestGenerateNamesWhatNoExampleSets(t *testing.T) {
	enterWorkspace(t, testdata("base"), testdata("project"))
	const note = "aws_lambda_alias: no example sets description\n"
	if printed := mustRun(t, "generate"); !strings.HasSuffix(printed, note) {
		t.Errorf("printed %s", printed)
	}
	edit(t, "examples/resources/aws_lambda_alias/minimal.tf", "{\n", "{\n  description = \"Live.\"\n")
	if printed := mustRun(t, "generate"); strings.Contains(printed, "no example") {
		t.Errorf("printed %s", printed)
	}
}

func TestUnknownSDKSaysWhatToGet(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	enterWorkspace(t, testdata("base"), testdata("project"))
	edit(t, aliasSpec, "aws/lambda\n", "aws/lamda\n")
	_, err := run("generate")
	wantError(t, err, "alias.yaml:3:6: ", "go get github.com/aws/aws-sdk-go-v2/service/lamda", "mistakes: 1")
}

func TestCheckAgainstARevision(t *testing.T) {
	enterProject(t)
	for _, args := range [][]string{{"init"}, {"add", specDir}, {"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", "commit", "-m", "Release"}} {
		if printed, err := exec.Command("git", args...).CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, printed)
		}
	}
	edit(t, aliasSpec, "outputs:\n", "outputs:\n  revision_id: A new attribute breaks nobody.\n")
	mustRun(t, "generate")
	mustRun(t, "check", "--against", "HEAD")

	edit(t, aliasSpec, "description: What it is for.", "description: {is: required, doc: What it is for.}")
	edit(t, aliasSpec, "fields:", "force_new: description\nfields:")
	mustRun(t, "generate")
	mustRun(t, "check")
	_, err := run("check", "--against", "HEAD")
	wantError(t, err, "would break users of HEAD", "aws_lambda_alias.description is now required", "aws_lambda_alias.description now replaces")
	_, err = run("check", "--against", "v9")
	wantError(t, err, `revision "v9"`)
}
