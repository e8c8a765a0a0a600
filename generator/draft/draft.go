// Package draft writes the first version of a spec and its examples. The fields come from the official schema, or from
// the SDK where a type has none; all else is the same for both. It takes facts from them and none of their sentences:
// docs are left empty, and each guess is marked for a person.
package draft

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/types"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"terraform.local/steady/generator/official"
	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

// Request says what to draft: an official type, or an SDK's create call, or both.
type Request struct {
	Type      string
	SDK, Call string // as in a spec
	Kind      string // where an IBM call creates several kinds of object, the struct of one

	// Get adds an SDK package that go.mod lacks.
	Get func(importPath string) error
}

// drafter is a spec in the making.
type drafter struct {
	Request
	project           *spec.Project
	schema            *official.Type // nil if there is none
	pkg               *sdk.Package
	source            source
	api               api
	unions            sdk.Unions
	readBy, deletedBy string // the first calls of the official provider's read and delete
	noun              string // what the SDK calls the object, such as LogGroup

	ownSDK                         string // empty if the folder's service.yaml names it
	use, imports, notFound, exists []string
	id, idTodo, createdAt, todo    string
	types, timeouts                pairs
	fields, keys                   fields
	state                          *state
	creates, reads, updates        []*step
	delete                         *step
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
}

// merge adds the SDK's facts to the official schema's.
func (f facts) merge(other facts) facts {
	other.deprecated, other.inputOnly = f.deprecated, f.inputOnly || other.inputOnly
	if len(f.values) > 0 {
		other.values = f.values
	}
	return other
}

// New returns the spec, its examples and, for an official type, its schema. It runs in the module's root.
func New(ctx context.Context, specDir string, request Request) (output.Files, error) {
	project, err := spec.Load(specDir, new(spec.Problems)) // another spec's mistake is no obstacle
	if err != nil {
		return nil, err
	}
	d := &drafter{Request: request, project: project, unions: sdk.Unions{}}
	if d.Call != "" {
		if err := d.openSDK(); err != nil {
			return nil, err
		}
	}
	if err := d.checkType(); err != nil {
		return nil, err
	}
	files, accepts := output.Files{}, func(config) bool { return true }
	p, err := d.startOfficial(ctx)
	if err != nil {
		return nil, err
	}
	if p != nil {
		defer func() { p.plugin.Close() }()
		if files[official.Path(specDir, official.Resource, d.Type)], err = d.schema.Format(); err != nil {
			return nil, err
		}
		if err := p.probe(); err != nil {
			return nil, err
		}
		accepts = p.accepts
	}
	if d.draftSteps(); p == nil {
		d.chooseSamples()
	}
	d.examples(files, accepts)
	files[d.path()], err = d.print()
	return files, err
}

// startOfficial returns nil for a type that has no official schema, as long as its create call was named.
func (d *drafter) startOfficial(ctx context.Context) (*prober, error) {
	cloud := official.Cloud(d.Type)
	if official.Versions[cloud] == "" && d.Call != "" {
		return nil, nil
	}
	provider, err := official.Open(ctx, cloud)
	if err != nil {
		return nil, err
	}
	if d.schema, err = provider.Type(official.Resource, d.Type); errors.Is(err, fs.ErrNotExist) {
		if d.Call != "" {
			return nil, nil
		}
		return nil, fmt.Errorf("hashicorp/%s has no %s%s", cloud, d.Type, spec.Suggest(d.Type, slices.Collect(maps.Keys(provider.Resources))))
	} else if err != nil {
		return nil, err
	}
	d.fields = officialFields(d.schema.Block, nil)
	for _, f := range d.fields { // nobody writes these
		if f.name == "id" || f.name == "tags_all" || f.name == "timeouts" {
			f.optional, f.inherited = false, true
		}
	}
	p := &prober{drafter: d, start: func() (*official.Plugin, error) { return provider.Start(ctx, cloud) }}
	p.plugin, err = p.start()
	return p, err
}

// probe finds the create call, unless it was named, and then all that the binary can tell about the arguments.
func (p *prober) probe() error {
	p.chooseSamples()
	p.learnGroups(p.fields, nil)
	if p.Call == "" {
		for _, f := range p.fields.nested().where(p.around(nil).shows).where(isLeaf) {
			p.learnValues(f)
			f.valid, f.todo, f.facts.values = nil, "", nil // they are learnt again, with the SDK's help
		}
		least := p.around(nil)
		read := p.ask("ReadResource", official.Request{Current: p.state(least)})
		if err := p.findSDK(p.apply(nil, least), read.Failure(), p.apply(least, nil)); err != nil {
			return cmp.Or(p.err, err)
		}
	}
	p.match(p.fields, p.api.body(), func(*field) {})
	for _, f := range p.fields.nested().where(isLeaf) {
		p.learnValues(f)
	}
	p.learnImports()
	p.learnTimeouts()
	for _, f := range p.fields.nested() {
		p.learnChanges(f)
	}
	return p.err
}

func isLeaf(f *field) bool { return !f.block }

// step is one step of the spec.
type step struct {
	call, clear, is, when, into, from, where, wait, todo string

	with             pairs
	fields, triggers []string
	find             *step
}

type pairs [][2]string

func (p *pairs) add(key, value string) { *p = append(*p, [2]string{key, value}) }

// mark adds something that a person must decide.
func mark(todo *string, format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !strings.Contains(*todo, text) {
		*todo = strings.TrimSpace(*todo + "\n" + text)
	}
}
