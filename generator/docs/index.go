package docs

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/generator/model"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/provider/setting"
	"terraform.local/steady/provider/value"
)

// IndexPath is the provider's page.
var IndexPath = filepath.Join(Dir, "index.md")

// Index is what the template index.md prints.
type Index struct {
	Settings []Entry // those that no one cloud owns
	Clouds   []Cloud
}

// Cloud is a cloud's part of the provider's page.
type Cloud struct {
	Name, RulesHeading     string
	Settings               []Entry
	Resources, DataSources []Link
	Rules                  []Rule
}

func rulesHeading(cloud string) string { return "Errors across " + cloudName(cloud) }

// NewIndex describes the provider block and each cloud.
func NewIndex(project *model.Project) *Index {
	index, shares := &Index{Settings: settings(setting.Shared())}, setting.Clouds()
	for _, name := range slices.Sorted(maps.Keys(shares)) {
		cloud := Cloud{Name: cloudName(name), RulesHeading: rulesHeading(name), Settings: settings(shares[name])}
		if i := slices.IndexFunc(project.Clouds, func(own *model.Cloud) bool { return own.Name == name }); i >= 0 {
			for _, rule := range project.Clouds[i].Spec.Rules {
				cloud.Rules = append(cloud.Rules, newRule(rule, spec.Text{}))
			}
		}
		cloud.Resources, cloud.DataSources = links(project, name, false), links(project, name, true)
		index.Clouds = append(index.Clouds, cloud)
	}
	return index
}

func links(project *model.Project, cloud string, dataSources bool) (found []Link) {
	for _, r := range project.Resources {
		if r.File.Cloud == cloud && r.DataSource == dataSources {
			found = append(found, Link{code(r.Type), pagePath(r)})
		}
	}
	slices.SortFunc(found, func(a, b Link) int { return strings.Compare(a.Target, b.Target) })
	return found
}

// settings leaves out those with no description, which the block around them describes as a group.
func settings(block value.Schema) (described []Entry) {
	kind := func(s *schema.Schema) string { return strings.ToLower(strings.TrimPrefix(s.Type.String(), "Type")) }
	for _, name := range slices.Sorted(maps.Keys(block)) {
		s, of := block[name], "string"
		if s.Description == "" {
			continue
		}
		if elem, typed := s.Elem.(*schema.Schema); typed {
			of = kind(elem)
		}
		facts := typeName(kind(s), of, value.IsBlock(s), s.MaxItems == 1) + value.If(s.Required, ", required") + value.If(s.Sensitive, ", sensitive")
		described = append(described, Entry{Name: name, Facts: facts, Doc: inline(s.Description)})
		if inner, isBlock := s.Elem.(*schema.Resource); isBlock {
			described = append(described, indented(settings(inner.Schema))...)
		}
	}
	return described
}
