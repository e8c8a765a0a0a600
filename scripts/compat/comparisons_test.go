package main

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox/sim"
)

var one, two = nameFor("one"), nameFor("two")

func TestTheGateGrantsACallForOneVariant(t *testing.T) {
	get, put := sim.Call{Call: "Get", Target: one, Access: sim.Get}, sim.Call{Call: "Put", Target: one, Access: sim.Write}
	g := newGate(limits{permissions: true, outage: true}, []sim.Call{get, put})
	for i, c := range []struct {
		call sim.Call
		want int
	}{
		{get, 0},
		{sim.Call{Call: "List", Target: one, Access: sim.List}, http.StatusForbidden},
		{sim.Call{Call: "Get", Target: two, Access: sim.Get}, http.StatusForbidden},
		{sim.Call{Call: "Get", Target: one + ":1", Access: sim.Get}, http.StatusForbidden},
		{sim.Call{Call: "Get", Target: one, Access: sim.Get, Query: url.Values{"Qualifier": {"1"}}}, http.StatusForbidden},
		{put, http.StatusServiceUnavailable},
		{put, 0},
	} {
		got := 0
		if e := g.decide(c.call); e != nil {
			got = e.Status
		}
		if got != c.want {
			t.Errorf("call %d, %s: got %d, want %d", i, c.call, got, c.want)
		}
	}
}

func TestARetryLoopIsLetThroughAndReported(t *testing.T) {
	g, call := newGate(limits{permissions: true}, nil), sim.Call{Service: "iam", Call: "GetRole", Target: one}
	for range mostRefusals {
		if g.decide(call) == nil || g.refused(one, mostRefusals) != "" {
			t.Fatal("gave way too soon")
		}
	}
	if g.decide(call) != nil || g.refused(one, mostRefusals) != "iam GetRole" {
		t.Error("the loop goes on, or is not reported")
	}
}

func TestExcessInMasksAndHeaders(t *testing.T) {
	official := []sim.Call{
		{Service: "s", Call: "Patch", Target: one, Mask: []string{"service_config", "build"}},
		{Service: "s", Call: "Patch", Target: two, Mask: []string{"labels"}, Headers: []string{"If-Match"}},
	}
	own := []sim.Call{
		{Service: "s", Call: "Patch", Target: one, Mask: []string{"serviceConfig.timeout", "buildConfig", "labels"}, Headers: []string{"User-Agent", "If-Match"}},
		{Service: "s", Call: "Get", Target: one, Headers: []string{"If-Match", "X-Goog-User-Project"}},
	}
	var got []string
	for _, e := range excessOf(official, own) {
		detail, _, _ := strings.Cut(e.detail, ";")
		got = append(got, detail)
	}
	want := []string{"s Patch names buildConfig", "s Patch names labels", "s Patch sends If-Match", "s Get sends X-Goog-User-Project"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyWhatTheOfficialProviderLeavesCountsAsOverwritten(t *testing.T) {
	function, version := objectKey{one, "function", "f"}, objectKey{one, "version", "1"}
	before := snapshot{function: {"code": "theirs", "memory": "512"}, version: {"exists": "true"}}
	official := transition{before: before, after: snapshot{function: {"code": "theirs", "memory": "128"}, version: {"exists": "true"}}}
	own := transition{before: before, after: snapshot{function: {"code": "ours", "memory": "128"}}}
	want := []string{
		`function code: official leaves "theirs", Steady makes it "ours"`,
		`version exists: official leaves "true", Steady makes it ""`,
	}
	if got := distinct(overwritten(&variant{name: one}, official, own)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestADelayIsARefusalThatOnlyTimeEnded(t *testing.T) {
	call := func(name string, access sim.Access, status int) sim.Call {
		return sim.Call{Call: name, Target: one, Access: access, Status: status}
	}
	look := []sim.Call{call("Get", sim.Get, http.StatusNotFound), call("Create", sim.Write, http.StatusOK), call("Get", sim.Get, http.StatusOK)}
	retry := []sim.Call{call("Create", sim.Write, http.StatusBadRequest), call("Create", sim.Write, http.StatusOK)}
	if delayedCalls(look) != 0 || delayedCalls(retry) != 1 {
		t.Errorf("a look before a create counts %d, and a retry %d", delayedCalls(look), delayedCalls(retry))
	}
}

func widgetVariant(t *testing.T, full, changed string) *variant {
	t.Helper()
	wrap := func(body string) string { return "resource \"widget\" \"this\" {\n" + body + "\n}\n" }
	s := &subject{
		typeName: "widget", official: schema{Schema: &tfjson.Schema{Block: widget(nil, nil)}},
		examples: &example.Set{Type: "widget", Configs: map[string]string{
			example.Minimal: wrap("name = var.name"), example.Full: wrap(full), example.Changed: wrap(changed),
		}},
	}
	variants, err := variantsOf(samplesOf([]*subject{s}))
	if err != nil {
		t.Fatal(err)
	}
	return variants[len(variants)-1]
}

func TestEachArgumentChangesAloneButSwapsStayTogether(t *testing.T) {
	v := widgetVariant(t, "name = var.name\nttl = 1\ndisk {\nsize = 1\nkind = 1\n}", "name = var.name\nexpiry = 1\ndisk {\nsize = 2\nkind = 2\n}")
	changes := v.changes()
	if got := fmt.Sprint(changes); got != "[disk[0].kind disk[0].size expiry, ttl]" {
		t.Fatalf("changes: %s", got)
	}
	if got := v.first.with(v.next, changes[1]...).String(); got != "disk {\nkind = 1\nsize = 2\n}\nname = var.name\nttl = 1\n" {
		t.Errorf("with a new size:\n%s", got)
	}
	if got := v.first.with(v.next, slices.Concat(changes...)...); got.String() != v.next.String() {
		t.Errorf("all changes together give:\n%s", got)
	}
}

func TestEveryVariantIsAConfigurationWithANameOfItsOwn(t *testing.T) {
	root, err := tfcli.Root()
	if err != nil {
		t.Fatal(err)
	}
	subjects, err := discover(root)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range subjects {
		s.official.Schema = &tfjson.Schema{Block: &tfjson.SchemaBlock{}}
	}
	examples, err := variantsOf(samplesOf(subjects))
	if err != nil {
		t.Fatal(err)
	}
	updates, err := withSingleUpdates(examples)
	if err != nil {
		t.Fatal(err)
	}
	others, err := outsideVariants(examples)
	if err != nil {
		t.Fatal(err)
	}
	titles := map[string]string{}
	for _, v := range append(updates, others...) {
		if titles[v.name] != "" {
			t.Errorf("%s and %s share a name", titles[v.name], v.title)
		}
		titles[v.name] = v.title
		text := v.render(steady, scenario.Account{}, append(slices.Clone(v.parents), v.subjectWith(v.next))...)
		if _, diagnostics := hclsyntax.ParseConfig([]byte(text), v.title, hcl.InitialPos); diagnostics.HasErrors() {
			t.Errorf("%v\n%s", diagnostics, text)
		}
	}
	for _, title := range []string{"aws_lambda_function minimal", "aws_s3_object minimal", "google_cloudfunctions2_function full"} {
		if titles[nameFor(title+", "+otherCode+", ignored")] == "" {
			t.Errorf("nobody deploys other code to %s", title)
		}
	}
}
