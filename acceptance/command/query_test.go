package command

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/resources"
	"terraform.local/steady/sandbox/sim"
)

const queriedSecret = "correct-horse-battery"

// withSecrets is what each queried account holds besides the example stacks.
var withSecrets = map[string]string{
	"aws": `resource "aws_secretsmanager_secret" "s" { name = var.name }
	resource "aws_secretsmanager_secret_version" "v" {
	  secret_id     = aws_secretsmanager_secret.s.id
	  secret_string = "` + queriedSecret + `"
	}
	resource "aws_ssm_parameter" "p" {
	  name  = var.name
	  type  = "SecureString"
	  value = "` + queriedSecret + `"
	}
	`,
	"google": `resource "google_secret_manager_secret" "s" {
	  secret_id = var.name
	  replication {
	    auto {}
	  }
	}
	resource "google_secret_manager_secret_version" "v" {
	  secret      = google_secret_manager_secret.s.id
	  secret_data = "` + queriedSecret + `"
	}
	`,
}

func requiring(cloud, source string) string {
	return fmt.Sprintf("terraform {\nrequired_providers {\n%s = { source = %q }\n}\n}\nprovider %[1]q {}\n", cloud, source)
}

// beside returns an empty folder in the same account.
func (f *folder) beside() *folder {
	dir, err := f.cli.NewDir(f.plain.Env)
	f.Must(err)
	f.Must(dir.Init(f.ctx))
	steady := *dir
	steady.Steady = true
	return &folder{f.Case, f.t, f.ctx, f.cli, &steady, dir}
}

// listEverything has a list block for each type that needs no argument.
func listEverything(cloud string) (query string) {
	for _, r := range resources.All() {
		chain := resource.ListChain(resources.All(), r.Type)
		if r.Policy.Cloud == cloud && r.Listing != nil && !slices.ContainsFunc(chain[len(chain)-1].Listing.Arguments, func(a resource.ListArgument) bool { return a.Needed }) {
			query += fmt.Sprintf("list %q \"all\" { provider = %s }\n", r.Type, cloud)
		}
	}
	return query
}

// makeStacks applies examples. It returns how many objects of each type they made, and the types in each new Google project.
func (f *folder) makeStacks(names ...string) (made map[string]int, byProject map[string]map[string]bool) {
	stacks, err := scenario.Find(names...)
	f.Must(err)
	dirs, made, byProject := []*tfcli.Dir{f.plain}, map[string]int{}, map[string]map[string]bool{}
	for _, stack := range stacks {
		dir, err := stack.Prepare(f.ctx, f.cli, f.Tenant().Env())
		f.Must(err)
		dirs = append(dirs, dir)
	}
	for _, dir := range dirs {
		f.Apply(dir)
		held, err := dir.Resources()
		f.Must(err)
		types := map[string]bool{}
		for address, object := range held {
			if !strings.HasPrefix(address, "data.") {
				made[object.Type]++
				types[object.Type] = true
			}
			if object.Type == "google_project" {
				byProject[fmt.Sprint(object.Attributes["project_id"])] = types
			}
		}
	}
	return made, byProject
}

func TestAQueryTurnsAnAccountIntoAConfigurationThatPlansEmpty(t *testing.T) {
	t.Parallel()
	for cloud, stacks := range map[string][]string{"aws": {"aws", "http-api", "pipeline"}, "google": {"google", "cloud-run"}} {
		t.Run(cloud, func(t *testing.T) {
			account := newFolder(t, tfcli.Options{Command: "terraform"}, cloud)
			account.write("main.tf", requiring(cloud, tfcli.SourceFor(cloud))+withSecrets[cloud])
			made, byProject := account.makeStacks(stacks...)
			query, aliases := listEverything(cloud), ""
			for project, types := range byProject { // most APIs are off in a new one, so only what was made is listed
				aliases += fmt.Sprintf("provider \"google\" {\nalias = %q\nproject = %[1]q\n}\n", project)
				for typeName := range types {
					if strings.Contains(query, `"`+typeName+`"`) {
						query += fmt.Sprintf("list %q %q { provider = google.%[2]s }\n", typeName, project)
					}
				}
			}
			writes := account.writes()
			for _, source := range []string{tfcli.SourceFor(cloud), "hashicorp/" + cloud} {
				account.beside().adopt(requiring(cloud, source)+aliases, query, made)
			}
			account.expect("writes", account.writes(), writes)
		})
	}
}

func TestAQueryTurnsAnIBMAccountIntoAConfigurationThatPlansEmpty(t *testing.T) {
	config := requiring("ibm", tfcli.SourceFor("ibm"))
	account := newFolder(t, tfcli.Options{Command: "terraform"})
	account.write("main.tf", config)
	made, _ := account.makeStacks("code-engine")
	delete(made, "ibm_iam_authorization_policy") // it is in the account that has the domain
	query := listEverything("ibm")
	for i, instance := range account.Objects("resourcecontroller/instance") {
		for _, r := range resources.All() {
			if r.Listing != nil && strings.HasPrefix(r.Type, "ibm_sm_") {
				query += fmt.Sprintf("list %q \"in%d\" {\nprovider = ibm\nconfig { instance_id = %q }\n}\n", r.Type, i, instance.Data["guid"])
			}
		}
	}
	writes := account.writes()
	account.beside().adopt(config, query, made)
	account.expect("writes", account.writes(), writes)
}

