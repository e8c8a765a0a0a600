package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terraform.local/steady/generator/draft"
	"terraform.local/steady/generator/official"
)

// enterDraftingWorkspace has the repository's traits, no spec, and official providers that have no types.
func enterDraftingWorkspace(t *testing.T) {
	enterWorkspace(t, testdata("base"))
	for cloud, version := range official.Versions {
		copyTree(t, filepath.Join(repository, specDir, cloud, "traits"), filepath.Join(specDir, cloud, "traits"))
		writeFile(t, ".tools/schemas/"+cloud+"-"+version+".json", fmt.Sprintf(`{"provider_schemas": {"registry.terraform.io/hashicorp/%s": {}}}`, cloud))
	}
}

// useOfficialProviders shares the repository's binaries and cached schemas.
func useOfficialProviders(t *testing.T) {
	tools := filepath.Join(repository, ".tools")
	must(t, os.MkdirAll(tools, 0o755))
	must(t, os.RemoveAll(".tools"))
	must(t, os.Symlink(tools, ".tools"))
	for cloud := range official.Versions {
		if _, err := official.Binary(cloud); err != nil {
			t.Skip(err)
		}
	}
}

// drafted runs new, and returns the spec's path and the text of the spec and the examples.
func drafted(t *testing.T, args string) (path, text string) {
	t.Helper()
	for line := range strings.Lines(mustRun(t, append([]string{"new"}, strings.Fields(args)...)...)) {
		if file, found := strings.CutPrefix(strings.TrimSpace(line), "wrote "); found && filepath.Ext(file) != ".json" {
			path, text = file, "# "+filepath.ToSlash(file)+"\n"+readFile(t, file)+"\n"+text
		}
	}
	return path, text
}

// finish writes a draft's docs, makes the given edits, and has the generator take it.
func finish(t *testing.T, path string, edits ...string) {
	t.Helper()
	must(t, editor(t, "spec.schema.json")(readFile(t, path)))
	for pair := range slices.Chunk(edits, 2) {
		edit(t, path, pair[0], pair[1])
	}
	writeFile(t, path, strings.ReplaceAll(readFile(t, path), `: ""`, ": Words."))
	mustRun(t, "generate")
}

// A draft lacks nothing but its docs and what its TODOs ask for.
func TestDrafts(t *testing.T) {
	lostReply := []string{"# " + draft.Todo + "say what to do when its reply is lost", "idempotent: true #"}
	unlisted := slices.Concat(lostReply, []string{"\ndelete:", "\nlist: none\ndelete:"})
	for name, test := range map[string]struct {
		args  string
		edits []string
	}{
		"aws_put":           {args: "aws/ssm PutParameter"},
		"aws_listed":        {args: "aws/cloudwatchlogs CreateLogStream"},
		"aws_two_keys":      {args: "aws/lambda CreateAlias"},
		"google_id_option":  {args: "google/secretmanager/v1 Projects.Secrets.Create"},
		"google_chosen_id":  {"google/secretmanager/v1 Projects.Secrets.AddVersion", unlisted},
		"google_operation":  {args: "google/cloudfunctions/v1 Projects.Locations.Functions.Create"},
		"google_short_name": {"google/storage/v1 Notifications.Insert", lostReply},
		"ibm_union":         {"ibm/secretsmanagerv2 CreateSecret --type ibm_sm_arbitrary_secret", unlisted},
		"ibm_patch":         {args: "ibm/secretsmanagerv2 CreateSecretGroup"},
	} {
		t.Run(name, func(t *testing.T) {
			enterDraftingWorkspace(t)
			path, text := drafted(t, test.args)
			golden(t, testdata("drafts", name+".txt"), text)
			finish(t, path, test.edits...)
		})
	}
}

func TestOfficialDrafts(t *testing.T) {
	for name, edits := range map[string][]string{
		"aws_cloudwatch_log_stream":  nil,
		"aws_apigatewayv2_api":       {`  arn: ""`, "  arn: {value: 'arn:${id}'}", `execution_arn: ""`, "execution_arn: {value: 'arn:${id}'}"},
		"google_cloud_scheduler_job": nil,
		"google_pubsub_schema":       nil,
	} {
		t.Run(name, func(t *testing.T) {
			enterDraftingWorkspace(t)
			useOfficialProviders(t)
			path, text := drafted(t, name)
			golden(t, testdata("drafts", name+".txt"), text)
			finish(t, path, edits...)
		})
	}
}

func TestDraftsAvoidKnownMistakes(t *testing.T) {
	const job, table = "google/cloudscheduler/v1 Projects.Locations.Jobs.Create", "aws/dynamodb CreateTable"
	for name, test := range map[string]struct{ args, has, lacks string }{
		"headers are a field":          {args: job, has: "headers:"},
		"IBM's call headers are not":   {"ibm/secretsmanagerv2 CreateSecretGroup", "description:", "headers"},
		"base64 is sent as it is":      {job, "body:", "as: base64"},
		"indexes change in place":      {table, "may change it through GlobalSecondaryIndexUpdates", "global_secondary_indexes,"},
		"a put is guarded":             {args: "aws/s3 PutBucketPolicy", has: "is: upsert"},
		"so is a create that returns":  {args: "aws/sqs CreateQueue", has: "is: upsert"},
		"one that refuses is not":      {"aws/lambda CreateAlias", "create: CreateAlias", "upsert"},
		"a service keeps its version":  {args: "aws/apigatewayv2 CreateApi", has: "resource: aws_apigatewayv2_api"},
		"and so does its folder":       {args: "aws/apigatewayv2 CreateApi", has: filepath.FromSlash("aws/apigatewayv2/api.yaml")},
		"a secret's value is unlogged": {args: "aws/ssm PutParameter", has: "is: [required, sensitive]"},
	} {
		t.Run(name, func(t *testing.T) {
			enterDraftingWorkspace(t)
			text := mustRun(t, append([]string{"new", "--dry-run"}, strings.Fields(test.args)...)...)
			if !strings.Contains(text, test.has) || test.lacks != "" && strings.Contains(text, test.lacks) {
				t.Errorf("want %q and no %q in\n%s", test.has, test.lacks, text)
			}
		})
	}
}

func TestDraftLeavesToTheServiceWhatItSays(t *testing.T) {
	enterDraftingWorkspace(t)
	writeFile(t, "resources/aws/functions/service.yaml", "sdk: aws/lambda\nfields:\n  description: Words.\n")
	path, _ := drafted(t, "aws/lambda CreateAlias")
	if source := readFile(t, path); filepath.Base(filepath.Dir(path)) != "functions" || strings.Contains(source, "sdk:") || strings.Contains(source, "description") {
		t.Errorf("%s:\n%s", path, source)
	}
	finish(t, path)
}

func TestNewRefuses(t *testing.T) {
	enterDraftingWorkspace(t)
	writeFile(t, "resources/aws/lambda/alias.yaml", "resource: aws_lambda_alias")
	writeFile(t, "resources/aws/sqs/queue.yaml", "half: [written")
	before := tree(t, ".")
	for args, want := range map[string]string{
		"aws/sqs":                           "new takes an official AWS or Google type",
		"ibm_cos_bucket":                    "new takes an official AWS or Google type",
		"aws_no_such_thing":                 "hashicorp/aws has no aws_no_such_thing",
		"aws_../x":                          "is no type name",
		"aws_lambda_alias":                  "aws_lambda_alias is already defined",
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
	if !maps.Equal(before, tree(t, ".")) {
		t.Error("a file was written")
	}
}
