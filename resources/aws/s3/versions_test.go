package s3

import (
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3/types"
)

func TestVersionsSinceTheCreate(t *testing.T) {
	began := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	at := func(seconds int) *time.Time { return new(began.Add(time.Duration(seconds) * time.Second)) }
	version := func(id, bytes string, seconds int) types.ObjectVersion {
		return types.ObjectVersion{VersionId: &id, ETag: &bytes, LastModified: at(seconds)}
	}
	update, first, theirs := version("update", "b", 60), version("first", "a", 0), version("theirs", "c", 0)
	markers := []types.DeleteMarkerEntry{{VersionId: new("hides-ours"), LastModified: at(30)}, {VersionId: new("hides-theirs"), LastModified: at(-30)}}
	for name, test := range map[string]struct {
		history
		want string
	}{
		"theirs in the same second": {history{versions: []types.ObjectVersion{update, first, theirs}}, "update first"},
		"theirs with our bytes":     {history{versions: []types.ObjectVersion{first, version("theirs", "a", -1)}}, "first"},
		"sent twice":                {history{versions: []types.ObjectVersion{first, version("lost", "a", 0), theirs}}, "first lost"},
		"first is gone":             {history{versions: []types.ObjectVersion{update, theirs}}, "update"},
		"a second destroy":          {history{versions: []types.ObjectVersion{theirs}}, ""},
		"theirs stays deleted":      {history{[]types.ObjectVersion{update, first, version("theirs", "c", -60)}, markers}, "update first hides-ours"},
		"markers alone are no data": {history{[]types.ObjectVersion{first}, markers}, "first hides-ours hides-theirs"},
	} {
		var got []string
		for _, own := range test.since("first", began) {
			got = append(got, *own.VersionId)
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: deletes %v, want %s", name, got, test.want)
		}
	}
}
