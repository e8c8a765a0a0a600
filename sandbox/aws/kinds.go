package aws

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/rules"
	"terraform.local/steady/sandbox/sim"
)

// kind is one sort of object, such as the Table of CreateTable and DescribeTable. The model shows most of it, and the
// service's file says the rest.
type kind struct {
	// These say how Objects finds one.
	MadeBy   []string `json:"made_by"`
	Read     string
	Details  []string // further reads, whose replies join the object
	Input    doc      // what those calls need beyond the object's own fields
	ID       string
	Hidden   bool
	GoneWith string `json:"gone_with"` // a field that only an object which awaits its deletion has

	// These correct moto, for a kind that has a Key.
	Key   []string      // the fields of requests and replies that name the object
	ARN   rules.Pattern // its group takes the name out of an ARN
	Keeps []string      // fields that the sandbox stores in moto's place
	Rules rules.List    // for the kept fields, on each write
	Shows rules.List    // for the object, in each reply
	Calls map[string]callSettings
	State struct {
		Field, Creating, Updating, Deleting, Failed string
		Busy                                        struct{ Code, Message string } // refuses a write meanwhile
	}

	noun string
}

// callSettings is for a call about an object that must exist.
type callSettings struct {
	Local bool       // moto does not have the call, or gets it wrong
	Rules rules.List // follow the kind's
	Shows rules.List // for the whole reply
}

// inferKinds adds a kind for each noun that one call makes and another reads.
func (s *service) inferKinds() error {
	if s.Objects == nil {
		s.Objects = map[string]*kind{}
	}
	names := slices.Sorted(maps.Keys(s.Operations))
	for _, name := range names {
		if verb, noun := s.Operations[name].split(); slices.Contains([]string{"Create", "Put", "Import", "Register", "Request"}, verb) {
			k := cmp.Or(s.Objects[raw.Singular(noun)], &kind{})
			k.MadeBy, s.Objects[raw.Singular(noun)] = append(k.MadeBy, name), k
		}
	}
	for noun, k := range s.Objects {
		k.noun = noun
		for _, name := range []string{"Get" + noun, "Describe" + noun, "Get" + noun + "Attributes", "Describe" + noun + "s", "List" + noun + "s"} {
			if k.Read == "" && s.Operations[name] != nil {
				k.Read = name
			}
		}
		for _, name := range slices.Concat(k.MadeBy, k.Details, slices.Collect(maps.Keys(k.Calls)), []string{k.Read}) {
			if name != "" && s.Operations[name] == nil {
				return fmt.Errorf("%s has no call %s", s.name, name)
			}
		}
		if k.Read != "" && k.Details == nil {
			k.Details = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !s.isDetail(k, s.Operations[name]) })
		}
	}
	return nil
}

// isDetail holds for another read of one object by the same key, if that key names the kind, as TableName does.
func (s *service) isDetail(k *kind, op *operation) bool {
	key := s.shapeOf(s.Operations[k.Read].Input).Required
	verb, _ := op.split()
	return op.Name != k.Read && len(key) > 0 && (verb == "Get" || verb == "Describe") && s.access(op) == sim.Get &&
		k.bare(key[len(key)-1]) != key[len(key)-1] && slices.Equal(key, s.shapeOf(op.Input).Required)
}

// bare takes the kind's noun off a field's name: RestApi's restApiId becomes Id.
func (k *kind) bare(field string) string {
	if n := len(k.noun); len(field) > n && capital(field[:n]) == k.noun {
		return field[n:]
	}
	return field
}
