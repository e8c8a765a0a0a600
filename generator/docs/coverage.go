package docs

import (
	"os"
	"path/filepath"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"terraform.local/steady/generator/model"
	"terraform.local/steady/internal/example"
)

// Unexampled lists the arguments that none of a resource's examples sets, and that compat therefore never compares.
// A block stands for those inside it.
func (s *Subject) Unexampled() (unset []string) {
	r, configs := s.Resource, s.Examples.Configs
	variants, _ := os.ReadFile(filepath.Join(example.Folder(".", r.Type, r.DataSource), "variants.tf")) // most types have none
	set := map[string]bool{}
	for _, source := range []string{configs[example.Minimal], configs[example.Full], configs[example.Changed], string(variants)} {
		file, _ := hclsyntax.ParseConfig([]byte(source), "", hcl.InitialPos) // the tests report an example that does not parse
		for _, block := range file.Body.(*hclsyntax.Body).Blocks {
			if block.Type == "resource" && len(block.Labels) > 0 && block.Labels[0] == r.Type {
				noteArguments(set, "", block.Body)
			}
		}
	}
	model.Walk(r.Fields, func(f *model.Field) {
		if !f.Output && !set[f.Path()] && (f.Parent == nil && f.Inherit == "" || set[f.Parent.Path()]) {
			unset = append(unset, f.Path())
		}
	})
	return unset
}

func noteArguments(set map[string]bool, prefix string, body *hclsyntax.Body) {
	for name := range body.Attributes {
		set[prefix+name] = true
	}
	for _, block := range body.Blocks {
		set[prefix+block.Type] = true
		noteArguments(set, prefix+block.Type+".", block.Body)
	}
}
