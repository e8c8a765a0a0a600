package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/tfcli"
)

const (
	stateFile    = "terraform.tfstate"
	stateVersion = 4
)

// state is a state file of version 4, whole enough to be written back.
type state struct {
	Version          int             `json:"version"`
	TerraformVersion string          `json:"terraform_version"`
	Serial           int             `json:"serial"`
	Lineage          string          `json:"lineage"`
	Resources        []stateResource `json:"resources"`
}

type stateResource struct {
	Module    string     `json:"module,omitempty"`
	Mode      string     `json:"mode"`
	Type      string     `json:"type"`
	Name      string     `json:"name"`
	Provider  string     `json:"provider"`
	Instances []instance `json:"instances"`
}

type instance struct {
	Key             any             `json:"index_key,omitempty"`
	SchemaVersion   int             `json:"schema_version"`
	Attributes      map[string]any  `json:"attributes"`
	Sensitive       json.RawMessage `json:"sensitive_attributes,omitempty"`
	IdentityVersion int             `json:"identity_schema_version"`
	Identity        map[string]any  `json:"identity,omitempty"`
	Private         string          `json:"private,omitempty"`
	Dependencies    []string        `json:"dependencies,omitempty"`
}

func readState(dir *tfcli.Dir) (s state, err error) {
	text, err := os.ReadFile(filepath.Join(dir.Path, stateFile))
	if err == nil {
		err = json.Unmarshal(text, &s)
	}
	return s, err
}

func (s state) write(dir *tfcli.Dir) error {
	text, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return dir.WriteFile(stateFile, text)
}

func (r stateResource) isSubjectOf(of sample) bool {
	return r.Module == "module."+of.module && r.Type == of.typeName && r.Name == example.Subject
}

// subjectOf returns the sample's subject, or an empty instance if the state lacks it.
func (s state) subjectOf(of sample) instance {
	for _, r := range s.Resources {
		if r.isSubjectOf(of) && len(r.Instances) > 0 {
			return r.Instances[0]
		}
	}
	return instance{}
}

// handedToSteady returns the state as "state replace-provider" would leave it.
func (s state) handedToSteady() state {
	s.Resources = slices.Clone(s.Resources)
	for i := range s.Resources {
		s.Resources[i].Provider = `provider["` + tfcli.Source + `"]`
	}
	return s
}

// split returns the resources that match, and the others.
func (s state) split(match func(stateResource) bool) (matching, others state) {
	s.Version = stateVersion
	matching, others = s, s
	matching.Resources = slices.DeleteFunc(slices.Clone(s.Resources), func(r stateResource) bool { return !match(r) })
	others.Resources = slices.DeleteFunc(slices.Clone(s.Resources), match)
	return matching, others
}
