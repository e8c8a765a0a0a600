package main

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
)

type attributes = map[string]*tfjson.SchemaAttribute

func widget(size *tfjson.SchemaAttribute, more attributes) *tfjson.SchemaBlock {
	top := attributes{"name": {AttributeType: cty.String, Required: true}}
	maps.Copy(top, more)
	return &tfjson.SchemaBlock{Attributes: top, NestedBlocks: map[string]*tfjson.SchemaBlockType{
		"disk": {NestingMode: tfjson.SchemaNestingModeList, Block: &tfjson.SchemaBlock{Attributes: attributes{"size": size}}},
	}}
}

func TestParityCountsNestedFlagsButNotDeprecated(t *testing.T) {
	official := widget(&tfjson.SchemaAttribute{AttributeType: cty.Number, Optional: true}, attributes{
		"colour": {AttributeType: cty.String, Optional: true},
		"old":    {AttributeType: cty.String, Optional: true, Deprecated: true},
	})
	own := widget(&tfjson.SchemaAttribute{AttributeType: cty.Number, Optional: true, Sensitive: true}, nil)
	got := compareEntries("widget", entriesOf(official), entriesOf(own))
	want := parity{
		name: "widget", same: 2, total: 4, missing: []string{"colour"}, deprecated: []string{"old"},
		different: []string{"`disk.size` is sensitive optional number (official: optional number)"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEachEditChangesOneThing(t *testing.T) {
	block := widget(&tfjson.SchemaAttribute{AttributeType: cty.Number, Optional: true}, attributes{"arn": {AttributeType: cty.String, Computed: true}})
	current := map[string]any{"name": "us-east-9", "arn": "a", "disk": []any{map[string]any{"size": 1.0}}}
	before := values{}
	before.add("", current)
	edits := editsOf(block, block, current)
	want := map[string]string{"name": "name", "disk": "disk.0.size", "disk.size": "disk.0.size"}
	if len(edits) != len(want) {
		t.Fatalf("edits of %v", slices.Collect(maps.Keys(edits)))
	}
	for key, path := range want {
		after := values{}
		after.add("", edits[key](current))
		if got := differing(before, after); !slices.Equal(got, []string{path}) {
			t.Errorf("the edit of %s changes %v", key, got)
		}
	}
}

func TestEverySampleSwitchesByOneLine(t *testing.T) {
	root, err := tfcli.Root()
	if err != nil {
		t.Fatal(err)
	}
	subjects, err := discover(root)
	if err != nil || len(subjects) == 0 {
		t.Fatalf("%d subjects: %v", len(subjects), err)
	}
	for _, s := range samplesOf(subjects) {
		text, err := s.config(steady, scenario.Account{})
		if err != nil {
			t.Fatal(err)
		}
		words := strings.Join(strings.Fields(string(text)), " ")
		blocks := strings.Count(string(text), "\nresource ") + strings.Count(string(text), "\ndata ")
		if lines := strings.Count(words, "provider = steady"); lines != blocks || !strings.Contains(words, `"`+example.Subject+`"`) {
			t.Errorf("%s switches %d of %d blocks:\n%s", s.module, lines, blocks, text)
		}
	}
}
