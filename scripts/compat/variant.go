package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/scenario"
)

// block is a resource or a data source in an example.
type block struct {
	keyword, typeName, label string
	arguments                arguments
}

func (b block) address() string {
	return strings.TrimPrefix(b.keyword+".", "resource.") + b.typeName + "." + b.label
}

// references matches the block's address in an expression. Its groups are what comes before, and the attribute.
func (b block) references() *regexp.Regexp {
	return regexp.MustCompile(`(^|[^.\w])` + regexp.QuoteMeta(b.address()) + `\b(\.\w+)?`)
}

// variant is an example, taken apart so that its subject can be edited and run alone.
type variant struct {
	*subject
	example string
	// title says what the variant is for, and name is its var.name, which also starts its files and labels.
	title, name string
	// derived is true if it is not an example as written, and so may be invalid.
	derived bool
	// parents are the example's other blocks.
	parents []block
	// The subject is created with first and updated to next. In between, someone else may apply outside.
	first, outside, next arguments
}

// variantsOf returns each sample as a variant whose next is the changed example, if it has one.
func variantsOf(samples []sample) (variants []*variant, err error) {
	for _, s := range samples {
		v := &variant{subject: s.subject, example: s.example, title: s.String() + " " + s.example, name: s.name}
		if v.first, err = v.read(s.example); err != nil {
			return nil, err
		}
		v.next = v.first
		if s.example == example.Full && s.examples.Configs[example.Changed] != "" {
			if v.next, err = v.read(example.Changed); err != nil {
				return nil, err
			}
		}
		if v.ownsObjects() || v.examples.DataSource || v.example == example.Full {
			variants = append(variants, v)
		}
	}
	return variants, nil
}

// ownsObjects is false if var.name has no part in the example. Any copy would then manage the same object.
func (v *variant) ownsObjects() bool {
	return strings.Contains(v.examples.Configs[v.example], "var.name")
}

// read returns the subject's arguments in an example, and adds the parents that are new.
func (v *variant) read(name string) (own arguments, err error) {
	source := []byte(v.examples.Configs[name])
	file, diagnostics := hclsyntax.ParseConfig(source, v.typeName+"/"+name+".tf", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, diagnostics
	}
	for _, parsed := range file.Body.(*hclsyntax.Body).Blocks {
		if len(parsed.Labels) != 2 {
			return nil, fmt.Errorf("%s: only resources and data sources can be compared", parsed.DefRange())
		}
		b := block{parsed.Type, parsed.Labels[0], parsed.Labels[1], argumentsOf(parsed.Body, source)}
		if b.address() == v.examples.Address() {
			own = b.arguments
		} else if !slices.ContainsFunc(v.parents, func(known block) bool { return known.address() == b.address() }) {
			v.parents = append(v.parents, b)
		}
	}
	if own == nil {
		return nil, fmt.Errorf("%s/%s.tf has no %s", v.typeName, name, v.examples.Address())
	}
	return own, nil
}

// derive returns a copy that has objects of its own.
func (v *variant) derive(purpose string, first, next arguments) *variant {
	d := *v
	d.title = v.title + ", " + purpose
	d.name, d.derived, d.first, d.next = nameFor(d.title), true, first, next
	return &d
}

func (v *variant) changes() []change { return changesBetween(v.official.Block, v.first, v.next) }

// unset returns first without the arguments that change in place, but for those that the minimal example needs.
func (v *variant) unset() (arguments, change, error) {
	minimal, err := (&variant{subject: v.subject}).read(example.Minimal)
	var removed change
	for _, path := range differingPaths(v.official.Block, v.first, v.next) {
		top := path[:1]
		if v.first.has(top) && !minimal.has(top) && !slices.ContainsFunc(removed, func(p argumentPath) bool { return p[0] == top[0] }) {
			removed = append(removed, top)
		}
	}
	return v.first.with(nil, removed...), removed, err
}

func (v *variant) subjectWith(a arguments) block {
	if v.examples.DataSource {
		return block{"data", v.typeName, example.Subject, a}
	}
	return block{"resource", v.typeName, example.Subject, a}
}

// relabelled gives a block the label that it has in a configuration with other variants.
func (v *variant) relabelled(b block) block {
	b.label = v.name + "_" + b.label
	return b
}

var variableReference = regexp.MustCompile(`\bvar\.\w+`)

// render prints blocks for a provider, with the variant's labels and the variables' values.
func (v *variant) render(provider string, account scenario.Account, blocks ...block) string {
	var text string
	for _, b := range blocks {
		body := b.arguments.String()
		for _, other := range append(slices.Clone(v.parents), v.subjectWith(nil)) {
			body = other.references().ReplaceAllString(body, "${1}"+v.relabelled(other).address()+"${2}")
		}
		text += fmt.Sprintf("%s %q %q {\nprovider = %s\n%s}\n", b.keyword, b.typeName, v.relabelled(b).label, provider, body)
	}
	variables := account.Variables(v.name)
	return variableReference.ReplaceAllStringFunc(text, func(reference string) string {
		return strconv.Quote(variables[strings.TrimPrefix(reference, "var.")])
	})
}
