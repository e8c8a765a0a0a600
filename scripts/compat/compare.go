package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"terraform.local/steady/sandbox/sim"
)

// values is a JSON document's leaves by dotted path. Null, "" and empty collections are the same as nothing.
type values map[string]string

func (v values) add(path string, value any) {
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for key, item := range value {
			v.add(join(path, key), item)
		}
	case []any:
		if unordered.MatchString(path) {
			value = slices.SortedFunc(slices.Values(value), func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		}
		for i, item := range value {
			v.add(join(path, strconv.Itoa(i)), item)
		}
	default:
		text := fmt.Sprint(value)
		var policy map[string]any
		if strings.HasSuffix(path, "policy") && json.Unmarshal([]byte(text), &policy) == nil {
			v.add(path, policy) // the order of keys means nothing
		} else if text != "" {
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

// mask hides what two runs of one provider would not have in common either.
func (s *side) mask(text string) string {
	return generated.ReplaceAllString(strings.ReplaceAll(text, s.tenant.AWSAccount(), "ACCOUNT"), "*")
}

func (s *side) masked(v values) values {
	for path, text := range v {
		if v[path] = s.mask(text); generatedFields[s.cloud].MatchString(path) {
			v[path] = "*"
		}
	}
	return v
}

// attributes flattens what the official schema has of a subject. SDKv2 cannot tell false or 0 from nothing.
func (s *side) attributes(of sample, document any) values {
	v, official := values{}, entriesOf(of.official.Block)
	v.add("", document)
	maps.DeleteFunc(v, func(path, text string) bool {
		name, _, _ := strings.Cut(path, ".")
		e, present := official[name]
		return !present || e.deprecated || text == "false" || text == "0"
	})
	return s.masked(v)
}

func (s *side) identity(of sample) values {
	v := values{}
	v.add("", s.state.subjectOf(of).Identity)
	return s.masked(v)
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
	want, got := t.objectsOf(official), t.objectsOf(own)
	for key := range got {
		if want[key] == nil {
			want[key] = values{}
		}
	}
	for key := range want {
		t.compare(inCloud, key.kind, key.owner+" "+key.kind+" "+key.id, want[key], got[key])
	}
	t.report.progress(fmt.Sprintf("%s: compare %d examples and %d objects", t, len(t.samples), len(want)))
}

// compareDefaults lets Steady know a value sooner than the official provider, whose state then has to agree.
func (t *trial) compareDefaults(s sample, official, own *side) {
	want, got := official.planned(s), own.planned(s)
	applied := official.attributes(s, official.state.subjectOf(s).Attributes)
	maps.DeleteFunc(got, func(path, text string) bool { return want[path] == "" && applied[path] == text })
	t.compare(inPlan, s.String(), s.module, want, got)
}

type objectKey struct{ owner, kind, id string }

func (t *trial) objectsOf(s *side) map[objectKey]values {
	objects := map[objectKey]values{}
	for _, object := range s.objects {
		owner, _ := t.ownerOf(object)
		objects[objectKey{owner.module, object.Kind, s.mask(object.ID)}] = s.valuesOf(object)
	}
	return objects
}

func (s *side) valuesOf(object sim.Object) values {
	v := values{"exists": "true"}
	v.add("", object.Data)
	maps.DeleteFunc(v, func(path, text string) bool {
		return (text == "false" || text == "0") && offByDefault.MatchString(path)
	})
	return s.masked(v)
}

// compare reports each difference between the official values and Steady's, of a type or a kind of object.
func (t *trial) compare(check, of, where string, official, own values) {
	for _, path := range differing(official, own) {
		t.report.judge(check, of, where, fmt.Sprintf("%s: official %q, Steady %q", path, official[path], own[path]))
	}
}
