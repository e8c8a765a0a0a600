package main

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"terraform.local/steady/generator/bind"
	"terraform.local/steady/generator/draft"
	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/spec"
)

// enterDraftingWorkspace has the traits that drafts use, and no spec.
func enterDraftingWorkspace(t *testing.T) {
	dir := enterWorkspace(t, testdata("base"), testdata("traits"))
	for _, hooks := range []string{"resources/aws/traits/tags.go", "resources/google/traits/labels.go"} {
		writeFile(t, filepath.Join(dir, hooks), readFile(t, filepath.Join(repository, hooks)))
	}
}

// TestDrafts also shows that a draft lacks nothing but its docs and, where it asks, the answer about lost replies.
// Two cannot be listed without a parent, which the generator then asks about.
func TestDrafts(t *testing.T) {
	for name, args := range map[string]string{
		"aws_settings_map":  "aws/sns CreateTopic",
		"aws_put":           "aws/ssm PutParameter",
		"aws_listed":        "aws/cloudwatchlogs CreateLogGroup",
		"aws_global":        "aws/iam CreateGroup",
		"aws_two_keys":      "aws/lambda CreateAlias",
		"google_id_option":  "google/secretmanager/v1 Projects.Secrets.Create",
		"google_chosen_id":  "google/secretmanager/v1 Projects.Secrets.AddVersion",
		"google_operation":  "google/cloudfunctions/v1 Projects.Locations.Functions.Create",
		"google_short_name": "google/storage/v1 Notifications.Insert",
		"ibm_union":         "ibm/secretsmanagerv2 CreateSecret --type ibm_sm_arbitrary_secret",
		"ibm_patch":         "ibm/secretsmanagerv2 CreateSecretGroup",
	} {
		t.Run(name, func(t *testing.T) {
			enterDraftingWorkspace(t)
			path, example := drafted(t, args)
			golden(t, testdata("drafts", name+".txt"), "# "+filepath.ToSlash(path)+"\n"+readFile(t, path)+"\n# "+filepath.ToSlash(example)+"\n"+readFile(t, example))
			must(t, editor(t, "spec.schema.json")(readFile(t, path)))
			if name == "google_chosen_id" || name == "ibm_union" {
				wantError(t, finish(t, path), "write sweep: none", "mistakes: 1")
				writeFile(t, path, readFile(t, path)+"sweep: none\n")
			}
			must(t, finish(t, path))
		})
	}
}

func drafted(t *testing.T, args string) (path, example string) {
	t.Helper()
	printed := strings.Fields(mustRun(t, append([]string{"new"}, strings.Fields(args)...)...))
	return printed[1], printed[3]
}

// finish does what a draft leaves to a person, and returns what is still wrong with it.
func finish(t *testing.T, path string) error {
	t.Helper()
	answers := strings.NewReplacer(`: ""`, ": Words.", "# "+draft.Todo+"say what to do when its reply is lost", "lost: resend #")
	writeFile(t, path, answers.Replace(readFile(t, path)))
	var problems spec.Problems
	specs, err := spec.Load(specDir, &problems)
	must(t, err)
	project, err := bind.Bind(specs, &problems)
	if err := errors.Join(err, problems.Err()); err != nil {
		return err
	}
	files, err := compile(t, project.SDKs, specs, &problems)
	must(t, err)
	return verify(t, files, strings.TrimSuffix(path, ".yaml")+golang.Suffix)
}

func TestDraftLeavesToTraitsWhatTheySay(t *testing.T) {
	enterWorkspace(t)
	copyTree(t, filepath.Join(repository, specDir, "ibm"), filepath.Join(specDir, "ibm"))
	path, example := drafted(t, "ibm/secretsmanagerv2 CreateSecret --kind UsernamePasswordSecret")
	source := readFile(t, path)
	for text, wanted := range map[string]bool{
		"resource: ibm_sm_username_password_secret": true, "use: [secrets_manager, secret]": true, "  username:": true,
		"\nid:": false, "\n  description:": false, "\ndelete:": false,
	} {
		if strings.Contains(source, text) != wanted {
			t.Errorf("has %q: %v, want %v, in\n%s", text, !wanted, wanted, source)
		}
	}
	if !strings.Contains(readFile(t, example), "instance_id") {
		t.Error("the example lacks the argument that a trait requires")
	}
	must(t, finish(t, path))
}

func TestNewRefuses(t *testing.T) {
	enterDraftingWorkspace(t)
	copyTree(t, testdata("project"), ".")
	writeFile(t, "resources/aws/sqs/queue.yaml", "half: [written")
	before := tree(t, ".")
	for args, want := range map[string]string{
		"aws/sqs":                           "new takes an SDK and its create call",
		"sqs CreateQueue":                   "an sdk is written like aws/lambda",
		"aws/sqs CreateQeue":                `did you mean "CreateQueue"?`,
		"aws/sqs SendMessage":               "found no call that reads",
		"aws/sqs CreateQueue":               "queue.yaml is already there",
		"aws/sqs CreateQueue --type ../x":   "is no type name",
		"aws/lambda CreateAlias":            "aws_lambda_alias is already defined",
		"ibm/secretsmanagerv2 CreateSecret": "choose one with --kind:\n  ArbitrarySecret",
	} {
		_, err := run(append([]string{"new"}, strings.Fields(args)...)...)
		wantError(t, err, want)
	}
	if printed := mustRun(t, "new", "aws/sqs", "CreateQueue", "--dry-run"); !strings.Contains(printed, "resource: aws_sqs_queue") {
		t.Errorf("printed no draft: %s", printed)
	}
	for path, content := range tree(t, ".") {
		if before[path] != content {
			t.Errorf("%s was written", path)
		}
	}
}
