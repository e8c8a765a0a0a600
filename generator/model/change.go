package model

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"terraform.local/steady/generator/spec"
)

// resolveSame works out which spellings of a value are no change.
func (r *resolver) resolveSame(f *Field) {
	same := word("nil")
	if given := f.Spec.Same; given.Given() {
		e := r.parse(given, false)
		switch name, args, isCall := nameAndArgs(e); {
		case f.Block:
			f.Suppress = r.sameAsNoBlock(f, e)
			return
		case f.Type == "map" && name == "cloud_adds" && len(literals(args)) > 0:
			f.Suppress = &Node{Op: "suppressAdded", Names: literals(args)}
			return
		case f.Type == "map" || name == "cloud_adds":
			r.Add(given.Pos, "a map takes cloud_adds with its keys, and nothing else does")
		case f.Type == "bool":
			r.Add(given.Pos, "a bool has one spelling, and SDKv2 shows an unset one as false; to keep what the cloud has, write is: computed")
		case name != "" && !isCall && name != "old" && name != "new":
			same, f.AnyCaseSet = word(r.builtin(given, "Same", "func(string, string) bool")), f.Type == "set" && name == "any_case"
		default:
			text := func(name string) *Node { return typed("from", stringType, word(name)) }
			same = node("sameWhen", r.condition(given, names{inDiff: true, given: map[string]*Node{"old": text("old"), "new": text("now")}}))
			if Uses(string(Data), same) {
				f.SuppressItem = node("suppressWhen", same.Args...)
				return
			}
		}
		f.SuppressItem = node("suppress", same)
	}
	if f.Type == "string" && f.Default.Value != "" && f.read && !f.Computed && !f.inSet() && !r.DataSource {
		f.SuppressItem = node("suppressDefault", quoted(f.Default.Value), same)
	}
}

// resolveNormalize works out the spelling that plan and state hold.
func (r *resolver) resolveNormalize(f *Field) {
	given, text := f.Spec.Normalize, word("v.(string)")
	switch {
	case !given.Given():
	case f.Type != "string" || f.inSet():
		r.Add(given.Pos, "normalize is for text, and not inside a set")
	case dotted(r.parse(given, false)) != "":
		f.Normalized = &Node{Op: "callOf", Name: r.hook(given, "func(string) string"), Args: []*Node{text}}
	default:
		f.Normalized = r.expression(given, names{inDiff: true, self: node("from", text)}).text()
		if Uses(string(Data), f.Normalized) {
			r.Add(given.Pos, "normalize can name only self")
		}
	}
}

func (r *resolver) sameAsNoBlock(f *Field, e hclsyntax.Expression) *Node {
	if dotted(e) == "empty" && f.Parent == nil {
		return word("value.SuppressEmptyBlock")
	}
	if equal, ok := e.(*hclsyntax.BinaryOpExpr); ok && equal.Op == hclsyntax.OpEqual && f.Parent == nil && f.Single {
		if text, kind := literal(equal.RHS); kind != "" && slices.Contains(leafNames(f.Children), dotted(equal.LHS)) {
			return &Node{Op: "suppressOff", Names: []string{f.Name, dotted(equal.LHS), text}}
		}
	}
	r.Add(f.Spec.Same.Pos, "only a single, top-level block takes same, written as empty or as one of its fields == a literal")
	return nil
}

// resolveRemoval works out what becomes of a computed argument that leaves the configuration.
func (r *resolver) resolveRemoval(f *Field) {
	given := f.Spec.OnRemove
	if !given.Given() || r.DataSource {
		return
	}
	action, args, isCall := nameAndArgs(r.parse(given, false))
	inCleared := false
	for block := f.Parent; block != nil; block = block.Parent {
		inCleared = inCleared || block.OnRemove == "clear"
	}
	switch f.OnRemove, r.Removals = action, append(r.Removals, f); {
	case !slices.Contains([]string{"clear", "keep", "reset"}, action) || isCall && (action != "reset" || len(args) != 1):
		r.Add(given.Pos, "on_remove takes clear, keep, reset or reset(VALUE)")
	case f.inList():
		r.Add(given.Pos, "on_remove does not work inside a set or a repeated block")
	case f.ForceNew || f.Inherit != "":
		r.Add(given.Pos, "on_remove is not for an argument that is inherited, or whose change makes a new object")
	case !f.Computed && (!f.Required || !inCleared):
		r.Add(given.Pos, "on_remove is for a computed argument, or a required one in a block that is cleared; any other is cleared anyway")
	case f.Spec.Same.Value == "!new":
		r.Add(given.Pos, "its same would hide the removal; leave that out")
	case action == "reset" && (f.Block || f.Type == "map"):
		r.Add(given.Pos, "a block or a map takes clear or keep")
	case isCall:
		if f.ResetTo = Pattern(r.patternOf(args[0], given)); !f.IsCollection() && len(Keys(f.ResetTo)) == 0 {
			r.constant(f.Type, spec.Text{Pos: given.Pos, Value: string(f.ResetTo)})
		}
	}
}

// resolveForceNew marks the listed arguments, and the top-level ones that name the object.
func (r *resolver) resolveForceNew() {
	mark := func(f *Field) { Walk([]*Field{f}, func(f *Field) { f.ForceNew = !f.Output && !r.DataSource }) }
	for _, name := range r.Spec.ForceNew {
		if f := find(r.Fields, name.Value); f == nil || f.Output {
			r.Unknown("argument", name, paths(r.Fields))
		} else {
			mark(f)
		}
	}
	for _, name := range r.keys {
		if f := find(r.Fields, name); f != nil && f.Parent == nil {
			mark(f)
		}
	}
}
