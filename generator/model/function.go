package model

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"terraform.local/steady/generator/spec"
)

// function is one that expressions can call.
type function struct {
	Usage, Doc string

	method      string // of the object that holds the first argument if that is a name, or else of its value
	takesName   bool
	takesRegexp bool
	isTest      bool
	least, most int
}

const many = 100

var functions = map[string]function{
	"old":        {"old(NAME)", "The value before this change.", "Old", true, false, false, 1, 1},
	"changed":    {"changed(NAME)", "Whether this change touches it.", "Changed", true, false, true, 1, 1},
	"configured": {"configured(NAME)", "Whether the configuration sets it.", "Configured", true, false, true, 1, 1},
	"written":    {"written(NAME)", "The value as the configuration has it, where a plan holds the cloud's.", "AsWritten", true, false, false, 1, 1},
	"added": {"added(NAME)", "The new items of a list, or the new and changed entries of a map. Blocks are told apart by their keys, or else by all fields.",
		"Added", true, false, false, 1, 1},
	"removed": {"removed(NAME)", "The items that left a list, or the keys that left a map.", "Removed", true, false, false, 1, 1},
	"updated": {`updated(NAME, "FIELD", ...)`, "The blocks that keep their keys, and in which one of those fields changed. With none given, any field counts.",
		"Updated", true, false, false, 1, many},

	"coalesce":     {"coalesce(A, B, ...)", "The first that is not empty, 0 or false.", "Or", false, false, false, 2, many},
	"optional":     {"optional(A)", "In a template, a part that may be empty.", "Always", false, false, false, 1, 1},
	"path":         {"path(A)", "The same text. In a pattern, one that may hold slashes.", "", false, false, false, 1, 1},
	"basename":     {"basename(A)", "What follows the last slash.", "Base", false, false, false, 1, 1},
	"qualify":      {"qualify(A, PREFIX)", "A with the prefix, unless it has a slash.", "Qualify", false, false, false, 2, 2},
	"capture":      {`capture(A, "REGEXP")`, "The last group of the match, or null.", "Capture", false, true, false, 2, 2},
	"lower":        {"lower(A)", "A in lower case.", "Lower", false, false, false, 1, 1},
	"trimprefix":   {"trimprefix(A, PREFIX)", "A without the prefix.", "TrimPrefix", false, false, false, 2, 2},
	"replace":      {"replace(A, OLD, NEW)", "A with each OLD replaced.", "Replace", false, false, false, 3, 3},
	"contains":     {"contains(LIST, A)", "Whether A is one of the items.", "Contains", false, false, true, 2, 2},
	"trimsuffix":   {"trimsuffix(A, SUFFIX)", "A without the suffix.", "TrimSuffix", false, false, false, 2, 2},
	"base64encode": {"base64encode(A)", "A in base64.", "Base64", false, false, false, 1, 1},
	"without":      {`without(MAP, KEPT, "KEY", ...)`, "MAP without those keys, unless the map KEPT has them too. A key may end in *.", "Without", false, false, false, 3, many},
	"matches":      {`matches(A, "REGEXP")`, "Whether the regular expression finds something in A.", "Matches", false, true, true, 2, 2},
	"startswith":   {"startswith(A, PREFIX)", "Whether A starts so.", "HasPrefix", false, false, true, 2, 2},
	"endswith":     {"endswith(A, SUFFIX)", "Whether A ends so.", "HasSuffix", false, false, true, 2, 2},
}

// Functions lists the usage and meaning of each function.
func Functions() (listed [][2]string) {
	for _, name := range sortedKeys(functions) {
		listed = append(listed, [2]string{functions[name].Usage, functions[name].Doc})
	}
	return listed
}

func (c compiler) call(e *hclsyntax.FunctionCallExpr) *Node {
	f, known := functions[e.Name]
	switch {
	case !known:
		c.Unknown("function", spec.Text{Pos: c.source.Pos, Value: e.Name}, sortedKeys(functions))
		return node("null")
	case len(e.Args) < f.least || len(e.Args) > f.most || e.ExpandFinal:
		return c.fail("%s is called as %s", e.Name, f.Usage)
	case f.takesName:
		return c.askAbout(f.method, e.Args[0], e.Args[1:])
	case f.method == "":
		return c.value(e.Args[0])
	case f.takesRegexp:
		pattern, kind := literal(e.Args[1])
		if kind != "string" {
			return c.fail("%s is called as %s", e.Name, f.Usage)
		}
		return apply(f.method, c.value(e.Args[0]), quoted(c.regexp(spec.Text{Pos: c.source.Pos, Value: pattern})))
	}
	return apply(f.method, each(e.Args, c.value)...)
}

func (c compiler) askAbout(method string, subject hclsyntax.Expression, fields []hclsyntax.Expression) *Node {
	of, name, f := c.attribute(subject)
	asked := ask(of, method, name)
	if asked.field = f; f != nil && method != "Old" && method != "AsWritten" && !f.Block {
		asked.field = nil
	}
	var keys []string
	if f != nil {
		keys = each(slices.DeleteFunc(slices.Clone(f.Children), func(child *Field) bool { return !child.Is("key") }), func(key *Field) string { return key.Name })
	}
	switch method {
	case "Added", "Removed":
		asked.Names = append(asked.Names, keys...)
	case "Updated":
		if asked.Args = []*Node{{Op: "texts", Names: keys}}; len(keys) == 0 {
			c.fail("updated needs a block with a field that is: key")
		}
	}
	for _, field := range fields {
		text, _ := literal(field)
		if f == nil || find(f.Children, text) == nil {
			c.fail("%q is no field of %s", text, name)
		}
		asked.Names = append(asked.Names, text)
	}
	return asked
}
