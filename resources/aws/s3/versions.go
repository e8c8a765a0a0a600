package s3

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

const (
	// mostDeletes is how many versions one call may delete.
	mostDeletes = 1000
	// timeSlack is how late a version from before the create can look, since S3's times are in whole seconds.
	timeSlack = 2 * time.Second
)

// noteFirstVersion records where this resource's part of the key's history begins.
func noteFirstVersion(d *lifecycle.Data, version *string) {
	if now, err := http.ParseTime(d.ReplyHeader().Get("Date")); err == nil {
		d.SetString("first_version_id", cmp.Or(convert.Val(version), "null"))
		d.Set("first_upload_time", convert.FromTime(new(now.Add(-time.Since(d.Began())))))
	}
}

// ownVersions deletes a key's versions but for those from before the create. With no record of that, as after an
// import, it deletes all, as the official provider does.
func (p purge) ownVersions(ctx context.Context) error {
	began := convert.Time(p.d.Get("first_upload_time"))
	if began == nil || p.d.Bool("force_destroy") {
		return p.run(ctx)
	}
	h, err := p.history(ctx)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(h.since(p.d.String("first_version_id"), *began), mostDeletes) {
		if err := p.remove(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

// history is what one key holds, newest first.
type history struct {
	versions []types.ObjectVersion
	markers  []types.DeleteMarkerEntry
}

// history stops at the first other key, since a key sorts ahead of the longer ones that its prefix also lists.
func (p purge) history(ctx context.Context) (h history, err error) {
	page, past := &s3.ListObjectVersionsOutput{IsTruncated: new(true)}, false
	for convert.Val(page.IsTruncated) && !past {
		if page, err = p.pageAfter(ctx, page); err != nil {
			return h, err
		}
		for _, version := range page.Versions {
			if past = *version.Key != *p.key; !past {
				h.versions = append(h.versions, version)
			}
		}
		for _, marker := range page.DeleteMarkers {
			if *marker.Key == *p.key {
				h.markers = append(h.markers, marker)
			}
		}
	}
	return h, nil
}

// since lists what came with a create or after it. In the seconds around the create, a version is ours if it is the
// first one, lies above it, or has its bytes, as an upload that was sent twice does.
func (h history) since(firstID string, began time.Time) (own []types.ObjectIdentifier) {
	first := slices.IndexFunc(h.versions, func(version types.ObjectVersion) bool { return convert.Val(version.VersionId) == firstID })
	later := func(stored *time.Time) bool { return !convert.Val(stored).Before(began.Add(timeSlack)) }
	for i, version := range h.versions {
		resent := first >= 0 && convert.Val(version.ETag) == convert.Val(h.versions[first].ETag) && !convert.Val(version.LastModified).Before(began)
		if i <= first || resent || later(version.LastModified) {
			own = append(own, types.ObjectIdentifier{Key: version.Key, VersionId: version.VersionId})
		}
	}
	nothingStays := len(own) == len(h.versions)
	for _, marker := range h.markers {
		if nothingStays || later(marker.LastModified) {
			own = append(own, types.ObjectIdentifier{Key: marker.Key, VersionId: marker.VersionId})
		}
	}
	return own
}
