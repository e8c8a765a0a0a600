package bind

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/provider/value"
)

// part is a request, or a piece of one, with the code that fills it or with the pieces that it holds.
type part struct {
	sdk.Part
	code       string
	children   []*part
	attributes []string // that code reads
	fixed      bool     // sent whatever is set
	switchedBy string   // the bool that says whether this struct is there
	fresh      bool     // of a create, which has nothing to clear
}

func (p *part) at(path []sdk.Part) *part {
	if len(path) == 0 {
		return p
	}
	i := slices.IndexFunc(p.children, func(child *part) bool { return child.Name == path[0].Name })
	if i < 0 {
		i, p.children = len(p.children), append(p.children, &part{Part: path[0], fresh: p.fresh})
	}
	return p.children[i].at(path[1:])
}

func (p *part) allAttributes() []string {
	attributes := slices.Clone(p.attributes)
	for _, child := range p.children {
		attributes = append(attributes, child.allAttributes()...)
	}
	return attributes
}

func (p *part) uses(name string) bool {
	return slices.Contains(each(p.allAttributes(), value.RootName), name)
}

func (p *part) isFixed() bool { return p.fixed || slices.ContainsFunc(p.children, (*part).isFixed) }

// render prints a part, leaving out a struct in which nothing is set.
func (r *Resource) render(p *part, source object) string {
	if p.code != "" {
		return p.code
	}
	if shape := sdk.ShapeOf(p.Type); shape == sdk.Map || shape == sdk.JSONMap {
		return r.renderEntries(p)
	}
	if len(p.children) == 1 && p.children[0].IsItem {
		p.children[0].fixed = true
		item := strings.TrimPrefix(r.render(p.children[0], source), r.literalType(sdk.Elem(p.Type))) // as gofmt -s has it
		list := golang.List(r.code.Type(p.Type), []string{item})
		if len(p.allAttributes()) == 0 {
			return list
		}
		return fmt.Sprintf("value.If(%s.Has(%s), %s)", source.receiver, golang.Args(p.allAttributes()...), list)
	}
	literal := &golang.Literal{Type: r.literalType(p.Type)}
	for _, setting := range r.settings(p, source) {
		literal.Set(setting[0], setting[1])
	}
	choose := "value.If"
	if p.Union != nil {
		choose += "[" + r.code.Type(p.Union) + "]"
	}
	switch {
	case p.switchedBy != "":
		return fmt.Sprintf("%s(%s.Bool(%q), %s)", choose, source.receiver, p.switchedBy, literal)
	case p.isFixed() || !sdk.IsPointer(p.Type):
		return literal.String()
	}
	return fmt.Sprintf("%s(%s.Has(%s), %s)", choose, source.receiver, golang.Args(p.allAttributes()...), literal)
}

func (r *Resource) renderEntries(p *part) string {
	settings := p.Type.Underlying().(*types.Map)
	literal := &golang.Literal{Type: "map[" + r.code.Type(settings.Key()) + "]value.Value"}
	for _, child := range p.children {
		literal.Set(strconv.Quote(child.Name), child.code)
	}
	to := "value.JSON"
	if sdk.ShapeOf(p.Type) == sdk.Map {
		to = "value.To[" + r.code.Type(settings.Elem()) + "]"
	}
	return fmt.Sprintf("value.Entries(%s, %s)", to, literal)
}

// settings lists a struct's fields with their code. Google's structs drop zero values unless they are named.
func (r *Resource) settings(p *part, source object) (settings [][2]string) {
	var forced, nulled attributeTable
	var always []string
	for _, child := range p.children {
		settings = append(settings, [2]string{child.Name, r.render(child, source)})
		shape := sdk.ShapeOf(child.Type)
		plain := shape == sdk.Scalar && !sdk.IsPointer(child.Type)
		counts := plain && sdk.TerraformType(child.Type) != "string"
		switch {
		case len(child.children) > 0:
		case child.fixed && (counts || plain && len(child.attributes) > 0):
			always = append(always, child.Name)
		case len(child.attributes) == 0:
		case counts:
			forced.add(child.Name, child.attributes...)
		case r.mergePatch && (plain || shape != sdk.Scalar):
			if nulled.add(child.Name, child.attributes...); shape == sdk.Map {
				forced.add(child.Name, child.attributes...)
			}
		}
	}
	if _, isGoogle := sdk.Field(p.Type, "ForceSendFields"); !isGoogle {
		return settings
	}
	force := golang.List("[]string", golang.Quote(always))
	if len(forced.keys) > 0 {
		if force = fmt.Sprintf("value.Forced(%s, %s)", source.argument, forced); len(always) > 0 {
			force = fmt.Sprintf("append(%s, %s)", force, golang.Args(always...))
		}
	}
	if force != "" {
		settings = append(settings, [2]string{"ForceSendFields", force})
	}
	if len(nulled.keys) > 0 && !p.fresh {
		settings = append(settings, [2]string{"NullFields", fmt.Sprintf("value.Nulled(%s, %s)", source.argument, nulled)})
	}
	return settings
}
