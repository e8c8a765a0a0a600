package bind

import (
	"fmt"
	"go/types"
	"strings"

	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

// itemNote is the name by which a step with each knows the listed item.
const itemNote = "item"

// forEach prints the hook that runs the step's own for each listed item.
func (s *step) forEach(run string) string {
	if s.role != deletes && s.role != updates && s.role != amends {
		s.Add(s.spec.Each.Pos, "each is for an update, a delete, or a step after the creating one")
	}
	list := s.nested(s.spec.Each, lists)
	if !list.resolve() {
		s.need(list.spec.Pos, !list.spec.Hook.Given(), "a call with no hook, which each needs,")
		return run
	}
	return fmt.Sprintf("resource.ForEach(%s, %s)", list.generate(), run)
}

// takeList prints the reading of all pages, and of one value from each item that fits.
func (s *step) takeList() {
	s.function.Results, s.function.OnError = "([]value.Value, error)", "nil, err"
	path, _ := s.unions.Resolve(s.call.Reply, s.spec.From.Value)
	list := place{code: "out", Type: s.call.Reply, safe: true}.follow(s.Resource, path)
	if shape := sdk.ShapeOf(list.Type); shape != sdk.Scalars && shape != sdk.Structs {
		s.Add(s.spec.Pos, "from must lead to a list in the reply of %s%s", s.call.Name, spec.Suggest(s.spec.From.Value, s.pathsIn(s.call.Reply)))
		return
	}
	item := place{code: "item", Type: sdk.Elem(list.Type), safe: true}
	rest := strings.Join(strings.Split(s.spec.From.Value, ".")[len(path):], ".")
	inner, found := s.path(item.Type, spec.Text{Pos: s.spec.From.Pos, Value: rest})
	value := item.follow(s.Resource, inner)
	if found && sdk.ShapeOf(value.Type) != sdk.Scalar {
		s.Add(s.spec.From.Pos, "from must go on to the part of an item to take, not end at a %s", types.TypeString(value.Type, (*types.Package).Name))
	}
	s.function.Return = fmt.Sprintf("resource.Gather(%s, func(item %s) (value.Value, bool) {\nreturn %s, %s\n})",
		s.pages(list.code, item.Type), s.code.Type(item.Type), s.decode(value, nil), s.fits(item))
}
