// Package emit prints the model as Go, through the templates. It names functions and lists imports, and decides nothing else.
package emit

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/hooks"
	"terraform.local/steady/generator/model"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/templates"
)

// printer prints one file at a time.
type printer struct {
	templates    *template.Template
	imports      golang.Imports
	declarations []*declaration
	prefix       string      // of the functions of the resource that is being printed
	byHand       hooks.Index // the rest of the package
	err          error
}

type declaration struct {
	name, job string // of a function that others of the same job and code can share
	code      string
}

// printers spares each file the parsing of the templates.
var printers = sync.Pool{New: func() any {
	p := new(printer)
	p.templates = templates.Go(template.FuncMap{
		"node":     p.node,
		"nodes":    func(nodes []*model.Node) string { return joined(nodes, p.node) },
		"function": p.function,
		"type":     func(t types.Type) string { return p.imports.Type(t) },
		"literal":  func(t types.Type) string { return strings.Replace(p.imports.Type(t), "*", "&", 1) },
		"package":  func(pkg *types.Package) string { return p.imports.Add(pkg.Path(), pkg.Name()) },
		"quote":    func(text any) string { return fmt.Sprintf("%q", text) }, // a string or a pattern
		"quoteAll": func(texts []string) string { return joined(texts, strconv.Quote) },
		"values":   spec.Values,
		"duration": golang.Duration,
		"exported": golang.Exported,
		"upper":    strings.ToUpper,
	})
	return p
}}

func joined[T any](items []T, print func(T) string) string {
	printed := make([]string, len(items))
	for i, item := range items {
		printed[i] = print(item)
	}
	return strings.Join(printed, ", ")
}

var commonImports = golang.Imports{
	"cmp": "cmp", "context": "context", "errors": "errors", "fmt": "fmt", "http": "net/http", "slices": "slices", "testing": "testing", "time": "time",
	"schema": "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema", "spectest": golang.ImportPath("internal/spectest"), "sim": golang.ImportPath("sandbox/sim"),
}

// printFile returns a file that is yet to be formatted, and the names of its functions.
func printFile(source, pkg string, fill func(*printer)) (code []byte, names []string, err error) {
	p := printers.Get().(*printer)
	defer printers.Put(p)
	*p = printer{templates: p.templates, imports: maps.Clone(commonImports)}
	for _, name := range []string{"aws", "content", "fault", "google", "ibm", "resource", "retry", "value"} {
		p.imports[name] = golang.ImportPath("provider/" + name)
	}
	fill(p)
	var body strings.Builder
	for _, d := range p.declarations {
		if body.WriteString(d.code + "\n\n"); d.name != "" {
			names = append(names, d.name)
		}
	}
	return []byte(p.print("file", struct {
		Source, Package, Code string
		Imports               [][]string
	}{source, pkg, body.String(), p.imports.Groups(body.String())})), names, p.err
}

func (p *printer) print(name string, data any) string {
	var printed strings.Builder
	if err := p.templates.ExecuteTemplate(&printed, name, data); err != nil && p.err == nil {
		p.err = fmt.Errorf("printing failed, which is a fault in the generator: %w", err)
	}
	return printed.String()
}

func (p *printer) node(n *model.Node) string { return p.print(n.Op, n) }

// declare prints a declaration ahead of the functions that it needs.
func (p *printer) declare(template string, data any) *declaration {
	d := new(declaration)
	p.declarations = append(p.declarations, d)
	d.code = golang.Tidy(p.print(template, data))
	return d
}

// function prints a function, and returns the first of its names that is free. If another does the same job with the
// same code, that one serves for both.
func (p *printer) function(template string, data any) string {
	d := p.declare(template, data)
	job, names := namesFor(template, data)
	for _, other := range p.declarations {
		if other.job == job && other.code == "func "+other.name+d.code {
			p.declarations = slices.DeleteFunc(p.declarations, func(each *declaration) bool { return each == d })
			return other.name
		}
	}
	for i := 0; d.name == ""; i++ {
		name := p.prefix + names[min(i, len(names)-1)]
		if i >= len(names) {
			name += strconv.Itoa(i - len(names) + 2)
		}
		if p.byHand[name] == nil && !slices.ContainsFunc(p.declarations, func(other *declaration) bool { return other.name == name }) {
			d.name, d.job, d.code = name, job, "func "+name+d.code
		}
	}
	return d.name
}
