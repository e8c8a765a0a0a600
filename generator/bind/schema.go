package bind

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/spec"
)

// Computed reports whether the provider or the cloud supplies the value when the configuration does not.
func (f *Field) Computed() bool {
	return f.Output || f.Is("computed") || f.Spec.Inherit.Given() || f.Spec.PrefixedBy.Given()
}

// settle gives a type to a field that no API did.
func settle(f *Field) {
	if f.Type == "" && slices.Contains([]string{"true", "false"}, f.Spec.Default.Value) {
		f.Type = "bool"
	}
	f.Type, f.Of = cmp.Or(f.Type, "string"), cmp.Or(f.Of, "string")
}

func (r *Resource) schema(fields []*Field) string {
	literal := &golang.Literal{Type: "value.Schema"}
	for _, f := range fields {
		if f.Name != "id" || f.Parent != nil || !f.Output || r.movesID {
			literal.Set(strconv.Quote(f.Name), r.attribute(f))
		}
	}
	return literal.String()
}

func schemaType(name string) string { return "schema.Type" + golang.Exported(name) }

func (r *Resource) attribute(f *Field) string {
	r.checkFlags(f)
	r.checkRemoval(f)
	required := !f.Output && f.Is("required")
	literal := new(golang.Literal).Set("Type", schemaType(f.Type)).
		Flag("Required", required).Flag("Optional", !f.Output && !required || f.Path() == "id").Flag("Computed", f.Computed()).
		Flag("ForceNew", f.Replaces && !r.IsDataSource()).Flag("Sensitive", f.Is("sensitive")).Flag("WriteOnly", f.Is("write_only"))
	if f.Spec.Default.Given() && !f.Computed() {
		literal.Set("Default", r.constant(f.Type, f.Spec.Default))
	}
	literal.Text("Description", f.Spec.Doc.Value).Text("Deprecated", f.Spec.Deprecated.Value)
	if !f.Output {
		literal.Texts("ConflictsWith", r.siblings(f, f.Spec.Conflicts)).Texts("RequiredWith", r.siblings(f, f.Spec.Requires))
		if others := r.siblings(f, f.Spec.Or); len(others) > 0 {
			literal.Texts("ExactlyOneOf", append(others, strings.ReplaceAll(f.Path(), ".", ".0.")))
		}
		least, most := itemLimits(f)
		literal.Int("MinItems", least).Int("MaxItems", most)
		r.equate(literal, f)
	}
	switch {
	case f.IsBlock():
		literal.Set("Elem", "&schema.Resource{Schema: "+r.schema(f.Children)+"}")
		if same := f.Spec.Same; same.Given() {
			r.Add(same.Pos, "same is not for a block; absent says which one equals no block")
		}
	case f.isCollection():
		item := (&golang.Literal{Type: "&schema.Schema"}).Set("Type", schemaType(f.Of))
		literal.Set("Elem", r.constrain(item, f).String())
	default:
		r.constrain(literal, f)
	}
	return literal.String()
}

// equate adds which forms of a whole block or collection are no change.
func (r *Resource) equate(literal *golang.Literal, f *Field) {
	switch s := f.Spec; {
	case len(s.CloudAdds) > 0 && f.Type != "map":
		r.Add(f.At, "cloud_adds is for maps")
	case len(s.CloudAdds) > 0:
		literal.Set("DiffSuppressFunc", "value.SuppressAdded("+golang.Args(spec.Values(s.CloudAdds)...)+")")
	case f.IsBlock() && s.Absent.Value == "empty" && f.Parent == nil:
		literal.Set("DiffSuppressFunc", "value.SuppressEmptyBlock")
	case f.IsBlock() && s.Absent.Given():
		setting, value, found := strings.Cut(s.Absent.Value, " == ")
		if !found || find(f.Children, setting) == nil || f.Parent != nil || !f.Single {
			r.Add(s.Absent.Pos, "only a single, top-level block takes absent, written as empty or as one of its fields == a value")
		}
		literal.Set("DiffSuppressFunc", "value.SuppressOff("+golang.Args(f.Name, setting, value)+")")
	case f.Type == "set" && s.Same.Value == "any_case":
		literal.Set("Set", "value.HashAnyCase")
	}
}

func itemLimits(f *Field) (least, most int) {
	if len(f.Spec.Length) == 2 && (f.Type == "list" || f.Type == "set") {
		least, most = f.Spec.Length[0], f.Spec.Length[1]
	}
	if f.Single {
		most = 1
	}
	return least, most
}

// constrain adds what holds for one value.
func (r *Resource) constrain(literal *golang.Literal, f *Field) *golang.Literal {
	if f.Output {
		return literal
	}
	checks := slices.Clone(f.checks)
	if values := f.Spec.OneOf; len(values) > 0 {
		checks = append(checks, "value.OneOf("+golang.Args(spec.Values(values)...)+")")
	}
	if limits := f.Spec.Between; len(limits) == 2 {
		checks = append(checks, fmt.Sprintf("value.Between(%d, %d)", limits[0], limits[1]))
	}
	if limits := f.Spec.Length; len(limits) == 2 && !f.isCollection() {
		checks = append(checks, fmt.Sprintf("value.Length(%d, %d)", limits[0], limits[1]))
	}
	if f.Spec.Matches.Given() {
		checks = append(checks, "value.Matches("+strconv.Quote(r.pattern(f.Spec.Matches))+")")
	}
	for _, name := range f.Spec.Valid {
		if check := r.builtin(name, "Valid", "func(string) error"); !slices.Contains(checks, check) {
			checks = append(checks, check)
		}
	}
	if f.Type == "map" && (len(checks) > 0 || f.Spec.Same.Given()) {
		r.Add(f.At, "a map's values take no checks and no same; use a plan hook")
	}
	if r.refusesEmpty(f) {
		literal.Set("ValidateFunc", "value.ValidateRequired("+strings.Join(checks, ", ")+")")
	} else if len(checks) > 0 {
		literal.Set("ValidateFunc", "value.Validate("+strings.Join(checks, ", ")+")")
	}
	return literal.Set("DiffSuppressFunc", r.suppression(f))
}

