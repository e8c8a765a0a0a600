package content

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"

	"golang.org/x/sync/semaphore"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/session"
	"terraform.local/steady/provider/value"
)

// Store is what a run knows of its resources' bytes.
type Store struct {
	digests session.Cache[string]
	objects session.Table[string, *string] // digests of the stored objects that this run planned or wrote, by URL
	memory  *semaphore.Weighted
}

// bytesInFlight bounds the uploads that an SDK holds in memory, where it keeps several copies of each.
const bytesInFlight = 64 << 20

// NewStore returns an empty one.
func NewStore() *Store { return &Store{memory: semaphore.NewWeighted(bytesInFlight)} }

// Upload is the bytes that one resource sends, as hooks see them.
type Upload struct {
	spec                 *Spec
	values               *value.Object
	store                *Store
	creating, refreshing bool
}

// Deploys reports whether this create or update sends the source. An update that does not must leave it out.
func (u Upload) Deploys() bool { return u.creating || u.values.Changed(Hash) }

// Object returns the URL of the stored object that the resource deploys, or "".
func (u Upload) Object() string { return u.values.Format(u.spec.Object).String() }

// Version returns the version of that object, or "" for the latest. One that is only left over in state pins nothing.
func (u Upload) Version() string {
	name := u.spec.Version
	return value.If(u.values.Is(name) && (u.refreshing || u.values.Configured(name)), u.values.String(name))
}

// Open returns the bytes as a stream, and their number.
func (u Upload) Open() (Reader, int64, error) {
	source, err := u.source()
	if err != nil {
		return nil, 0, err
	}
	reader, err := source.Open()
	return reader, source.Size, err
}

// Load returns the bytes, nil if they are in a stored object. Call release when they are sent.
func (u Upload) Load(ctx context.Context) (bytes []byte, release func(), err error) {
	if !u.isLocal() {
		return nil, func() {}, nil
	}
	source, err := u.source()
	if err != nil {
		return nil, nil, err
	}
	weight := min(source.Size, bytesInFlight)
	if u.store.memory.Acquire(ctx, weight) != nil {
		return nil, nil, &fault.Fault{Message: "Still waiting for other uploads to end."}
	}
	release = func() { u.store.memory.Release(weight) }
	if bytes, err = source.Bytes(); err != nil {
		release()
	}
	return bytes, release, err
}

func (u Upload) namesLocalSource() bool { return u.values.Is(u.spec.File, u.spec.Text, u.spec.Base64) }

// isLocal reports whether the bytes come from this machine. For a stored object, no source at all means empty.
func (u Upload) isLocal() bool { return u.namesLocalSource() || u.spec.Stores != "" }

func (u Upload) source() (Source, error) {
	s := u.spec
	if !u.values.Is(s.File) {
		decoded, err := base64.StdEncoding.DecodeString(u.values.String(s.Base64))
		return Inline(u.values.String(s.Text) + string(decoded)), err
	}
	source, err := File(u.values.String(s.File))
	if err != nil {
		return source, fmt.Errorf("cannot read %s: %w", s.File, err)
	}
	if s.Limit > 0 && source.Size > s.Limit {
		return source, fmt.Errorf("%s %q has %d bytes, and the limit is %d. %s", s.File, source.Path, source.Size, s.Limit, s.OverLimit)
	}
	return source, nil
}

func (u Upload) localDigest() (Source, string, error) {
	source, err := u.source()
	if err != nil {
		return source, "", err
	}
	digest, err := u.store.Digest(source, u.spec.Algorithm)
	return source, digest, err
}

// digestInRun returns the digest of the stored object to deploy, if this run has planned or written that object.
func (u Upload) digestInRun() (digest string, known bool) {
	published := u.store.objects.Find(u.Object())
	return value.Val(published), published != nil && u.Version() == ""
}

// publish tells the resources that deploy this stored object which bytes it has, or will have.
func (u Upload) publish(digest string) {
	if url := u.values.Format(u.spec.Stores).String(); url != "" {
		u.store.objects.Put(url, &digest)
	}
}

// Publish does so for the bytes that the cloud reports.
func (u Upload) Publish() {
	if u.values.Is(u.spec.Reported) {
		u.publish(objectMarker(u.values.String(u.spec.Reported)))
	}
}

// objectMarker has both stores' MD5 in one spelling.
func objectMarker(marker string) string { return cmp.Or(MD5.Hex(marker), marker) }
