package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"
)

// arguments is the body of a block in a configuration, by name. Its methods return copies.
type arguments map[string]argument

// argument is the source of an expression, or the nested blocks of one name.
type argument struct {
	expression string
	blocks     []arguments
}

// argumentPath names an argument, through nested blocks of which there is one.
type argumentPath []string

func (p argumentPath) String() string { return strings.Join(p, "[0].") }

func argumentsOf(body *hclsyntax.Body, source []byte) arguments {
	all := arguments{}
	for name, attribute := range body.Attributes {
		all[name] = argument{expression: string(attribute.Expr.Range().SliceBytes(source))}
	}
	for _, nested := range body.Blocks {
		name := strings.Join(append([]string{nested.Type}, nested.Labels...), " ")
		all[name] = argument{blocks: append(all[name].blocks, argumentsOf(nested.Body, source))}
	}
	return all
}

func (a arguments) String() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(a)) {
		if a[name].expression != "" {
			text.WriteString(name + " = " + a[name].expression + "\n")
		}
		for _, nested := range a[name].blocks {
			text.WriteString(name + " {\n" + nested.String() + "}\n")
		}
	}
	return text.String()
}

func (a arguments) has(path argumentPath) bool {
	found, present := a[path[0]]
	return present && (len(path) == 1 || len(found.blocks) == 1 && found.blocks[0].has(path[1:]))
}

// with takes the arguments at the paths from other, and removes those that other lacks.
func (a arguments) with(other arguments, paths ...argumentPath) arguments {
	a = maps.Clone(a)
	for _, path := range paths {
		name := path[0]
		switch value, present := other[name]; {
		case len(path) > 1:
			a[name] = argument{blocks: []arguments{a[name].blocks[0].with(value.blocks[0], path[1:])}}
		case present:
			a[name] = value
		default:
			delete(a, name)
		}
	}
	return a
}

// rewritten passes each expression through rewrite.
func (a arguments) rewritten(rewrite func(string) string) arguments {
	all := arguments{}
	for name, old := range a {
		value := argument{expression: rewrite(old.expression)}
		for _, nested := range old.blocks {
			value.blocks = append(value.blocks, nested.rewritten(rewrite))
		}
		all[name] = value
	}
	return all
}

// differingPaths lists the arguments that differ. It enters only lists, since ignore_changes cannot name a part of a set.
func differingPaths(schema *tfjson.SchemaBlock, a, b arguments) (paths []argumentPath) {
	both := maps.Clone(a)
	maps.Copy(both, b)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		nested := schema.NestedBlocks[name]
		if nested != nil && nested.NestingMode == tfjson.SchemaNestingModeList && len(a[name].blocks) == 1 && len(b[name].blocks) == 1 {
			for _, inner := range differingPaths(nested.Block, a[name].blocks[0], b[name].blocks[0]) {
				paths = append(paths, append(argumentPath{name}, inner...))
			}
		} else if (arguments{name: a[name]}).String() != (arguments{name: b[name]}).String() {
			paths = append(paths, argumentPath{name})
		}
	}
	return paths
}

// change is the arguments that change together.
type change []argumentPath

func (c change) String() string {
	var names []string
	for _, path := range c {
		names = append(names, path.String())
	}
	return strings.Join(names, ", ")
}

// changesBetween gives each argument with a new value a change of its own. Those that come or go share one, since
// they often take each other's place.
func changesBetween(schema *tfjson.SchemaBlock, from, to arguments) (changes []change) {
	var swapped change
	for _, path := range differingPaths(schema, from, to) {
		if from.has(path) && to.has(path) {
			changes = append(changes, change{path})
		} else {
			swapped = append(swapped, path)
		}
	}
	if swapped != nil {
		changes = append(changes, swapped)
	}
	return changes
}
