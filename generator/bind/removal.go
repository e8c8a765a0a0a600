package bind

import (
	"strconv"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/spec"
)

// removals prints what becomes of the computed arguments that leave a configuration.
func (r *Resource) removals() string {
	var items []string
	walk(r.Fields, func(f *Field) {
		if f.Spec.OnRemove.Given() && !f.Output && !r.IsDataSource() {
			items = append(items, strconv.Quote(f.Path())+": "+r.removal(f))
		}
	})
	return golang.List("value.Removals", items)
}

func (r *Resource) removal(f *Field) string {
	switch action, to := f.OnRemove(); {
	case action != "clear" && action != "reset" && action != "keep":
		r.Add(f.Spec.OnRemove.Pos, "on_remove takes clear, reset, reset to TEMPLATE or keep")
	case to != "":
		return "{Action: value.Reset, To: " + strconv.Quote(string(r.template(spec.Text{Pos: f.Spec.OnRemove.Pos, Value: to}))) + "}"
	default:
		return "{Action: value." + golang.Exported(action) + "}"
	}
	return "{}"
}

// OnRemove splits the spec's on_remove into its action and the value to reset to.
func (f *Field) OnRemove() (action, to string) {
	if to, found := strings.CutPrefix(f.Spec.OnRemove.Value, "reset to "); found {
		return "reset", to
	}
	return f.Spec.OnRemove.Value, ""
}

// checkRemoval runs once the field has its type.
func (r *Resource) checkRemoval(f *Field) {
	at := f.Spec.OnRemove.Pos
	if !f.Spec.OnRemove.Given() || f.Output || r.IsDataSource() {
		return
	}
	inCleared := false
	for block := f.Parent; block != nil; block = block.Parent {
		if inCleared = inCleared || block.Spec.OnRemove.Value == "clear"; !block.Single || block.Type != "list" {
			r.Add(at, "on_remove does not work inside a set or a repeated block")
		}
	}
	switch action, to := f.OnRemove(); {
	case f.Replaces || f.Spec.Inherit.Given():
		r.Add(at, "on_remove is not for an argument that is inherited, or whose change makes a new object")
	case !f.Is("computed") && (!f.Is("required") || !inCleared):
		r.Add(at, "on_remove is for a computed argument, or a required one in a block that is cleared; any other is cleared anyway")
	case f.Spec.Same.Value == "unset":
		r.Add(at, "same: unset would hide the removal; leave it out")
	case action == "reset" && (f.IsBlock() || f.Type == "map"):
		r.Add(at, "a block or a map takes clear or keep")
	case to != "" && !f.isCollection() && !strings.Contains(to, "{"):
		r.constant(f.Type, spec.Text{Pos: at, Value: to})
	}
}
