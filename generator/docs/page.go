// Package docs works out the Registry's pages: one for each resource and data source, and the provider's own.
package docs

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"terraform.local/steady/generator/bind"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/internal/example"
)

// Dir is the folder of the pages.
const Dir = "docs"

// Page is what the template page.md prints. Its text is Markdown, but for the front matter's, which is YAML.
type Page struct {
	Path, Source                string
	Title, Subcategory, Summary string // front matter

	Type, Kind, Doc       string
	Minimal, Full         string
	Variables             bool // the examples use some
	Arguments, Attributes []Entry
	Timeouts              []Entry
	Import                *Import
	Rules                 []Rule
	CloudRules            Link
}

// Import says how to import a resource.
type Import struct {
	Forms    []string
	Example  string
	Identity string
	Regional bool // takes ID@REGION
}

// Link is a Markdown link.
type Link struct{ Text, Target string }

var cloudNames = map[string]string{"aws": "AWS", "google": "Google Cloud", "ibm": "IBM Cloud"}

func cloudName(cloud string) string { return cmp.Or(cloudNames[cloud], cloud) }

// pagePath is relative to Dir. The Registry drops a provider's own name from file names, and these have another.
func pagePath(r *bind.Resource) string {
	if r.IsDataSource() {
		return "data-sources/" + r.Spec.Type().Value + ".md"
	}
	return "resources/" + r.Spec.Type().Value + ".md"
}

// NewPage describes a resource or data source.
func NewPage(r *bind.Resource, examples *example.Set) *Page {
	s, kind := r.Spec, "Resource"
	if r.IsDataSource() {
		kind = "Data Source"
	}
	summary, _, _ := strings.Cut(strings.TrimSpace(s.Doc.Value), "\n\n")
	page := &Page{
		Path: filepath.Join(Dir, pagePath(r)), Source: filepath.ToSlash(r.File.Path),
		Title: strconv.Quote(s.Type().Value + " " + kind + " - Steady"), Subcategory: strconv.Quote(cloudName(r.File.Cloud)), Summary: strconv.Quote(oneLine(summary)),
		Type: s.Type().Value, Kind: kind, Doc: prose(s.Doc.Value),
		Minimal:  codeBlock("terraform", examples.Configs[example.Minimal]),
		Timeouts: timeouts(s.Timeouts), Import: importOf(r), Rules: ownRules(s),
		CloudRules: Link{"rules for all of " + cloudName(r.File.Cloud), "../index.md#" + anchor(rulesHeading(r.File.Cloud))},
	}
	if full, exists := examples.Configs[example.Full]; exists {
		page.Full = codeBlock("terraform", full)
	}
	page.Variables = strings.Contains(page.Minimal+page.Full, "var.")
	page.Arguments, page.Attributes = entries(r)
	return page
}

func anchor(heading string) string { return strings.ToLower(strings.ReplaceAll(heading, " ", "-")) }

func timeouts(limits spec.Timeouts) (listed []Entry) {
	for i, limit := range []spec.Text{limits.Create, limits.Read, limits.Update, limits.Delete} {
		if limit.Given() {
			listed = append(listed, Entry{Name: []string{"create", "read", "update", "delete"}[i], Doc: limit.Value})
		}
	}
	return listed
}

func importOf(r *bind.Resource) *Import {
	if len(r.ImportIDs) == 0 {
		return nil
	}
	described := &Import{}
	for _, form := range r.ImportIDs {
		described.Forms = append(described.Forms, code(readableForm(form)))
	}
	described.Example = codeBlock("terraform", "import {\n  to = "+r.Spec.Type().Value+"."+example.Subject+
		"\n  id = "+strconv.Quote(optionalPart.ReplaceAllString(readableForm(r.ImportIDs[0]), ""))+"\n}")
	if identity := r.Spec.Identity; identity != nil {
		names := make([]string, len(identity.Of))
		for i, name := range identity.Of {
			names[i] = code(strings.TrimSuffix(name.Value, "?"))
		}
		described.Identity = strings.Join(names, ", ")
	}
	region := r.Spec.Fields.Get("region")
	described.Regional = r.File.Cloud == "aws" && region != nil && region.Inherit.Given() && !strings.Contains(r.ImportIDs[0], "{region}")
	return described
}

var (
	placeholderEnd = regexp.MustCompile(`(\|\w+)?(\.\.\.)?\}`)
	optionalPart   = regexp.MustCompile(`\[[^\[\]]*\]`)
)

// readableForm drops what only the parser needs to know.
func readableForm(form string) string {
	return strings.ReplaceAll(placeholderEnd.ReplaceAllString(form, "}"), "{_}", "{...}")
}
