package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/hashicorp/hcl/v2"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/setting"
	"terraform.local/steady/provider/value"
)

// SettingsFile is the name of the command's own settings.
const SettingsFile = "steady.hcl"

// Settings are what that file holds.
type Settings struct {
	Path          string    // "" if there is no such file
	Official      []string  `hcl:"official,optional"`
	OfficialRange hcl.Range `hcl:"official,attr_value_range"`
	Retries       []Retry   `hcl:"retry,block"`
}

// Retry is a retry block, as in the provider's.
type Retry struct {
	Resources []string `hcl:"resources,optional"`
	Status    *int     `hcl:"status"`
	Code      string   `hcl:"code,optional"`
	Message   string   `hcl:"message,optional"`
	Action    *string  `hcl:"action"`
	Within    *string  `hcl:"within"`
	Body      hcl.Body `hcl:",body"`

	Range hcl.Range `hcl:",def_range"`
}

// Settings reads the nearest steady.hcl, in the folder or above it.
func (f Folder) Settings() (Settings, error) {
	for dir := string(f); ; dir = filepath.Dir(dir) {
		s := Settings{Path: filepath.Join(dir, SettingsFile)}
		switch err := decodeFile(s.Path, &s); {
		case err == nil:
			return s, s.check()
		case !errors.Is(err, fs.ErrNotExist):
			return s, err
		case dir == filepath.Dir(dir):
			return Settings{}, nil
		}
	}
}

func (s Settings) check() error {
	problems := []error{at(s.OfficialRange, "official", checkPatterns(s.Official))}
	for _, r := range s.Retries {
		if r.Status == nil && r.Code == "" && r.Message == "" {
			problems = append(problems, at(r.Range, "retry", errors.New("it "+setting.MatchesEveryError)))
		}
		arguments, _ := r.Body.JustAttributes() // it has been decoded
		check := func(name string, problem func() error) {
			if argument := arguments[name]; argument != nil {
				problems = append(problems, at(argument.Expr.Range(), name, problem()))
			}
		}
		check("resources", func() error { return checkPatterns(r.Resources) })
		check("status", func() error { return checkArgument("status", value.Val(r.Status)) })
		check("message", func() error { return checkArgument("message", r.Message) })
		check("action", func() error { return checkArgument("action", value.Val(r.Action)) })
		check("within", func() error { return checkArgument("within", value.Val(r.Within)) })
	}
	return errors.Join(problems...)
}

// checkArgument applies the check that the provider's retry block has.
func checkArgument[T string | int](name string, v T) error {
	_, problems := setting.Retry()[name].ValidateFunc(v, "it")
	return errors.Join(problems...)
}

func at(where hcl.Range, name string, problem error) error {
	if problem == nil {
		return nil
	}
	return fmt.Errorf("%s: Invalid %s; %w", where, name, problem)
}

func checkPatterns(patterns []string) error {
	for _, pattern := range patterns {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("%q is no pattern: write a type's name, with * for any text", pattern)
		}
	}
	return nil
}

// Fits reports whether a pattern covers a type.
func Fits(pattern, typeName string) bool {
	fits, _ := path.Match(pattern, typeName) // checked on reading
	return fits
}

// LeavesToOfficial reports whether the official list covers a type.
func (s Settings) LeavesToOfficial(typeName string) bool {
	return slices.ContainsFunc(s.Official, func(pattern string) bool { return Fits(pattern, typeName) })
}

// Rules returns the retry blocks as rules.
func (s Settings) Rules() (rules []*fault.Rule) {
	for _, r := range s.Retries {
		within, _ := time.ParseDuration(cmp.Or(value.Val(r.Within), setting.DefaultWithin)) // checked on reading
		rules = append(rules, &fault.Rule{
			Match:     fault.Match{Status: value.If(r.Status != nil, []int{value.Val(r.Status)}), Code: value.If(r.Code != "", []string{r.Code}), Message: r.Message},
			Resources: r.Resources,
			Action:    cmp.Or(fault.Action(value.Val(r.Action)), fault.Retry),
			Within:    within,
			Because:   fmt.Sprintf("The rule is the retry block on line %d of %s.", r.Range.Start.Line, s.Path),
		})
	}
	return rules
}