// refusesEmpty reports required text at the top level, or whose own limits rule out an empty one.
func (r *Resource) refusesEmpty(f *Field) bool {
	s := f.Spec
	limited := len(s.OneOf) > 0 && !spec.Contains(s.OneOf, "") || len(s.Length) == 2 && s.Length[0] > 0
	return f.Type == "string" && f.Is("required") && !r.IsDataSource() && (limited || f.Parent == nil)
}

// suppression prints which spellings of one value are no change, or "".
func (r *Resource) suppression(f *Field) string {
	s, same := f.Spec, "nil"
	if s.Same.Given() {
		same = r.builtin(s.Same, "Same", "func(string, string) bool")
	}
	switch {
	case s.CloudPicks.Given():
		return "value.SuppressPicked(" + strconv.Quote(s.CloudPicks.Value) + ")"
	case f.Type == "string" && s.Default.Value != "" && f.read && !s.Absent.Given() && !f.Computed() && !f.inSet() && !r.IsDataSource():
		return "value.SuppressDefault(" + strconv.Quote(s.Default.Value) + ", " + same + ")"
	case s.Same.Given():
		return "value.Suppress(" + same + ")"
	}
	return ""
}

func (r *Resource) checkFlags(f *Field) {
	s := f.Spec
	r.need(f.At, s.Doc.Value != "" || f.Path() == "id", "the doc of "+f.Name)
	switch {
	case !f.Output && f.Is("required") && (f.Computed() || s.Default.Given() || len(s.Conflicts)+len(s.Or) > 0):
		r.Add(f.At, "%s is required, so it cannot be computed or have a default, conflicts or an or", f.Name)
	case !f.Output && f.Is("computed") && s.Default.Given() && !s.Inherit.Given():
		r.Add(f.At, "%s has a default, so it cannot be computed too", f.Name)
	case f.Is("write_only") && (f.Parent != nil || f.Type != "string" || f.Computed() || f.Replaces || s.Default.Given() || r.IsDataSource()):
		r.Add(f.At, "write_only is for a resource's top-level text that is not computed, does not replace and has no default; let a second argument stand for its changes")
	case s.CloudPicks.Given() && (s.Same.Given() || f.Type != "string"):
		r.Add(f.At, "cloud_picks is for text with no same")
	case f.Path() == "id" && !r.IsDataSource() && (!f.Output || f.Type != "string"):
		r.Add(f.At, "a resource's id is an output of the type string; give an argument another name, and api: ID")
	case f.Parent != nil && (s.Inherit.Given() || s.PrefixedBy.Given() || s.Value.Given()):
		r.Add(f.At, "inherit, prefixed_by and value are not for fields inside a block")
	}
	for _, limits := range [][]int{s.Between, s.Length} {
		if len(limits) != 0 && (len(limits) != 2 || limits[0] > limits[1]) {
			r.Add(f.At, "between and length take two numbers, the least and the greatest")
		}
	}
}

// siblings names other arguments of the same block as SDKv2 does.
func (r *Resource) siblings(f *Field, others []spec.Text) (paths []string) {
	candidates := r.Fields
	if f.Parent != nil {
		candidates = f.Parent.Children
	}
	for block := f.Parent; block != nil && len(others) > 0; block = block.Parent {
		if !block.Single || block.Type != "list" {
			r.Add(others[0].Pos, "conflicts and requires do not work inside a set or a repeated block")
		}
	}
	for _, name := range others {
		if other := find(candidates, name.Value); other == nil || other.Output || other == f {
			r.Unknown("argument", name, each(candidates, func(f *Field) string { return f.Name }))
		} else if other.Is("required") {
			r.Add(name.Pos, "%s is required, so it is always set; take it out of this list", other.Name)
		} else {
			paths = append(paths, strings.ReplaceAll(other.Path(), ".", ".0."))
		}
	}
	return paths
}

// constant prints a spec's text as a Go constant of a Terraform type.
func (r *Resource) constant(kind string, text spec.Text) string {
	var (
		code string
		err  error
	)
	switch kind {
	case "string":
		return strconv.Quote(text.Value)
	case "bool":
		var truth bool
		truth, err = strconv.ParseBool(text.Value)
		code = strconv.FormatBool(truth)
	case "int":
		var number int64
		number, err = strconv.ParseInt(text.Value, 10, 64)
		code = strconv.FormatInt(number, 10)
	case "float":
		var number float64
		if number, err = strconv.ParseFloat(text.Value, 64); math.IsNaN(number) || math.IsInf(number, 0) {
			err = strconv.ErrRange
		}
		code = "float64(" + strconv.FormatFloat(number, 'g', -1, 64) + ")"
	default:
		err = strconv.ErrSyntax
	}
	if err != nil {
		r.Add(text.Pos, "%q is not of the type %s", text.Value, kind)
	}
	return code
}
