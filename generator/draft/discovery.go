package draft

import (
	"cmp"
	"encoding/json"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/generator/sdk"
)

// discovery is the description of a Google API that ships beside its Go package.
type discovery struct {
	collection
	ServicePath string
	Schemas     map[string]struct{ Properties map[string]property }
}

type collection struct {
	Methods   map[string]method
	Resources map[string]collection
}

type method struct {
	HTTPMethod, Path, FlatPath string
	ParameterOrder             []string
	Parameters                 map[string]struct{ Pattern string }
}

type property struct {
	Description, Format  string
	Enum                 []string
	ReadOnly, Deprecated bool
	Annotations          struct{ Required []string }
}

func readDiscovery(pkg *sdk.Package) (*discovery, error) {
	source, err := os.ReadFile(filepath.Join(pkg.Dir, pkg.Types.Name()+"-api.json"))
	if err != nil {
		return nil, err
	}
	document := &discovery{}
	return document, json.Unmarshal(source, document)
}

// method takes a name such as Projects.Secrets.Get.
func (c collection) method(name string) method {
	first, rest, nested := strings.Cut(name, ".")
	for key, inner := range c.Resources {
		if nested && sameName(key, first) {
			return inner.method(rest)
		}
	}
	for key, found := range c.Methods {
		if sameName(key, name) {
			return found
		}
	}
	return method{}
}

var pathVariable = regexp.MustCompile(`\{[^}]*\}`)

// serves reports whether a request is one of the named method's.
func (d *discovery) serves(name, verb, path string) bool {
	m := d.method(name)
	pattern := "^" + d.ServicePath + pathVariable.ReplaceAllString(cmp.Or(m.FlatPath, m.Path), "[^/:]*") + "$"
	fits, _ := regexp.MatchString(pattern, path)
	return fits && strings.EqualFold(m.HTTPMethod, verb)
}

// behaviours are the fixed words with which Google starts a description.
var behaviours = regexp.MustCompile(`(?i)^(\[?(required|optional|output.only|input.only|immutable|identifier)[.\]] ?)+`)

func (d *discovery) about(owner types.Type, part sdk.Part) facts {
	described := d.Schemas[sdk.Name(owner)].Properties[part.JSONName()]
	words := strings.ReplaceAll(strings.ToLower(behaviours.FindString(described.Description)), "-", " ")
	about := facts{
		required:   strings.Contains(words, "required") || len(described.Annotations.Required) > 0,
		outputOnly: strings.Contains(words, "output only") || described.ReadOnly || len(described.Annotations.Required) == 0 && slices.Contains([]string{"Id", "SelfLink"}, part.Name),
		inputOnly:  strings.Contains(words, "input only"),
		immutable:  strings.Contains(words, "immutable"),
		deprecated: described.Deprecated,
		format:     described.Format,
	}
	for _, value := range described.Enum {
		if !strings.HasSuffix(value, "UNSPECIFIED") {
			about.values = append(about.values, value)
		}
	}
	return about
}
