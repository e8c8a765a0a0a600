package s3

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

const (
	// mostDeletes is how many versions one call may delete.
	mostDeletes = 1000
	// timeSlack is how late a version from before the create can look, since S3's times are in whole seconds.
	timeSlack = 2 * time.Second
)

// noteFirstVersion records where this resource's part of the key's history begins.
func noteFirstVersion(d *resource.Data, version *string) {
	if now, err := http.ParseTime(d.ReplyHeader().Get("Date")); err == nil {
		d.SetString(ObjectAttr.FirstVersionId, cmp.Or(value.Val(version), "null"))
		d.Set(ObjectAttr.FirstUploadTime, value.FromTime(new(now.Add(-time.Since(d.Began())))))
	}
}

// ownVersions deletes a key's versions but for those from before the create. With no record of that, as after an
// import, it deletes all, as the official provider does.
func (p purge) ownVersions(ctx context.Context) error {
	began := value.Time(p.d.Get(ObjectAttr.FirstUploadTime))
	if began == nil || p.d.Bool(ObjectAttr.ForceDestroy) {
		return p.run(ctx)
	}
	h, err := p.history(ctx)
	if err != nil {
		return err
	}
	return p.removeAll(ctx, h.since(p.d.String(ObjectAttr.FirstVersionId), *began))
}

// deleteSuperseded deletes the versions of a resource whose successor has stored newer ones under the same key.
func deleteSuperseded(ctx context.Context, d *resource.Data, client *s3.Client, in *s3.DeleteObjectInput) (*s3.DeleteObjectOutput, error) {
	p := purge{d, client, in.Bucket, in.Key}
	h, err := p.history(ctx)
	if err != nil {
		return nil, err
	}
	began := value.Val(value.Time(d.Get(ObjectAttr.FirstUploadTime))) // with no record, all count as its own
	return nil, p.removeAll(ctx, h.upTo(d.String(ObjectAttr.VersionId)).since(d.String(ObjectAttr.FirstVersionId), began))
}

func (p purge) removeAll(ctx context.Context, versions []types.ObjectIdentifier) error {
	for batch := range slices.Chunk(versions, mostDeletes) {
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
	for value.Val(page.IsTruncated) && !past {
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

// upTo leaves out all that came after a version, and always the newest. It is empty if that version is gone.
func (h history) upTo(lastID string) history {
	last := h.index(lastID)
	if last < 0 {
		return history{}
	}
	return history{h.versions[max(last, 1):], slices.DeleteFunc(slices.Clone(h.markers), func(marker types.DeleteMarkerEntry) bool {
		return value.Val(marker.IsLatest) || value.Val(marker.LastModified).After(value.Val(h.versions[last].LastModified))
	})}
}

func (h history) index(id string) int {
	return slices.IndexFunc(h.versions, func(version types.ObjectVersion) bool { return value.Val(version.VersionId) == id })
}

// since lists what came with a create or after it. In the seconds around the create, a version is ours if it is the
// first one, lies above it, or has its bytes, as an upload that was sent twice does.
func (h history) since(firstID string, began time.Time) (own []types.ObjectIdentifier) {
	first := h.index(firstID)
	later := func(stored *time.Time) bool { return !value.Val(stored).Before(began.Add(timeSlack)) }
	for i, version := range h.versions {
		resent := first >= 0 && value.Val(version.ETag) == value.Val(h.versions[first].ETag) && !value.Val(version.LastModified).Before(began)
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
