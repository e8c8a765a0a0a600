// Package example reads the configurations that go with each spec. They become its page and its acceptance test, and
// are what the comparison with the official provider runs.
//
//	examples/resources/TYPE/minimal.tf, full.tf, changed.tf, test.yaml
//	examples/data-sources/TYPE/minimal.tf
package example

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
)

// The names of the configurations.
const (
	Minimal = "minimal" // the required arguments
	Full    = "full"    // as many as can stand together
	Changed = "changed" // full, with new values for those that change in place
)

// Subject is the name of the resource or data source that a configuration is about.
const Subject = "this"

// VariantsFile holds the blocks that a type's examples lack. Each resource of that type in it lays its arguments over
// those of minimal.tf's subject. Other blocks above it join that example.
const VariantsFile = "variants.tf"

// Set is the examples of one resource or data source.
type Set struct {
	Type       string
	DataSource bool
	// Configs holds the configurations that exist, by name. They have no terraform, provider or variable block.
	Configs map[string]string
	// Variants is the text of VariantsFile.
	Variants string
	Exceptions
}

// Exceptions are the contents of test.yaml: what the cloud keeps a test from checking, each with the reason.
type Exceptions struct {
	// Skip maps checks, such as SkipRemake, to reasons.
	Skip map[string]string `yaml:"skip"`
	// Unverified maps attributes that an import or a data source gives another value, such as "block.name", to reasons.
	Unverified map[string]string `yaml:"unverified"`
	// Leaves maps the sandbox's kinds of object that outlive a destroy to reasons.
	Leaves map[string]string `yaml:"leaves"`
	// Resends maps the calls that the first apply after an import may make to reasons.
	Resends map[string]string `yaml:"resends"`
	// Values maps arguments, such as "block.name", whose empty or removed value the cloud cannot hold, to reasons.
	Values map[string]string `yaml:"values"`
	// Replaces maps the top-level arguments whose change a plan step turns into a replacement to reasons.
	Replaces map[string]string `yaml:"replaces"`
	// Namesake maps what a create does about another state's object of the same name, such as NamesakeBeside, to the reason.
	Namesake map[string]string `yaml:"namesake"`
}

// What a create may do about another state's object, other than stop. The spec says if it joins or overwrites.
const (
	NamesakeBeside = "beside" // it makes a further object
	NamesakeUnseen = "unseen" // it joins the object if the look is denied, since reading needs another permission
)

// The checks that test.yaml can skip.
const (
	SkipGenerateConfig = "generate_config" // a generated configuration plans clean
	SkipDeleted        = "deleted"         // a deletion from outside shows in the plan
	SkipListed         = "listed"          // the sandbox shows what a create made
	SkipRemake         = "remake"          // the next apply makes the object again
)

// Folder returns where a type's examples lie in a checkout.
func Folder(root, typeName string, dataSource bool) string {
	if dataSource {
		return filepath.Join(root, "examples", "data-sources", typeName)
	}
	return filepath.Join(root, "examples", "resources", typeName)
}

// Load reads a type's examples. Only minimal.tf must exist; if it does not, the error is an fs.ErrNotExist.
func Load(root, typeName string, dataSource bool) (*Set, error) {
	folder := Folder(root, typeName, dataSource)
	set := &Set{Type: typeName, DataSource: dataSource, Configs: map[string]string{}}
	for _, name := range []string{Minimal, Full, Changed} {
		switch text, err := read(filepath.Join(folder, name+".tf")); {
		case err == nil:
			set.Configs[name] = text
		case name == Minimal || !errors.Is(err, fs.ErrNotExist):
			return nil, err
		}
	}
	var err error
	if set.Variants, err = read(filepath.Join(folder, VariantsFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return set, set.readExceptions(filepath.Join(folder, "test.yaml"))
}

func read(path string) (string, error) {
	text, err := os.ReadFile(path)
	return strings.ReplaceAll(string(bytes.TrimPrefix(text, []byte("\ufeff"))), "\r\n", "\n"), err
}

func (s *Set) readExceptions(path string) error {
	text, err := read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if err := yaml.UnmarshalWithOptions([]byte(text), &s.Exceptions, yaml.Strict()); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for check, reason := range s.Skip {
		if known := []string{SkipGenerateConfig, SkipDeleted, SkipRemake, SkipListed}; reason == "" || !slices.Contains(known, check) {
			return fmt.Errorf("%s: skip takes %s, each with a reason, so not %q", path, strings.Join(known, ", "), check)
		}
	}
	for outcome, reason := range s.Namesake {
		if reason == "" || outcome != NamesakeBeside && outcome != NamesakeUnseen {
			return fmt.Errorf("%s: namesake takes %s or %s, with a reason, so not %q", path, NamesakeBeside, NamesakeUnseen, outcome)
		}
	}
	return nil
}

// Address returns the subject's address, such as "data.aws_region.this".
func (s *Set) Address() string {
	if s.DataSource {
		return "data." + s.Type + "." + Subject
	}
	return s.Type + "." + Subject
}

// Names lists the configurations that exist, in the order in which they can be applied.
func (s *Set) Names() (names []string) {
	for _, name := range []string{Minimal, Full, Changed} {
		if _, exists := s.Configs[name]; exists {
			names = append(names, name)
		}
	}
	return names
}
