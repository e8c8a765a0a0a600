package resource

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"slices"

	"terraform.local/steady/provider/content"
	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/value"
)

// ContentHash is the attribute that records which bytes a resource holds. The update step that uploads them owns it.
const ContentHash = "content_hash"

func (d *Data) followsContent(name string) bool {
	c := d.resource.Content
	return c != nil && (name == ContentHash || name == c.Reported)
}

// ContentObject returns the URL of the stored object that the resource deploys, or "".
func (d *Data) ContentObject() string { return d.Format(d.resource.Content.Object).String() }

// ContentVersion returns the version of that object, or "" for the latest.
// One that is only left over in state pins nothing.
func (d *Data) ContentVersion() string {
	version := d.resource.Content.Version
	return value.If(d.Is(version) && (d.Refreshing() || d.Configured(version)), d.String(version))
}

// isLocal reports whether the bytes come from this machine. For a stored object, no source at all means empty.
func (d *Data) isLocal() bool {
	c := d.resource.Content
	return d.Is(c.File, c.Text, c.Base64) || c.Stores != ""
}

func (d *Data) source() (content.Source, error) {
	c := d.resource.Content
	if !d.Is(c.File) {
		decoded, err := base64.StdEncoding.DecodeString(d.String(c.Base64))
		return content.Inline(d.String(c.Text) + string(decoded)), err
	}
	source, err := content.File(d.String(c.File))
	if err != nil {
		return source, fmt.Errorf("cannot read %s: %w", c.File, err)
	}
	if c.Limit > 0 && source.Size > c.Limit {
		return source, fmt.Errorf("%s %q has %d bytes, and the limit is %d. %s", c.File, source.Path, source.Size, c.Limit, c.OverLimit)
	}
	return source, nil
}

func (d *Data) localDigest() (content.Source, string, error) {
	source, err := d.source()
	if err != nil {
		return source, "", err
	}
	digest, err := d.session.digests.Of(source, d.resource.Content.Algorithm)
	return source, digest, err
}

// announcedObject returns the digest of the stored object to deploy, if this run has planned or written that object.
func (d *Data) announcedObject() (digest string, known bool) {
	announced, known := d.session.objects.Load(d.ContentObject())
	digest, _ = announced.(string)
	return digest, known && d.ContentVersion() == ""
}

// objectDigest returns "" if the object is not there yet, or not ours to look at.
func (d *Data) objectDigest(ctx context.Context) (string, error) {
	c := d.resource.Content
	if digest, known := d.announcedObject(); known {
		return digest, nil
	}
	var marker string
	step := &Step{Call: "looking at " + d.ContentObject(), Run: func(ctx context.Context, d *Data) (err error) {
		marker, err = c.Stat(ctx, d)
		return err
	}, Ignore: []fault.Match{{Status: []int{301, 400, 403, 404}}}}
	err := d.run(ctx, step, nil)
	return objectMarker(marker), err
}

// objectMarker has both stores' MD5 in one spelling.
func objectMarker(marker string) string { return cmp.Or(content.MD5.Hex(marker), marker) }

// reportedDigest returns the cloud's digest of the bytes, or "" if it only has a marker.
func (d *Data) reportedDigest() string {
	c := d.resource.Content
	if c.OpaqueWhen != nil && c.OpaqueWhen(d) {
		return ""
	}
	return c.Algorithm.Hex(d.String(c.Reported))
}

// pinContent records which bytes this apply uploads, before it does.
func (d *Data) pinContent(ctx context.Context) error {
	c := d.resource.Content
	if c == nil {
		return nil
	}
	d.ignoreMovedContent()
	if err := d.spareOutsideCode(ctx); err != nil {
		return err
	}
	deploys := d.Creating() || d.Changed(ContentHash) || slices.ContainsFunc(d.resource.Update, d.sendsSource)
	var (
		source content.Source
		digest string
		err    error
	)
	switch {
	case deploys && d.ContentObject() != "":
		digest, err = d.objectDigest(ctx)
	case deploys && d.isLocal():
		if source, digest, err = d.localDigest(); err == nil {
			err = d.checkAgainstPlan(source, digest)
		}
	case !deploys && !d.runsOwnCode() && d.isLocal() && d.Changed(c.Arguments()...):
		if _, digest, _ = d.localDigest(); digest != "" && digest == d.liveDigest() { // as after an import
			d.SetString(ContentHash, digest)
			d.MarkChanged(ContentHash, false)
			d.plan.memo.Deployed = d.Old(c.Reported).String()
		}
	}
	if err == nil && deploys {
		d.SetString(ContentHash, digest)
		d.MarkChanged(ContentHash, true)
	}
	return err
}

