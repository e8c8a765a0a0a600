package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"

	"github.com/goccy/go-yaml"
)

// Where two providers are compared. A finding starts with one of these, and compat.yaml names them.
const (
	inSchema   = "schema"
	inPlan     = "planned value"
	inState    = "value in state"
	inIdentity = "identity"
	inCloud    = "object in the cloud"
	inAction   = "planned action"
	elsewhere  = "switch in another "

	inPermissions = "permissions"
	inUpdated     = "object after an update"
	inMask        = "mask of an update"
	inHeaders     = "request header"
	inOutside     = "change from outside"
	inMixed       = "mixed providers"
	// onRemoval follows inUpdated and inMask where the update only drops arguments.
	onRemoval = " that removes arguments"
)

var excusable = []string{
	inSchema, inPlan, inState, inIdentity, inCloud, inAction, elsewhere + "account", elsewhere + "project", elsewhere + "region",
	inPermissions, inUpdated, inUpdated + onRemoval, inMask, inMask + onRemoval, inHeaders, inOutside, inMixed,
}

// excusesFile lies beside a type's examples.
const excusesFile = "compat.yaml"

// excuses are the contents of excusesFile. Each map's values are reasons.
type excuses struct {
	// Skip says why the official provider has no such type.
	Skip        string        `yaml:"skip"`
	Differences []*difference `yaml:"differences"`
	// Unserved holds the official arguments, attributes and blocks that Steady leaves out, such as "block.name".
	Unserved map[string]string `yaml:"unserved"`
	// Chosen holds the fields, in the cloud or in state, whose value is new with each object and that no mask finds.
	Chosen map[string]string `yaml:"chosen"`
	// ZeroIsAbsent holds the fields that the cloud shows only if they were sent, even as false or 0.
	ZeroIsAbsent map[string]string `yaml:"zero_is_absent"`
}

// difference is one that Steady has on purpose, or cannot help. The guides tell users of those that they can meet.
type difference struct {
	In []string `yaml:"in"`
	// Match is a pattern for the start of the finding's detail.
	Match   string `yaml:"match"`
	Because string `yaml:"because"`

	pattern *regexp.Regexp
}

func (d *difference) covers(check, detail string) bool {
	return slices.Contains(d.In, check) && d.pattern.MatchString(detail)
}

func loadExcuses(path string) (e excuses, _ error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return e, nil
	}
	if err == nil {
		err = yaml.UnmarshalWithOptions(text, &e, yaml.Strict())
	}
	if err == nil {
		err = e.validate()
	}
	if err != nil {
		return e, fmt.Errorf("%s: %w", path, err)
	}
	return e, nil
}

func (e excuses) validate() (err error) {
	for i, d := range e.Differences {
		if d == nil || len(d.In) == 0 || d.Match == "" || d.Because == "" {
			return fmt.Errorf("difference %d needs in, match and because", i+1)
		}
		for _, check := range d.In {
			if !slices.Contains(excusable, check) {
				return fmt.Errorf("difference %d: in takes %q, not %q", i+1, excusable, check)
			}
		}
		if d.pattern, err = regexp.Compile("^(?:" + d.Match + ")"); err != nil {
			return fmt.Errorf("difference %d: %w", i+1, err)
		}
	}
	for _, reasons := range []map[string]string{e.Unserved, e.Chosen, e.ZeroIsAbsent} {
		for name, reason := range reasons {
			if reason == "" {
				return fmt.Errorf("%s needs a reason", name)
			}
		}
	}
	return nil
}
