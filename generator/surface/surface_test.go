package surface

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const released = `package p

func Queue() *resource.Resource {
	return &resource.Resource{Type: "aws_queue", Aliases: []string{"aws_old"}, SchemaVersion: 2, Schema: queueSchema}
}

func QueueData() *resource.Resource {
	return &resource.Resource{Type: "aws_queue", DataSource: true, Schema: queueDataSchema}
}

func queueSchema() value.Schema {
	return value.Schema{
		"name": {Type: schema.TypeString, Required: true, ForceNew: true},
		"size": {Type: schema.TypeInt, Optional: true, Default: 5},
		"tier": {Type: schema.TypeString, Optional: true, Computed: true},
		"arn": {Type: schema.TypeString, Computed: true},
		"zones": {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		"rule": {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: value.Schema{
			"days": {Type: schema.TypeFloat, Optional: true},
		}}},
	}
}

func queueDataSchema() value.Schema { return value.Schema{} }
`

func TestBreaks(t *testing.T) {
	read := func(source string) Surface {
		s := Surface{}
		if err := s.Add("queue_gen.go", []byte(source)); err != nil {
			t.Fatal(err)
		}
		return s
	}
	for _, c := range []struct{ old, now, want string }{
		{`"aws_old"`, `"aws_older"`, "aws_old was removed"},
		{`"aws_queue", DataSource`, `"aws_other", DataSource`, "data.aws_queue was removed"},
		{`SchemaVersion: 2`, `SchemaVersion: 1`, "aws_queue has a lower schema version, so Terraform refuses its state"},
		{`"arn"`, `"urn"`, "aws_queue.arn was removed"},
		{`TypeInt`, `TypeString`, "aws_queue.size changed its type from int to string"},
		{`TypeSet`, `TypeList`, "aws_queue.zones changed its type from set of string to list of string"},
		{`TypeString}}`, `TypeInt}}`, "aws_queue.zones changed its type from set of string to set of int"},
		{`Float, Optional`, `Float, Required`, "aws_queue.rule.days is now required"},
		{`Float,`, `Float, ForceNew: true,`, "aws_queue.rule.days now replaces the object when it changes"},
		{`"days":`, `"unit": {Type: schema.TypeString, Required: true}, "days":`, "aws_queue.rule.unit is new and required"},
		{`Optional: true, Computed`, `Computed`, "aws_queue.tier can no longer be set"},
		{`Optional: true, Computed`, `Optional`, "aws_queue.tier is no longer computed, so leaving it unset plans a change"},
		{`Default: 5`, `Default: 6`, "aws_queue.size no longer defaults to 5"},
		{`TypeList,`, `TypeList, MaxItems: 1,`, "aws_queue.rule now has a limit of 1 on its items"},
		{`TypeList,`, `TypeList, MinItems: 2,`, "aws_queue.rule now needs at least 2 items"},

		{`Required: true, ForceNew: true`, `Optional: true`, ""},
		{`TypeString, Computed`, `TypeString, Optional: true, ForceNew: true, Computed`, ""},
		{`"arn":`, `"new": {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: value.Schema{"a": {Required: true}}}}, "arn":`, ""},
	} {
		if !strings.Contains(released, c.old) {
			t.Fatalf("no %s to change", c.old)
		}
		old := read(released)
		if !strings.HasPrefix(c.want, "aws_old") {
			delete(old, "aws_old")
		}
		got := read(strings.Replace(released, c.old, c.now, 1)).Breaks(old)
		if diff := cmp.Diff(c.want, strings.Join(got, "\n")); diff != "" {
			t.Errorf("%s in place of %s:\n%s", c.now, c.old, diff)
		}
	}
}
