package raw

import (
	"math/rand/v2"
	"reflect"
	"testing"
)

func someObject(random *rand.Rand, depth int) Object {
	o := Object{}
	for range random.IntN(4) {
		values := []any{nil, "", "text", 1.0, []any{"item"}}
		if depth > 0 {
			values = append(values, someObject(random, depth-1), someObject(random, depth-1))
		}
		o[string(rune('a'+random.IntN(3)))] = values[random.IntN(len(values))]
	}
	return o
}

func TestMergingTwiceIsMergingOnceAndChangesNoInput(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		o, patch := someObject(random, 2), someObject(random, 2)
		before := Clone(Object{"o": o, "patch": patch})
		once := Merged(o, patch)
		if !reflect.DeepEqual(Merged(once, patch), once) || !reflect.DeepEqual(before, Object{"o": o, "patch": patch}) {
			t.Fatalf("merging %v gave %v", before, once)
		}
		for key, value := range patch {
			if _, kept := once[key]; kept != (value != nil) {
				t.Fatalf("merging %v gave %v", before, once)
			}
		}
	}
}
