package main

import (
	"errors"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"terraform.local/steady/generator/spec"
	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/scenario"
)

// subject is one resource or data source that has an official counterpart.
type subject struct {
	cloud, typeName  string
	examples         *example.Set
	official, steady schema
}

// schema is what one provider declares for a subject.
type schema struct {
	*tfjson.Schema
	identity *tfjson.IdentitySchema
}

func (s *subject) String() string {
	if s.examples.DataSource {
		return "data." + s.typeName
	}
	return s.typeName
}

// discover takes the subjects from the specs, so that a new one cannot be missed.
func discover(root string) (subjects []*subject, err error) {
	problems := &spec.Problems{}
	project, err := spec.Load(filepath.Join(root, "resources"), problems)
	if err = errors.Join(err, problems.Err()); err != nil {
		return nil, err
	}
	for _, file := range project.Files {
		for _, s := range file.Specs {
			examples, loadErr := example.Load(root, s.Type().Value, s.DataSource.Given())
			if loadErr == nil && !examples.DataSource && examples.Configs[example.Full] == "" {
				loadErr = errors.New("full.tf is missing")
			}
			if loadErr != nil {
				err = errors.Join(err, fmt.Errorf("the examples of %s: %w", s.Type().Value, loadErr))
			} else if slices.Contains(clouds, file.Cloud) {
				subjects = append(subjects, &subject{cloud: file.Cloud, typeName: s.Type().Value, examples: examples})
			}
		}
	}
	return subjects, err
}

// choose keeps the subjects of these clouds and, if any are named, of these types.
func choose(all []*subject, clouds, types []string) ([]*subject, error) {
	for _, cloud := range clouds {
		if !slices.Contains(cloudsOf(all), cloud) {
			return nil, fmt.Errorf("-cloud takes %v, not %q", cloudsOf(all), cloud)
		}
	}
	chosen := slices.DeleteFunc(slices.Clone(all), func(s *subject) bool {
		return !slices.Contains(clouds, s.cloud) || types != nil && !slices.Contains(types, s.typeName)
	})
	for _, name := range types {
		if !slices.ContainsFunc(chosen, func(s *subject) bool { return s.typeName == name }) {
			return nil, fmt.Errorf("no spec of %v has the type %q", clouds, name)
		}
	}
	return chosen, nil
}

func cloudsOf(subjects []*subject) []string {
	return slices.DeleteFunc(slices.Clone(clouds), func(cloud string) bool {
		return !slices.ContainsFunc(subjects, func(s *subject) bool { return s.cloud == cloud })
	})
}

// sample is one example of a subject, as a module in a configuration that holds many.
type sample struct {
	*subject
	module  string
	example string
	// name is var.name, by which the sample's objects are known in the cloud.
	name string
	// keys, if any, add a copy of the subject that has one instance for each.
	keys []string
}

func samplesOf(subjects []*subject) (samples []sample) {
	for _, s := range subjects {
		for _, name := range s.examples.Names() {
			module := name + "_" + s.typeName
			if s.examples.DataSource {
				module = "data_" + module
			}
			if name != example.Changed {
				samples = append(samples, sample{subject: s, module: module, example: name, name: nameFor(module)})
			}
		}
	}
	return samples
}

// nameFor makes a value for var.name that is the same in every run.
func nameFor(title string) string {
	return fmt.Sprintf("%s%08x", scenario.NamePrefix, crc32.ChecksumIEEE([]byte(title)))
}

// anyName matches what nameFor makes.
var anyName = regexp.MustCompile(scenario.NamePrefix + `[0-9a-f]{8}`)

func (s sample) address() string {
	return "module." + s.module + "." + s.String() + "." + example.Subject
}

// copyName is the name of the subject's copy.
const copyName = "edited"

func (s sample) copyAddress() string {
	return strings.TrimSuffix(s.address(), example.Subject) + copyName
}