// sendsSource reports an update step that cannot run without the source. A call that can take a local file always
// needs it. The others take a mask, and need it only to store its new place.
func (d *Data) sendsSource(step *Step) bool {
	c := d.resource.Content
	moves := func(name string) bool { return slices.Contains(step.Fields, name) && d.Changed(name) }
	return step.uploads() && step.due(d) && (c.File != "" || slices.ContainsFunc(c.Arguments(), moves))
}

// ignoreMovedContent keeps a block from counting as changed when only the place of the bytes in it did.
func (d *Data) ignoreMovedContent() {
	names := d.resource.Content.Arguments()
	block := value.RootName(value.First(names))
	if d.Creating() || d.ContentObject() == "" || !value.IsBlock(d.schema[block]) {
		return
	}
	moved := d.fork()
	moved.Revert(block)
	for _, name := range names {
		moved.Set(name, d.Get(name))
	}
	if d.Mismatch(moved.Object, []string{block}, false) == "" && moved.Mismatch(d.Object, []string{block}, false) == "" {
		d.MarkChanged(block, false)
	}
}

func (d *Data) revertContent() {
	for _, name := range slices.Concat(d.resource.Content.Arguments(), d.resource.Content.AllTriggers(), []string{d.resource.Content.Reported}) {
		d.Revert(name)
	}
}

func (d *Data) contentDiffers(found *Data) bool {
	return d.resource.Content != nil && d.isLocal() && found.reportedDigest() != "" && found.reportedDigest() != d.String(ContentHash)
}

func (d *Data) sentNewContent(step *Step) bool {
	return step.uploads() && d.String(ContentHash) != d.Old(ContentHash).String()
}

// unmoved tells a read from before an upload that had no reply of its own: all that the upload changes is as it was.
func (d *Data) unmoved(found *Data, changes []string) (awaited string) {
	moved := slices.ContainsFunc(changes, func(name string) bool { return found.String(name) != d.Old(name).String() })
	return value.If(len(changes) > 0 && !moved, "the new content to read back")
}

// announceStored tells the resources that deploy this object which bytes it has.
func (d *Data) announceStored() {
	if c := d.resource.Content; c != nil && c.Stores != "" && d.Is(c.Reported) {
		d.session.objects.Store(d.Format(c.Stores).String(), objectMarker(d.String(c.Reported)))
	}
}

// OpenContent returns the bytes to upload as a stream, and their number.
func (d *Data) OpenContent() (content.Reader, int64, error) {
	source, err := d.source()
	if err != nil {
		return nil, 0, err
	}
	reader, err := source.Open()
	return reader, source.Size, err
}

// bytesInFlight bounds the uploads that an SDK holds in memory, where it keeps several copies of each.
const bytesInFlight = 64 << 20

// LoadContent returns the bytes to upload, nil if they are in a stored object. Call release when they are sent.
func (d *Data) LoadContent(ctx context.Context) (bytes []byte, release func(), err error) {
	if !d.isLocal() {
		return nil, func() {}, nil
	}
	source, err := d.source()
	if err != nil {
		return nil, nil, err
	}
	weight := min(source.Size, bytesInFlight)
	if d.session.memory.Acquire(ctx, weight) != nil {
		return nil, nil, &fault.Fault{Message: "Still waiting for other uploads to end."}
	}
	release = func() { d.session.memory.Release(weight) }
	if bytes, err = source.Bytes(); err != nil {
		release()
	}
	return bytes, release, err
}

// Deploys reports whether this create or update sends the source. An update that does not must leave it out.
func (d *Data) Deploys() bool { return d.Creating() || d.Changed(ContentHash) }

// Content is a content.Spec with its hooks.
type Content struct {
	content.Spec
	// Stat returns the digest or other marker of the stored object to deploy.
	Stat       func(ctx context.Context, d *Data) (string, error)
	OpaqueWhen Condition // Reported looks like a digest of the bytes, but is none
}

// Upload is the bytes that a resource sends.
type Upload struct{ d *Data }

// Content returns the bytes that the resource sends.
func (d *Data) Content() Upload { return Upload{d} }

// Load returns the bytes to upload, nil if they are in a stored object. Call release when they are sent.
func (u Upload) Load(ctx context.Context) (bytes []byte, release func(), err error) {
	return u.d.LoadContent(ctx)
}
