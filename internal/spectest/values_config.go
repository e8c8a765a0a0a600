package spectest

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/provider/value"
)

// argument is an argument or a block at any depth.
type argument struct {
	*schema.Schema
	path []string
}

func (a argument) String() string { return strings.Join(a.path, ".") }

func argumentsOf(block value.Schema, prefix []string) (all []argument) {
	for _, name := range slices.Sorted(maps.Keys(block)) {
		if s := block[name]; value.IsArgument(s) && (name != "id" || prefix != nil) {
			a := argument{s, append(slices.Clone(prefix), name)}
			if all = append(all, a); value.IsBlock(s) {
				all = append(all, argumentsOf(inside(s), a.path)...)
			}
		}
	}
	return all
}

// zero returns the argument's 0, false or empty value. That of a block is one with nothing in it.
func (a argument) zero() any {
	switch {
	case value.IsBlock(a.Schema):
		return []any{map[string]any{}}
	case a.Type == schema.TypeSet:
		return []any{}
	}
	return a.Type.Zero()
}

// writes reports whether a body sets the argument or block at a path.
func writes(body *hclwrite.Body, path []string) bool {
	return len(path) == 0 || body.GetAttribute(path[0]) != nil || slices.ContainsFunc(body.Blocks(), func(block *hclwrite.Block) bool {
		return block.Type() == path[0] && writes(block.Body(), path[1:])
	})
}

// holders returns every block that can hold the argument, in a configuration or a state.
func (a argument) holders(root map[string]any) []map[string]any {
	blocks := []map[string]any{root}
	for _, name := range a.path[:len(a.path)-1] {
		var inner []map[string]any
		for _, block := range blocks {
			for i := range items(block[name]) {
				inner = append(inner, blockAt(items(block[name]), i))
			}
		}
		blocks = inner
	}
	return blocks
}

// values returns the argument's value in each block that can hold it.
func (a argument) values(root map[string]any) (values []any) {
	for _, block := range a.holders(root) {
		values = append(values, block[a.path[len(a.path)-1]])
	}
	return values
}

// with returns a configuration that gives the argument this value wherever it can stand. nil removes it.
func (a argument) with(config map[string]any, value any) map[string]any {
	var edited map[string]any
	encoded, _ := json.Marshal(config) // it came from JSON
	_ = json.Unmarshal(encoded, &edited)
	for _, block := range a.holders(edited) {
		block[a.path[len(a.path)-1]] = value
	}
	return edited
}

// namePlaceholder stands for var.name in the subject, so that each object can have a name of its own.
const namePlaceholder = scenario.NamePrefix + "00000000"

// base is a configuration on which arguments are tried.
type base struct {
	name      string
	config    string
	subject   *hclwrite.Body
	arguments []argument
}

func (r *trial) bases() (all []*base) {
	for _, name := range []string{example.Full, example.Changed, example.Minimal} {
		if config, exists := r.Configs[name]; exists {
			_, subject := r.parse(config)
			all = append(all, &base{name: name + ".tf", config: config, subject: subject.Body()})
		}
	}
	variants, diagnostics := hclwrite.ParseConfig([]byte(r.Variants), example.VariantsFile, hcl.InitialPos)
	if diagnostics.HasErrors() {
		r.t.Fatal(diagnostics)
	}
	config := r.Configs[example.Minimal]
	for _, block := range variants.Body().Blocks() {
		if block.Type() == "resource" && block.Labels()[0] == r.Type {
			all = append(all, &base{name: block.Labels()[1] + " in " + example.VariantsFile, config: config, subject: block.Body()})
		} else {
			config += "\n" + string(block.BuildTokens(nil).Bytes())
		}
	}
	return all
}

// evaluate applies an example without its subject, whose arguments the CLI works out as an output instead. It returns
// a function that gives them with any value for var.name.
func (r *trial) evaluate(b *base) func(name string) map[string]any {
	r.t.Helper()
	file, subject := r.parse(b.config)
	for _, block := range file.Body().Blocks() {
		if block == subject || strings.Contains(string(block.BuildTokens(nil).Bytes()), r.Address()) {
			file.Body().RemoveBlock(block)
		}
	}
	arguments := strings.NewReplacer("var.name", strconv.Quote(namePlaceholder), "path.module", strconv.Quote(filepath.ToSlash(r.dir.Path))).
		Replace(fmt.Sprintf("merge(%s, %s)", asObject(subject.Body()), asObject(b.subject)))
	r.write(fmt.Sprintf("%s\noutput %q {\nsensitive = true\nvalue = jsonencode(%s)\n}\n", file.Bytes(), example.Subject, arguments))
	r.Apply(r.dir, "-refresh=false")
	outputs, err := r.dir.Outputs()
	r.Must(err)
	return func(name string) (named map[string]any) {
		r.Must(json.Unmarshal([]byte(strings.ReplaceAll(text(outputs[example.Subject]), namePlaceholder, name)), &named))
		return named
	}
}

// withBlocksOf adds to a configuration the resources and data sources that only the earlier one has.
func (r *trial) withBlocksOf(earlier, config string) string {
	r.t.Helper()
	file, _ := r.parse(config)
	old, diagnostics := hclwrite.ParseConfig([]byte(earlier), r.Type, hcl.InitialPos)
	if diagnostics.HasErrors() {
		r.t.Fatal(diagnostics)
	}
	for _, block := range old.Body().Blocks() {
		if len(block.Labels()) == 2 && file.Body().FirstMatchingBlock(block.Type(), block.Labels()) == nil {
			config += "\n" + string(block.BuildTokens(nil).Bytes())
		}
	}
	return config
}

// asObject prints a body as an expression, in which each kind of block is a list.
func asObject(body *hclwrite.Body) string {
	var lines []string
	for name, attribute := range body.Attributes() {
		if name != "depends_on" && name != "provider" {
			lines = append(lines, fmt.Sprintf("%s = (%s\n)", name, attribute.Expr().BuildTokens(nil).Bytes()))
		}
	}
	blocks := map[string][]string{}
	for _, block := range body.Blocks() {
		blocks[block.Type()] = append(blocks[block.Type()], asObject(block.Body()))
	}
	for name, objects := range blocks {
		lines = append(lines, fmt.Sprintf("%s = [%s]", name, strings.Join(objects, ", ")))
	}
	return "{\n" + strings.Join(lines, "\n") + "\n}"
}
