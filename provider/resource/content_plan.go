package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"terraform.local/steady/provider/value"
)

// notMadeYet stands for the digest of bytes that only the apply will know. It equals no stored one.
const notMadeYet = "?"

// planContent decides whether to deploy. The new hash is planned as unknown, since the apply may yet make the file.
func planContent(ctx context.Context, d *Data) error {
	c := d.resource.Content
	if c == nil {
		return nil
	}
	digest, err := d.plannedDigest(ctx)
	if err != nil {
		return err
	}
	if d.holdsUnnamedBytes(digest) {
		d.announceStored()
		return value.If(d.uploadDue() || d.triggered(""), fmt.Errorf(
			"this change uploads %s again, which would empty it: set %s or %s to its bytes", d.title(), c.File, c.Text))
	}
	deploys := d.Creating() || d.triggered(digest) || d.sourceChanged(digest)
	if deploys {
		d.PlanUnknown(ContentHash)
	}
	switch url := d.Format(c.Stores).String(); {
	case url == "":
	case !d.Known(c.AllTriggers()...): // the file here may be the one that the apply is about to rebuild
		d.session.objects.Store(url, notMadeYet)
	case deploys, d.uploadDue():
		d.session.objects.Store(url, cmp.Or(digest, notMadeYet))
	default:
		d.announceStored()
	}
	return nil
}

func (d *Data) uploadDue() bool {
	return slices.ContainsFunc(d.resource.Update, func(step *Step) bool { return step.uploads() && step.due(d) })
}

func (s *Step) uploads() bool { return slices.Contains(s.Fields, ContentHash) }

// namedSource reports whether state says where the bytes came from, which that of an import does not.
func (d *Data) namedSource() bool {
	return slices.ContainsFunc(d.resource.Content.Arguments(), func(name string) bool { return !d.Old(name).IsZero() })
}

// holdsUnnamedBytes reports a stored object, such as an imported one, whose bytes no configuration has ever named.
func (d *Data) holdsUnnamedBytes(ofNothing string) bool {
	c := d.resource.Content
	named := d.namedSource() || slices.ContainsFunc(c.Arguments(), d.Configured)
	return c.Stores != "" && !d.Creating() && !named && d.liveDigest() != ofNothing
}

// hashDecides reports a configuration that sets a hash argument. Terraform makes one under ignore_changes look set.
func (d *Data) hashDecides() bool {
	return slices.ContainsFunc(d.resource.Content.Hashes, d.Configured)
}

// plannedDigest returns the digest of the source, or "" if there is no telling.
//
// Terraform plans a change again while it applies, with no refresh, and the two plans must agree. So a plan with no
// refresh goes by what the last one recorded, wherever it could be that second plan.
func (d *Data) plannedDigest(ctx context.Context) (string, error) {
	c, recorded := d.resource.Content, d.recordedSource()
	switch {
	case !d.Known(c.Arguments()...):
		return notMadeYet, nil
	case d.ContentObject() != "":
		return d.plannedObjectDigest(ctx, recorded)
	case !d.isLocal():
		return "", nil
	}
	source, digest, err := d.localDigest()
	if errors.Is(err, fs.ErrNotExist) {
		err = nil // the apply may make it, or this machine may only be planning
	}
	if err != nil || recorded == nil || d.wasRefreshed() {
		return digest, err
	}
	if d.Changed(slices.Collect(maps.Keys(d.schema))...) || d.isNew(recorded.Digest) || source.MadeByThisCommand() {
		return recorded.Digest, nil
	}
	return digest, nil // the refresh saw nothing to apply, so this is a new plan under -refresh=false
}

func (d *Data) plannedObjectDigest(ctx context.Context, recorded *sourceRecord) (string, error) {
	c := d.resource.Content
	switch digest, planned := d.announcedObject(); {
	case d.Creating():
		return "", nil
	case planned:
		return digest, nil
	case recorded != nil:
		return recorded.Digest, nil
	case d.Changed(c.Arguments()...), d.Changed(c.Hashes...):
	case !d.wasRefreshed(), !d.runsOwnCode(), d.hashDecides():
		return "", nil
	case d.ContentVersion() != "" && d.String(ContentHash) != d.reportedDigest():
		return "", nil // a version never changes, and no read has put other code's digest in its place
	}
	return d.objectDigest(ctx)
}

func (d *Data) isNew(digest string) bool {
	return digest != "" && digest != d.Old(ContentHash).String()
}

// sourceChanged reports whether the source asks for a deployment, given the digest of its bytes.
func (d *Data) sourceChanged(digest string) bool {
	c, live := d.resource.Content, d.liveDigest()
	namesLive := func(name string) bool { return live != "" && c.Algorithm.Hex(d.String(name)) == live }
	switch {
	case !d.Known(c.Arguments()...):
		return true
	case d.Imported() && !d.namedSource():
		// An imported object is taken to hold what the configuration names, unless its bytes are known to be others.
		return digest == notMadeYet || digest != "" && live != "" && digest != live && !slices.ContainsFunc(c.Hashes, namesLive)
	case d.Changed(c.Arguments()...):
		return digest == "" || digest != live
	}
	return !d.hashDecides() && d.runsOwnCode() && d.isNew(digest)
}

// triggered reports a change to an argument such as source_code_hash. One that merely comes to name the bytes that are
// already there, as it does after an import or beside a multipart etag, is none.
func (d *Data) triggered(digest string) (triggered bool) {
	c, live := d.resource.Content, d.liveDigest()
	for _, name := range c.AllTriggers() {
		switch named := c.Algorithm.Hex(d.String(name)); {
		case !d.Changed(name):
		case !d.Known(name):
			triggered = true
		case named != "" && named == live && (digest == "" || named == digest):
			if name == c.Reported {
				d.PlanUnchanged(name)
			}
		case !d.Is(name):
		case !d.Old(name).IsZero():
			triggered = true
		case !d.Imported() && slices.Contains(c.Hashes, name): // it is set for the first time
			triggered = triggered || digest == "" || digest != live
		}
	}
	return triggered
}
