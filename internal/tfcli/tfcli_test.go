package tfcli

import (
	"bytes"
	"context"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newDir returns a folder for configurations that use only the CLI's built-in terraform_data.
func newDir(t *testing.T, config string) *Dir {
	t.Helper()
	if _, err := Find(DefaultCommand()); err != nil {
		t.Skip(err)
	}
	cli, err := New(t.Context(), Options{Provider: os.Args[0]})
	must(t, err)
	t.Cleanup(func() { must(t, cli.Close()) })
	dir, err := cli.NewDir(nil)
	must(t, err)
	must(t, dir.WriteConfig(config))
	must(t, dir.Init(t.Context()))
	return dir
}

func TestPlanApplyDestroy(t *testing.T) {
	ctx := t.Context()
	dir := newDir(t, `
variable "text" {}
resource "terraform_data" "a" {
  for_each = toset(["x"])
  input    = var.text
}
output "text" { value = var.text }`)
	must(t, dir.WriteVariables(map[string]any{"text": "first"}))
	if err := dir.CheckEmptyPlan(ctx); err == nil || !strings.Contains(err.Error(), `"first"`) {
		t.Fatalf("want the diff, got %v", err)
	}

	plan, err := dir.Plan(ctx)
	must(t, err)
	result, err := plan.Apply(ctx)
	must(t, err)
	if !strings.Contains(result.Summary(), "1 added") {
		t.Errorf("summary = %q", result.Summary())
	}
	must(t, dir.CheckEmptyPlan(ctx))
	resources, err := dir.Resources()
	must(t, err)
	outputs, err := dir.Outputs()
	must(t, err)
	if resources[`terraform_data.a["x"]`].Attributes["id"] == nil || outputs["text"] != "first" {
		t.Errorf("resources = %v, outputs = %v", resources, outputs)
	}

	_, err = dir.Destroy(ctx)
	must(t, err)
	if resources, err = dir.Resources(); err != nil || len(resources) != 0 {
		t.Errorf("after destroy: %v, %v", resources, err)
	}
}

func TestErrorCarriesDiagnostics(t *testing.T) {
	dir := newDir(t, `resource "terraform_data" "a" { colour = 1 }`)
	plan, err := dir.Plan(t.Context())
	if err == nil || !strings.Contains(err.Error(), "colour") || len(plan.Errors()) != 1 || plan.Empty {
		t.Fatalf("got %v, %+v", err, plan.Errors())
	}
}

func TestInterruptSavesState(t *testing.T) {
	dir := newDir(t, `
resource "terraform_data" "a" {
  provisioner "local-exec" { command = "echo started; exec sleep 600" }
}`)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	dir.OnEvent = func(event Event) {
		if strings.HasSuffix(event.Message, ": started") {
			interrupt()
		}
	}
	if _, err := dir.Apply(ctx); err == nil {
		t.Fatal("an interrupted apply succeeded")
	}
	resources, err := dir.Resources()
	must(t, err)
	if !resources["terraform_data.a"].Tainted {
		t.Errorf("resources = %+v", resources)
	}
}

func TestShellCredentialsStayOut(t *testing.T) {
	t.Setenv("AWS_PROFILE", "production")
	t.Setenv("https_proxy", "production")
	dir := &Dir{cli: &CLI{}, Env: []string{"AWS_REGION=us-east-1"}}
	env := strings.Join(dir.environment(), "\n")
	if strings.Contains(env, "_PROFILE=production") || strings.Contains(env, "proxy=production") || !strings.Contains(env, "AWS_REGION=us-east-1") {
		t.Error("the shell's variables must be left out, and the folder's kept")
	}
}

func TestZipIgnoresTimes(t *testing.T) {
	first, err := Zip(fstest.MapFS{"a/b.py": {Data: []byte("x")}})
	must(t, err)
	second, err := Zip(fstest.MapFS{"a/b.py": {Data: []byte("x"), ModTime: time.Now()}})
	must(t, err)
	if !bytes.Equal(first, second) {
		t.Error("the same files gave different archives")
	}
}
