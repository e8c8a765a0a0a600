package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// values is a JSON document's leaves by dotted path. Null, "" and empty collections are the same as nothing.
type values map[string]string

func valuesOf(document any) values {
	v := values{}
	v.add("", document)
	return v
}

func (v values) add(path string, value any) {
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for key, item := range value {
			v.add(join(path, key), item)
		}
	case []any:
		for i, item := range value {
			v.add(join(path, strconv.Itoa(i)), item)
		}
	default:
		if text := textOf(value); text != "" {
			v[path] = text
		}
	}
}

func join(path, key string) string { return strings.TrimPrefix(path+"."+key, ".") }

func differing(a, b values) []string {
	both := maps.Clone(a)
	maps.Copy(both, b)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(path string) bool { return a[path] == b[path] })
}

// attributes flattens what the official schema has of a subject. SDKv2 cannot tell false or 0 from nothing.
func (s *side) attributes(of sample, document any) values {
	v, official := valuesOf(s.mask.document("", document, of.ordered)), entriesOf(of.official.Block)
	maps.DeleteFunc(v, func(path, text string) bool {
		name, _, _ := strings.Cut(path, ".")
		e, present := official[name]
		return !present || e.deprecated || isZero(text) || of.leavesOut(itemIndex.ReplaceAllString(path, ""))
	})
	return v
}

var itemIndex = regexp.MustCompile(`\.\d+\b`)

func (s *side) identity(of sample) values {
	return valuesOf(s.mask.document("", s.state.subjectOf(of).Identity, nil))
}

// planned returns the values that the first plan knew.
func (s *side) planned(of sample) values {
	i := slices.IndexFunc(s.plan.ResourceChanges, func(c *tfjson.ResourceChange) bool { return c.Address == of.address() })
	if i < 0 {
		return values{}
	}
	return s.attributes(of, s.plan.ResourceChanges[i].Change.After)
}

func (t *trial) compareSides(official, own *side) {
	for _, s := range t.samples {
		want, got := official.state.subjectOf(s), own.state.subjectOf(s)
		if want.Attributes == nil {
			t.report.fail(inState, s.module, "the example has no "+s.address())
		}
		if t.cli.Name == "terraform" && s.official.identity != nil && want.Identity == nil {
			t.report.fail(inIdentity, s.module, "the official provider stored none, so the switch did not meet one")
		}
		t.compare(inState, s.String(), s.module, official.attributes(s, want.Attributes), own.attributes(s, got.Attributes))
		t.compare(inIdentity, s.String(), s.module, official.identity(s), own.identity(s))
		if t.thorough {
			t.compareDefaults(s, official, own)
		}
	}
	objects := maps.Clone(official.objects)
	maps.Copy(objects, own.objects)
	for key := range objects {
		of, where := t.cloud, t.cloud
		if owner, found := t.sampleNamed(key.owner); found {
			of, where = owner.String(), owner.module
		}
		for _, detail := range objectDifferences(key, official.objects[key], own.objects[key]) {
			t.report.judge(inCloud, of, where+" "+key.id, detail)
		}
	}
	t.report.progress(fmt.Sprintf("%s: compare %d examples and %d objects", t, len(t.samples), len(objects)))
}

// compareDefaults lets Steady know a value sooner than the official provider, whose state then has to agree.
func (t *trial) compareDefaults(s sample, official, own *side) {
	want, got := official.planned(s), own.planned(s)
	applied := official.attributes(s, official.state.subjectOf(s).Attributes)
	maps.DeleteFunc(got, func(path, text string) bool { return want[path] == "" && applied[path] == text })
	t.compare(inPlan, s.String(), s.module, want, got)
}

// objectDifferences says no more of an object that one side lacks.
func objectDifferences(key objectKey, official, own values) (details []string) {
	if official == nil || own == nil {
		official, own = values{"exists": official["exists"]}, values{"exists": own["exists"]}
	}
	for _, path := range differing(official, own) {
		details = append(details, fmt.Sprintf("%s %s: official %q, Steady %q", key.kind, path, official[path], own[path]))
	}
	return details
}

// compare reports each difference between the official values and Steady's.
func (t *trial) compare(check, of, where string, official, own values) {
	for _, path := range differing(official, own) {
		t.report.judge(check, of, where, fmt.Sprintf("%s: official %q, Steady %q", path, official[path], own[path]))
	}
}
