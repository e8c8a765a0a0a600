package draft

import (
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"terraform.local/steady/generator/official"
	"terraform.local/steady/generator/sdk"
)

// sampleName stands for var.name until an example is printed, as official.Sample does for the project.
const sampleName = "sample-name"

// hints pair a pattern with sample values. It is matched against an argument's name, and against the words for its format.
var hints = []struct {
	pattern *regexp.Regexp
	values  []string
}{
	{regexp.MustCompile(`\b(byte|base64)\b`), []string{"Zmlyc3Q=", "c2Vjb25k"}},
	{regexp.MustCompile(`\b(json|policy)\b|policy_document`), []string{`{"first":1}`, `{"second":2}`}},
	{regexp.MustCompile(`duration\b`), []string{"60s", "120s"}},
	{regexp.MustCompile(`(date-?time|_date|\btime)\b`), []string{"2040-01-01T00:00:00Z", "2041-01-01T00:00:00Z"}},
	{regexp.MustCompile(`time_?zone\b`), []string{"Europe/Paris", "Asia/Tokyo"}},
	{regexp.MustCompile(`\bschedule_expression\b`), []string{"rate(1 hour)", "rate(2 hours)"}},
	{regexp.MustCompile(`\bschedule\b`), []string{"0 1 * * *", "0 2 * * *"}},
	{regexp.MustCompile(`\brelative_ur[il]|(\b|_)path\b`), []string{"/first", "/second"}},
	{regexp.MustCompile(`(\b|_)(ur[il]|origin)s?\b`), []string{"https://example.com/first", "https://example.com/second"}},
	{regexp.MustCompile(`(\b|_)methods\b`), []string{"GET", "POST"}},
	{regexp.MustCompile(`(email|service_account)\b`), []string{"first@" + official.Sample + ".iam.gserviceaccount.com", "second@" + official.Sample + ".iam.gserviceaccount.com"}},
	{regexp.MustCompile(`(\b|_)topic(_name)?\b`), []string{"projects/" + official.Sample + "/topics/first", "projects/" + official.Sample + "/topics/second"}},
	{regexp.MustCompile(`kms_key_(arn|id)`), []string{"arn:aws:kms:us-east-1:111122223333:key/first", "arn:aws:kms:us-east-1:111122223333:key/second"}},
	{regexp.MustCompile(`(\b|_)arns?\b`), []string{"arn:aws:iam::111122223333:role/first", "arn:aws:iam::111122223333:role/second"}},
}

// candidates lists values to try for an argument, the likeliest first.
func (d *drafter) candidates(f *field) (values []cty.Value) {
	item := f.typ
	if item.IsCollectionType() {
		item = item.ElementType()
	}
	switch {
	case f.block:
		return []cty.Value{cty.True}
	case item == cty.Bool:
		values = []cty.Value{cty.True, cty.False}
	case item == cty.Number:
		for _, number := range []int64{1, 2, 30, 60, 128, 1024, 3600, 86400} {
			values = append(values, cty.NumberIntVal(number))
		}
	default:
		for _, text := range d.texts(f) {
			values = append(values, cty.StringVal(text))
		}
	}
	for i, value := range values {
		values[i] = f.holding(value)
	}
	return values
}

func (d *drafter) texts(f *field) []string {
	top, cloud := f.parent == nil, official.Cloud(d.Type)
	switch {
	case top && (f.name == "region" || f.name == "location") && official.Regions[cloud] != "":
		return []string{official.Regions[cloud]}
	case top && f.name == "project":
		return []string{official.Sample}
	case top && (f.name == "name" || sameName(f.name, d.noun+"Id") || sameName(f.name, d.noun+"Name")):
		return []string{sampleName}
	case len(f.facts.values) > 0:
		return f.facts.values
	}
	words := strings.Join(slices.Concat(f.valid, []string{f.facts.format}), " ")
	if sdk.ShapeOf(f.part.Type) == sdk.Time {
		words = "time"
	}
	for _, text := range []string{words, f.name} {
		for _, hint := range hints {
			if hint.pattern.MatchString(text) {
				return append(slices.Clone(hint.values), "first", "second")
			}
		}
	}
	if f.defaultValue != cty.NilVal { // all that is known to make sense
		return []string{f.defaultValue.AsString()}
	}
	return []string{"first", "second"}
}

// holding returns a value of the field's type with one item.
func (f *field) holding(item cty.Value) cty.Value {
	switch {
	case f.typ.IsMapType():
		return cty.MapVal(map[string]cty.Value{"team": item})
	case f.typ.IsSetType():
		return cty.SetVal([]cty.Value{item})
	case f.typ.IsCollectionType():
		return cty.ListVal([]cty.Value{item})
	}
	return item
}

// chooseSamples gives each argument its first two candidates.
func (d *drafter) chooseSamples() {
	for _, f := range d.fields.nested() {
		f.samples = d.candidates(f)
		f.samples = f.samples[:min(2, len(f.samples))]
	}
}