// adopt generates a configuration with at least that many objects of each type that has a list, and imports it with no change.
func (f *folder) adopt(config, query string, made map[string]int) {
	f.write("main.tf", config)
	f.write("all.tfquery.hcl", query)
	printed := f.run(f.steady, "query", "-no-color", "-generate-config-out=generated.tf")
	generated := f.read("generated.tf")
	if strings.Contains(printed, "Warning: Left ") {
		f.t.Error(printed[strings.Index(printed, "Warning: Left "):])
	}
	f.expect("secrets shown", strings.Count(printed+generated, queriedSecret), 0)
	for typeName, count := range made {
		if found := strings.Count(generated, fmt.Sprintf("resource %q", typeName)); found < count && resource.ListChain(resources.All(), typeName) != nil {
			f.t.Errorf("the query found %d of %d %s", found, count, typeName)
		}
	}
	plan := f.Plan(f.steady)
	changes, err := plan.JSON(f.ctx)
	f.Must(err)
	for _, change := range changes.ResourceChanges {
		if !change.Change.Actions.NoOp() {
			f.t.Errorf("%s: %v %v", change.Address, change.Change.Actions, changed(change.Change.Before, change.Change.After))
		}
	}
	f.t.Log(plan.Summary())
	_, err = plan.Apply(f.ctx)
	f.Must(err)
	f.plansEmpty(f.steady)
}

// A query that is written for the official provider finds the same identities.
func TestAQueryAgreesWithTheOfficialProviders(t *testing.T) {
	f := newFolder(t, tfcli.Options{Command: "terraform"}, "aws")
	f.write("main.tf", requiring("aws", "hashicorp/aws")+`resource "aws_cloudwatch_log_group" "g" {
	  count = 3
	  name  = "${var.name}-${count.index}"
	}
	resource "aws_sqs_queue" "q" { name = var.name }
	resource "aws_sqs_queue" "west" {
	  name   = "${var.name}-west"
	  region = "us-west-2"
	}`)
	f.Apply(f.steady)
	f.write("some.tfquery.hcl", `list "aws_cloudwatch_log_group" "two" {
	  provider = aws
	  limit    = 2
	}
	list "aws_sqs_queue" "west" {
	  provider = aws
	  config { region = "us-west-2" }
	}`)
	identities := func(dir *tfcli.Dir) (found []string) {
		for line := range strings.Lines(f.run(dir, "query", "-no-color")) {
			if words := strings.Fields(line); len(words) > 1 && strings.HasPrefix(line, "list.") {
				found = append(found, words[0]+" "+words[1])
			}
		}
		return slices.Sorted(slices.Values(found))
	}
	if ours, theirs := identities(f.steady), identities(f.plain); len(ours) != 3 || !slices.Equal(ours, theirs) {
		t.Errorf("Steady found %q, and the official provider %q", ours, theirs)
	}
}

// The official provider has no identity for a bus, and would refuse state that held one.
func TestWhatAQueryImportsOpensWithThePlainCLI(t *testing.T) {
	account := newFolder(t, tfcli.Options{Command: "terraform"}, "aws")
	account.write("main.tf", `resource "aws_cloudwatch_event_bus" "b" { name = var.name }
	resource "aws_cloudwatch_event_rule" "r" {
	  event_bus_name = aws_cloudwatch_event_bus.b.name
	  event_pattern  = jsonencode({ source = ["orders"] })
	}`)
	account.Apply(account.steady)
	f := account.beside()
	f.adopt(requiring("aws", "hashicorp/aws"), `list "aws_cloudwatch_event_bus" "all" { provider = aws }
	list "aws_cloudwatch_event_rule" "all" { provider = aws }`, map[string]int{"aws_cloudwatch_event_bus": 1, "aws_cloudwatch_event_rule": 1})
	f.write("generated.tf", regexp.MustCompile(`(?ms)^import \{.*?^\}`).ReplaceAllString(f.read("generated.tf"), ""))
	f.plansEmpty(f.plain)
}

func TestAQuerySaysWhatItCouldNotSee(t *testing.T) {
	f := newFolder(t, tfcli.Options{Command: "terraform"})
	f.write("main.tf", requiring("google", tfcli.SourceFor("google"))+`resource "google_pubsub_topic" "t" {
	  count = 2
	  name  = "${var.name}-${count.index}"
	}`)
	f.Apply(f.plain)
	f.write("topics.tfquery.hcl", `list "google_pubsub_topic" "all" { provider = google }`)
	f.Inject(sim.Fault{Call: "Projects.Topics.Get", Kind: sim.Refuse, Status: 403, Times: 1})
	f.says(f.run(f.plain, "query", "-no-color", "-generate-config-out=generated.tf"), "Left out an object that cannot be read")
	f.expect("topics", strings.Count(f.read("generated.tf"), `resource "google_pubsub_topic"`), 1)

	f.Inject(sim.Fault{Call: "Projects.Topics.List", Kind: sim.Refuse, Status: 403})
	f.says(f.fails(f.plain.Run(f.ctx, "query", "-no-color")), "Cannot list google_pubsub_topic")
}
