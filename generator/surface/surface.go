// Package surface reads the schemas that users see out of generated code, and compares two versions of them.
// It only parses, so an old revision needs neither its SDKs nor its generator.
package surface

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Surface maps names, such as aws_s3_bucket and data.aws_region, to their schemas. These hold no functions.
type Surface map[string]*schema.Resource

// DataPrefix starts a data source's name.
const DataPrefix = "data."

// Add takes in the resources and data sources of a generated file.
func (s Surface) Add(path string, source []byte) error {
	file, err := parser.ParseFile(token.NewFileSet(), path, source, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	returned := map[string]ast.Expr{}
	var resources []literal
	for _, declaration := range file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || function.Body == nil || len(function.Body.List) != 1 {
			continue
		}
		if statement, ok := function.Body.List[0].(*ast.ReturnStmt); ok && len(statement.Results) == 1 {
			returned[function.Name.Name] = statement.Results[0]
			if value := composite(statement.Results[0]); value.Type != nil && strings.HasSuffix(types.ExprString(value.Type), ".Resource") {
				resources = append(resources, keyed(value))
			}
		}
	}
	for _, resource := range resources {
		described := &schema.Resource{Schema: attributes(returned[resource.text("Schema")]), SchemaVersion: resource.number("SchemaVersion")}
		for _, name := range append(resource.texts("Aliases"), resource.text("Type")) { // earlier revisions have aliases
			if resource.flag("DataSource") {
				name = DataPrefix + name
			}
			s[name] = described
		}
	}
	return nil
}

func attributes(expression ast.Expr) map[string]*schema.Schema {
	result := map[string]*schema.Schema{}
	for name, value := range keyed(composite(expression)) {
		result[name] = attribute(keyed(composite(value)))
	}
	return result
}

func attribute(l literal) *schema.Schema {
	s := &schema.Schema{
		Required: l.flag("Required"), Optional: l.flag("Optional"), Computed: l.flag("Computed"), ForceNew: l.flag("ForceNew"),
		Sensitive: l.flag("Sensitive"), WriteOnly: l.flag("WriteOnly"), MinItems: l.number("MinItems"), MaxItems: l.number("MaxItems"),
		ConflictsWith: l.texts("ConflictsWith"), RequiredWith: l.texts("RequiredWith"),
		ExactlyOneOf: l.texts("ExactlyOneOf"),
	}
	for kind := schema.TypeBool; kind <= schema.TypeSet; kind++ {
		if l.text("Type") == "schema."+kind.String() {
			s.Type = kind
		}
	}
	if l["Default"] != nil {
		s.Default = l.text("Default")
	}
	if item := keyed(composite(l["Elem"])); item["Schema"] != nil {
		s.Elem = &schema.Resource{Schema: attributes(item["Schema"])}
	} else if len(item) > 0 {
		s.Elem = attribute(item)
	}
	return s
}

// literal is a composite literal by its keys.
type literal map[string]ast.Expr

// composite returns an empty literal for any other expression.
func composite(expression ast.Expr) *ast.CompositeLit {
	switch expression := expression.(type) {
	case *ast.UnaryExpr:
		return composite(expression.X)
	case *ast.CompositeLit:
		return expression
	}
	return &ast.CompositeLit{}
}

func keyed(value *ast.CompositeLit) literal {
	l := literal{}
	for _, element := range value.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			l[text(pair.Key)] = pair.Value
		}
	}
	return l
}

// text returns a string's contents, and the code of any other expression.
func text(expression ast.Expr) string {
	if expression == nil {
		return ""
	}
	code := types.ExprString(expression)
	if unquoted, err := strconv.Unquote(code); err == nil {
		return unquoted
	}
	return code
}

func (l literal) text(key string) string { return text(l[key]) }

func (l literal) flag(key string) bool { return l.text(key) == "true" }

func (l literal) number(key string) int {
	number, _ := strconv.Atoi(l.text(key)) // generated code leaves out a 0
	return number
}

func (l literal) texts(key string) (texts []string) {
	for _, element := range composite(l[key]).Elts {
		texts = append(texts, text(element))
	}
	return texts
}
