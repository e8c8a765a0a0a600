package resourcecontroller

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestNormalTagsIgnoreOrderCaseAndRepeats(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var tags, respelt []string
		for range random.IntN(8) {
			tag := fmt.Sprintf("team:%c", 'a'+random.IntN(5))
			tags, respelt = append(tags, tag), slices.Insert(respelt, random.IntN(len(respelt)+1), strings.ToUpper(tag), tag)
		}
		if !slices.Equal(normalTags(tags), normalTags(respelt)) {
			t.Fatalf("%q and %q differ", tags, respelt)
		}
	}
}
