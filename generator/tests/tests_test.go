package tests

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"terraform.local/steady/generator/model"
	"terraform.local/steady/generator/spec"
)

const thing = `
resource: aws_thing
sdk: aws/things
create: CreateThing
read: GetThing
update: [TagThing, {hook: tidy, rules: [%s]}]
delete: DeleteThing
rules: [%s]
`

// planned returns the tests as text, and the mistakes.
func planned(t *testing.T, stepRule, ownRule, cloudRule string) (code string, _ error) {
	t.Helper()
	var (
		problems spec.Problems
		s        spec.Spec
		cloud    spec.Cloud
	)
	if !spec.Decode("thing.yaml", fmt.Appendf(nil, thing, stepRule, ownRule), &s, &problems) ||
		!spec.Decode("cloud.yaml", fmt.Appendf(nil, "rules: [%s]", cloudRule), &cloud, &problems) {
		t.Fatal(problems.Err())
	}
	files := Plan(&model.Project{
		Clouds:    []*model.Cloud{{Name: "aws", Spec: &cloud}},
		Resources: []*model.Resource{{File: &spec.File{Path: "thing.yaml", Cloud: "aws", Service: "things"}, Spec: &s, Type: "aws_thing", Creating: s.Create[0]}},
	}, &problems)
	for _, name := range []string{"aws/things/aws_thing", "aws", "proofs"} {
		if file := files[filepath.Join(Dir, name+"_gen_test.go")]; file != nil {
			code += fmt.Sprintf("%+v", file.Tests)
		}
	}
	return code, problems.Err()
}

func TestEachRuleIsPlacedAtItsCall(t *testing.T) {
	for _, c := range []struct{ step, own, cloud, want string }{
		{own: `{code: Busy}`, want: `Call:CreateThing Kind:Refuse Status:0 Code:Busy`},
		{own: `{code: Busy, calls: DeleteThing}`, want: `Place:resource 1 Type:aws_thing DataSource:false LongPause:false Phases:[delete]`},
		{own: `{message: 'in use\.'}`, want: `Status:400 Code: Message:in use.`},
		{own: `{message: 'a|b', sample: {message: b, in: state}}`, want: `Kind:State Status:400 Code: Message:b`},
		{own: `{code: Busy, pauses: 1m}`, want: `LongPause:true`},
		{own: `{code: Busy, sample: {test: TestBusy}}`, want: `Action:retry Because: Sites:[{Type:aws_thing Call: Phase: Place:resource 1}]`},
		{step: `{code: Busy, sample: {call: Tidy}}`, want: `Place:step 1 Type:aws_thing DataSource:false LongPause:false Phases:[update]`},
		{cloud: `{code: Busy, calls: GetThing}`, want: `Place:cloud 1 Type:aws_thing DataSource:false LongPause:false Phases:[read]`},
	} {
		if code, err := planned(t, c.step, c.own, c.cloud); err != nil || !strings.Contains(code, c.want) {
			t.Errorf("want %s\ngot %s\n%v", c.want, code, err)
		}
	}
}

func TestARuleWithNoTestIsAMistake(t *testing.T) {
	for _, c := range []struct{ step, own, cloud, want string }{
		{own: `{message: 'error \d+'}`, want: "needs a sample"},
		{step: `{code: Busy}`, want: "give sample.call"},
		{cloud: `{code: Busy, calls: Unmade}`, want: "never fires"},
		{cloud: `{code: Busy, sample: {resource: aws_other}}`, want: "aws_other is no resource"},
	} {
		if _, err := planned(t, c.step, c.own, c.cloud); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}
