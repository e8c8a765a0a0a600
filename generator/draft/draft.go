// Package draft writes the first version of a spec from an SDK's create call. It takes facts from the SDK, such as
// what is required, and none of its sentences: docs are left empty, and each guess is marked for a person.
package draft

import (
	"cmp"
	"errors"
	"fmt"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

// Request says what to draft.
type Request struct {
	SDK, Call string // as in a spec
	Type      string // the resource's type name, if not the usual one
	Kind      string // where an IBM call creates several kinds of object, the struct of one
}

// drafter is a spec in the making.
type drafter struct {
	Request
	project *spec.Project
	pkg     *sdk.Package
	call    *sdk.Call // the creating one
	source  source
	unions  sdk.Unions
	noun    string // what the SDK calls the object, such as LogGroup
	service string // the word for the API in type names
	region  string // its placeholder, for an AWS service that has regions

	use                []string
	id, idTodo         string
	imports            []string
	types, joined      pairs
	fields, outputs    fields
	skipped            []string // parts of the API that no field can hold
	state              *state
	create             *step
	reads, updates     []*step
	delete             *step
	notFound, conflict []string
}

// source answers what the SDK's types do not say.
type source interface {
	about(owner types.Type, part sdk.Part) facts
}

// facts are what an SDK's comments, tags or discovery document say about a struct's field.
type facts struct {
	required, outputOnly, inputOnly, immutable, deprecated bool

	defaulted bool     // the cloud fills it in when it is left out
	format    string   // a discovery document's, such as google-duration
	values    []string // of an enum
	keys      []mapKey // of a map of settings
}

// New returns the spec and its minimal example. It runs in the module's root, and writes nothing.
func New(specDir string, request Request) (output.Files, error) {
	project, err := spec.Load(specDir, new(spec.Problems)) // another spec's mistake is no obstacle
	if err != nil {
		return nil, err
	}
	d := &drafter{Request: request, project: project, unions: sdk.Unions{}}
	if err := d.findCall(); err != nil {
		return nil, err
	}
	switch d.pkg.Cloud {
	case sdk.Google:
		err = d.draftGoogle()
	case sdk.AWS:
		err = d.draftAWS()
	default:
		err = d.draftIBM()
	}
	if err != nil {
		return nil, err
	}
	path, err := d.name()
	if err != nil {
		return nil, err
	}
	example := d.example(d.applyTraits())
	printed, err := d.print()
	return output.Files{path: printed, filepath.Join("examples", "resources", d.Type, "minimal.tf"): example}, err
}

func (d *drafter) findCall() error {
	var problems spec.Problems
	loaded, err := sdk.Load(d.project.Clouds, []spec.Text{{Pos: spec.Pos{File: d.SDK}, Value: d.SDK}}, &problems)
	if d.pkg = loaded[d.SDK]; d.pkg == nil {
		var problem spec.Problem
		if errors.As(problems.Err(), &problem) {
			return problem
		}
		return err
	}
	if d.call = d.pkg.Call(d.Call); d.call == nil {
		return fmt.Errorf("%s has no call %q%s", d.SDK, d.Call, spec.Suggest(d.Call, d.pkg.CallNames()))
	}
	return nil
}

// siblings returns the specs that use the same SDK package.
func (d *drafter) siblings() []*spec.File {
	return slices.DeleteFunc(slices.Clone(d.project.Files), func(file *spec.File) bool { return file.Specs[0].SDK.Value != d.SDK })
}

var validType = regexp.MustCompile(`^[a-z]+(_[a-z0-9]+)+$`)

// name settles the type name and returns the spec's path. Both follow the package's other specs, if it has any.
func (d *drafter) name() (string, error) {
	folder, _, _ := strings.Cut(d.pkg.API, "/")
	folder = versionSuffix.ReplaceAllString(folder, "")
	name := golang.Snake(cmp.Or(d.Kind, d.noun))
	prefix := d.pkg.Cloud + "_" + cmp.Or(d.service, folder) + "_"
	for _, file := range d.siblings() {
		folder = file.Service
		if shared, found := strings.CutSuffix(file.Specs[0].Type().Value, file.Name); found && len(shared) > len(d.pkg.Cloud+"_") {
			prefix = shared
		}
	}
	if d.Type = cmp.Or(d.Type, prefix+name); !validType.MatchString(d.Type) || !strings.HasPrefix(d.Type, d.pkg.Cloud+"_") {
		return "", fmt.Errorf("%q is no type name: it starts with %s_ and has lower-case letters, digits and underscores", d.Type, d.pkg.Cloud)
	}
	if own, found := strings.CutPrefix(d.Type, prefix); found && own[0] >= 'a' {
		name = own
	}
	for _, file := range d.project.Files {
		if file.Specs[0].Resource.Value == d.Type {
			return "", fmt.Errorf("%s is already defined in %s; choose another name with --type", d.Type, file.Path)
		}
	}
	return filepath.Join(d.project.Dir, d.pkg.Cloud, folder, name+".yaml"), nil
}

// firstCall returns the first of the named calls that the SDK has, nil for none.
func (d *drafter) firstCall(names ...string) *sdk.Call {
	for _, name := range names {
		if call := d.pkg.Call(name); call != nil {
			return call
		}
	}
	return nil
}

// step is one step of the spec.
type step struct {
	untag                  string
	call, hook, when       string
	into, from, send, wait string
	todo                   string
	oneByOne               bool // it owns the settings without listing them
	with, where            pairs
	fields, changes        []string
	find                   *step
}

type pairs [][2]string

func (p *pairs) add(key, value string) { *p = append(*p, [2]string{key, value}) }

// mark adds something that a person must decide.
func mark(todo *string, format string, args ...any) {
	*todo = strings.TrimSpace(*todo + "\n" + fmt.Sprintf(format, args...))
}
