package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/model"
	"terraform.local/steady/generator/spec"
)

var (
	mutants = flag.Int("mutants", 500, "how many changed specs to try")
	seed    = flag.Uint64("seed", 1, "the seed of the first")
)

// TestSpecThatPassesCompiles changes the real specs at random. Each is either refused, or gives code that the
// compiler and SDKv2 accept.
func TestSpecThatPassesCompiles(t *testing.T) {
	t.Chdir(repository)
	var problems spec.Problems
	specs, err := spec.Load(specDir, &problems)
	must(t, err)
	inputs, err := model.Load(specs, &problems)
	must(t, errors.Join(err, problems.Err()))
	var corpus []site
	for _, file := range specs.Files {
		corpus = append(corpus, sites(reflect.ValueOf(file.Specs), "")...)
	}
	passed := 0
	for i := range uint64(*mutants) {
		random := rand.New(rand.NewPCG(*seed+i, 0))
		mutant := clone(reflect.ValueOf(pick(random, specs.Files))).Interface().(*spec.File)
		var changes []string
		for range 1 + random.IntN(3)/2 {
			changes = append(changes, mutate(random, sites(reflect.ValueOf(mutant.Specs), ""), corpus))
		}
		func() {
			describe := fmt.Sprintf("-seed %d -mutants 1: %s with %s", *seed+i, mutant.Path, strings.Join(changes, " and "))
			defer func() {
				if reason := recover(); reason != nil {
					t.Errorf("%s: panic: %v", describe, reason)
				}
			}()
			files, err := compile(t, inputs.SDKs, &spec.Project{Dir: specDir, Clouds: specs.Clouds, Files: []*spec.File{mutant}}, &spec.Problems{})
			if err == nil {
				passed++
				err = verify(t, files, strings.TrimSuffix(mutant.Path, ".yaml")+golang.Suffix)
			} else if !errors.As(err, new(faultOfOurs)) {
				return
			}
			if err != nil {
				t.Errorf("%s:\n%v", describe, err)
			}
		}()
	}
	if t.Logf("%d of %d mutants passed", passed, *mutants); passed < *mutants/10 {
		t.Error("too few passed for this to prove anything")
	}
}

// site is one key of one section of a spec.
type site struct {
	path    string
	section reflect.Type
	key     spec.Key
	value   reflect.Value
}

func sites(v reflect.Value, path string) (found []site) {
	switch {
	case v.Kind() == reflect.Pointer && !v.IsNil():
		return sites(v.Elem(), path)
	case spec.IsMap(v.Type()):
		for _, entry := range v.Seq2() {
			found = append(found, sites(entry.Field(1), path+"."+entry.Field(0).Interface().(spec.Text).Value)...)
		}
	case v.Kind() == reflect.Slice:
		for i, item := range v.Seq2() {
			found = append(found, sites(item, fmt.Sprintf("%s[%v]", path, i))...)
		}
	case v.Kind() == reflect.Struct && v.Type() != reflect.TypeFor[spec.Text]():
		for _, key := range spec.Keys(v.Type()) {
			if value := v.FieldByIndex(key.Index); !slices.Contains([]string{"data", "doc", "mask", "rules", "ignore", "quotas"}, key.Name) {
				found = append(append(found, site{path + "." + key.Name, v.Type(), key, value}), sites(value, path+"."+key.Name)...)
			}
		}
	}
	return found
}

// mutate clears a key, gives it another of its values, or gives it what that key holds elsewhere.
func mutate(random *rand.Rand, own, corpus []site) string {
	section := pick(random, []reflect.Type{reflect.TypeFor[spec.Field](), reflect.TypeFor[spec.Step](), nil})
	for {
		target := pick(random, own)
		if section != nil && target.section != section && random.IntN(1000) > 0 {
			continue
		}
		var donors []reflect.Value
		for _, other := range pick(random, [][]site{own, corpus}) {
			if other.section == target.section && other.key.Name == target.key.Name && !other.value.IsZero() {
				donors = append(donors, other.value)
			}
		}
		if target.key.Enum != "" {
			donors = holding(target.value.Type(), pick(random, strings.Split(target.key.Enum, ",")), "")
		} else if random.IntN(2) == 0 {
			known := words(own)
			donors = holding(target.value.Type(), pick(random, known), pick(random, []string{"${" + pick(random, known) + "}", "${reply." + pick(random, known) + "}", "true", "", "-99999999999"}))
		}
		switch {
		case !target.value.IsZero() && random.IntN(3) == 0:
			target.value.SetZero()
			return "no " + target.path
		case len(donors) == 0:
			continue
		}
		donor := clone(pick(random, donors))
		if donor.Kind() == reflect.Slice && donor.Len() > 0 && random.IntN(2) == 0 {
			donor = reflect.Append(target.value, donor.Index(random.IntN(donor.Len())))
		}
		target.value.Set(donor)
		return target.path + " = " + show(donor)
	}
}

// words lists a spec's names and paths, which are far likelier to get past the checks than any other text.
func words(own []site) []string {
	found := []string{".", "id", "NaN"}
	for _, s := range own {
		switch value := s.value.Interface().(type) {
		case spec.Map[*spec.Field]:
			for _, entry := range value {
				found = append(found, entry.Key.Value)
			}
		case spec.List[spec.Text]:
			if s.key.Name == "api" {
				for _, path := range value {
					found = append(found, path.Value, strings.Split(path.Value, ".")[0])
				}
			}
		}
	}
	return found
}

// holding returns a word as a value of a type, if it can be one.
func holding(t reflect.Type, word, template string) []reflect.Value {
	text := spec.Text{Pos: spec.Pos{Line: 1}, Value: word}
	for _, value := range []any{text, spec.List[spec.Text]{text}, spec.Map[spec.Text]{{Key: text, Value: spec.Text{Pos: text.Pos, Value: template}}}} {
		if reflect.TypeOf(value) == t {
			return []reflect.Value{reflect.ValueOf(value)}
		}
	}
	return nil
}

func show(v reflect.Value) string {
	switch value := v.Interface().(type) {
	case spec.Text:
		return value.Value
	case spec.List[spec.Text]:
		return fmt.Sprint(spec.Values(value))
	}
	return regexp.MustCompile(`\{\S* \d+ \d+\} `).ReplaceAllString(fmt.Sprint(v), "")
}

func clone(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	switch copied.Set(v); {
	case v.Kind() == reflect.Pointer && !v.IsNil():
		copied.Set(clone(v.Elem()).Addr())
	case v.Kind() == reflect.Slice && !v.IsNil():
		copied.Set(reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
		for i := range v.Len() {
			copied.Index(i).Set(clone(v.Index(i)))
		}
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			copied.Field(i).Set(clone(v.Field(i)))
		}
	}
	return copied
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }
