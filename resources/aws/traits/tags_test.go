package traits

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/hashicorp/go-cty/cty"

	"terraform.local/steady/provider/setting"
	"terraform.local/steady/provider/value"
)

// Whatever the defaults become and whatever ignored tags others add, a refresh gives back the resource's own tags.
func TestSplitUndoesMerge(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func(keys ...string) map[string]string {
		tags := map[string]string{}
		for _, key := range keys {
			if random.IntN(2) == 0 {
				tags[key] = []string{"", "x", "y"}[random.IntN(3)]
			}
		}
		return tags
	}
	for range 500 {
		tagger := tagging{defaults: some("a", "b", "c"), ignoredKeys: []string{"skip"}, ignoredPrefixes: []string{"aws:"}}
		own := some("a", "b", "d", "skip")
		all := tagger.merge(own)
		inCloud := some("skip", "aws:stack")
		maps.Copy(inCloud, all)
		tagger.defaults = some("a", "b", "c")
		equal(t, fmt.Sprint(tagger.split(inCloud, own, all)), fmt.Sprint(own))
		equal(t, fmt.Sprint(tagger.managed(inCloud)), fmt.Sprint(all))
	}
}

func TestImportedTagsLeaveOutDefaults(t *testing.T) {
	c := value.NewSettings(setting.All(), cty.NilVal)
	c.Set("default_tags.tags", value.FromMap(map[string]string{"team": "a", "stage": "test"}))
	c.Set("ignore_tags.keys", value.FromSlice([]string{"seen"}))
	t.Setenv("TF_AWS_DEFAULT_TAGS_site", "paris")
	t.Setenv("TF_AWS_IGNORE_TAGS_KEY_PREFIXES", "scan:,cost:")
	inCloud := map[string]string{"site": "paris", "team": "a", "stage": "live", "own": "1", "seen": "1", "cost:unit": "1", "aws:stack": "1"}
	equal(t, fmt.Sprint(taggingOf(c, new(value.Object)).split(inCloud, nil, nil)), "map[own:1 stage:live]")
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
}
