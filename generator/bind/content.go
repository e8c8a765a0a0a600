package bind

import (
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/spec"
)

const contentHash = "content_hash"

// isContent reports an argument that the content mechanism watches in place of an update step.
func (r *Resource) isContent(name string) bool {
	return r.Spec.Content != nil && (slices.Contains(r.contentArguments, name) || spec.Contains(slices.Concat(r.Spec.Content.Hashes, r.Spec.Content.Triggers), name))
}

func (r *Resource) content() string {
	c := r.Spec.Content
	if c == nil {
		return ""
	}
	attribute := func(name spec.Text) string {
		if name.Given() {
			r.checkName(name)
		}
		return name.Value
	}
	object := r.template(c.Object)
	r.contentArguments = append(object.Names(), c.Sources()...)
	r.need(c.Pos, c.Stat.Given() || !c.Object.Given(), "stat, which an object needs,")
	r.need(c.Pos, c.Algorithm.Given() || !c.File.Given() && !c.Text.Given() && !c.Base64.Given(), "algorithm")
	r.need(c.Pos, slices.ContainsFunc(r.Spec.Update, func(step *spec.Step) bool { return spec.Contains(step.Fields, contentHash) }),
		"an update step with "+contentHash+" in its fields")
	literal := (&golang.Literal{Type: "content.Spec"}).
		Text("File", attribute(c.File)).Text("Text", attribute(c.Text)).Text("Base64", attribute(c.Base64)).
		Text("Object", string(object)).Text("Version", attribute(c.Version)).
		Text("Stores", string(r.template(c.Stores)))
	if c.Algorithm.Given() {
		literal.Set("Algorithm", "content."+strings.ToUpper(c.Algorithm.Value))
	}
	literal.Text("Reported", attribute(c.Reported)).
		Texts("Hashes", each(c.Hashes, attribute)).Texts("Triggers", each(c.Triggers, attribute)).Flag("Revert", c.Revert).Int("Limit", c.Limit).Text("OverLimit", c.OverLimit.Value)
	return (&golang.Literal{Type: "&resource.Content"}).Set("Spec", literal.String()).
		Set("Stat", r.hook(c.Stat, hookSignature(nil, "string", "error"))).Set("OpaqueWhen", r.condition(c.OpaqueWhen)).String()
}
