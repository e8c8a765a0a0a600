package standin

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hashicorp/go-cty/cty"
)

// randomTypes returns an official type, and a type of Steady's that lacks some of its attributes and adds others.
func randomTypes(r *rand.Rand, depth int) (official, native cty.Type) {
	theirs, ours := map[string]cty.Type{"id": cty.String}, map[string]cty.Type{"id": cty.String}
	for i := range 5 {
		name, a, b := fmt.Sprint("a", i), cty.String, cty.String
		if depth > 0 && r.IntN(3) == 0 {
			a, b = randomTypes(r, depth-1)
			collect := []func(cty.Type) cty.Type{cty.List, cty.Set}[r.IntN(2)]
			a, b = collect(a), collect(b)
		}
		if side := r.IntN(6); side != 0 {
			if theirs[name] = a; side != 1 {
				ours[name] = b
			}
		} else {
			ours[name] = b
		}
	}
	return cty.Object(theirs), cty.Object(ours)
}

func randomValue(r *rand.Rand, t cty.Type) cty.Value {
	switch {
	case t.IsObjectType():
		values := map[string]cty.Value{}
		for _, name := range slices.Sorted(maps.Keys(t.AttributeTypes())) {
			values[name] = randomValue(r, t.AttributeType(name))
		}
		return cty.ObjectVal(values)
	case r.IntN(5) == 0:
		return cty.NullVal(t)
	case t.IsListType():
		return cty.ListVal([]cty.Value{randomValue(r, t.ElementType()), randomValue(r, t.ElementType())})
	case t.IsSetType():
		return cty.SetVal([]cty.Value{randomValue(r, t.ElementType())})
	}
	return cty.StringVal(fmt.Sprint(r.IntN(9)))
}

func TestWhatSteadyLeavesAloneComesBackWhole(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		official, native := randomTypes(r, 2)
		before := randomValue(r, official)
		narrowed := reshape(before, native)
		if d := compare(official, native); len(d.mismatched) > 0 || !narrowed.Type().Equals(native) {
			t.Fatalf("seed %d: %+v", seed, d)
		}
		id := cty.StringVal("changed")
		if got, want := widen(withAttribute(narrowed, "id", id), before), withAttribute(before, "id", id); !got.RawEquals(want) {
			t.Fatalf("seed %d:\n got %#v\nwant %#v", seed, got, want)
		}
	}
}

func TestCompareAndHolds(t *testing.T) {
	block := func(v cty.Value) cty.Value {
		return cty.ListVal([]cty.Value{cty.ObjectVal(map[string]cty.Value{"off": cty.False, "on": v})})
	}
	official := cty.ObjectVal(map[string]cty.Value{"b": block(cty.True), "empty": cty.ListValEmpty(cty.String), "n": cty.Zero})
	native := cty.Object(map[string]cty.Type{"b": cty.List(cty.EmptyObject), "n": cty.String, "own": cty.String})
	d := compare(official.Type(), native)
	if got := fmt.Sprint(d); got != "{[b.off b.on empty] [own] [n] []}" {
		t.Error(got)
	}
	if held := slices.DeleteFunc(d.lacking, func(path string) bool { return !holds(official, path) }); !slices.Equal(held, []string{"b.on"}) {
		t.Error(held)
	}
}
