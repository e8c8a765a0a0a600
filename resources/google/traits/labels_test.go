package traits

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestRelabelTouchesOnlyManagedKeys(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func() labels {
		result := labels{}
		for range random.IntN(6) {
			result[fmt.Sprint(random.IntN(8))] = fmt.Sprint(random.IntN(3))
		}
		return result
	}
	for range 500 {
		effective, before, now := some(), some(), some()
		got := relabel(effective, before, now)
		for i := range 8 {
			key := fmt.Sprint(i)
			want := now[key]
			if want == "" && before[key] == "" {
				want = effective[key]
			}
			if got[key] != want {
				t.Fatalf("relabel(%v, %v, %v) = %v", effective, before, now, got)
			}
		}
	}
}
