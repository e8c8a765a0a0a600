package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"terraform.local/steady/provider/content"
	"terraform.local/steady/provider/convert"
)

// planContent decides whether the bytes changed. The new hash is planned as unknown, since the apply may yet make the file.
func planContent(ctx context.Context, d *Data) error {
	c := d.resource.Content
	if c == nil {
		return nil
	}
	source, digest, err := d.plannedDigest(ctx)
	if err != nil {
		return err
	}
	if d.holdsUnnamedBytes(digest) {
		d.announceStored()
		return convert.If(d.uploadDue() || d.triggered(""), fmt.Errorf(
			"this change uploads %s again, which would empty it: set %s or %s to its bytes", d.title(), c.File, c.Text))
	}
	changed := d.Creating() || d.bytesChanged(digest) || d.triggered(digest)
	if changed, err = d.agreeWithPlan(source, digest, changed); err != nil {
		return err
	}
	if changed {
		d.PlanUnknown(ContentHash)
	}
	pending := changed || d.Changed(slices.Collect(maps.Keys(d.schema))...)
	if digest != "" && (source.Path != "" || d.ContentObject() != "") {
		d.session.notes.Leave(d.noteKey(), convert.If(pending, &content.Note{Digest: digest, Changed: changed, Stamp: source.Stamp()}))
	}
	switch url := d.Format(c.Stores).String(); {
	case url == "":
	case !d.Known(c.Triggers...): // the file here may be the one that the apply is about to rebuild
		d.session.objects.Store(url, notMadeYet)
	case changed, d.uploadDue():
		d.session.objects.Store(url, convert.From(digest).Or(convert.From(notMadeYet)).String())
	default:
		d.announceStored()
	}
	return nil
}

func (d *Data) uploadDue() bool {
	return slices.ContainsFunc(d.resource.Update, func(step *Step) bool { return slices.Contains(step.Fields, ContentHash) && step.due(d) })
}

// holdsUnnamedBytes reports a stored object, such as an imported one, whose bytes no configuration has ever named.
func (d *Data) holdsUnnamedBytes(ofNothing string) bool {
	c := d.resource.Content
	named := slices.ContainsFunc(c.Arguments(), func(name string) bool { return d.Configured(name) || !d.Old(name).IsZero() })
	return c.Stores != "" && !d.Creating() && !named && d.String(ContentHash) != ofNothing
}

// notMadeYet stands for the digest of bytes that only the apply will know. It equals no stored one.
const notMadeYet = "?"

// plannedDigest returns "" if there is no telling.
func (d *Data) plannedDigest(ctx context.Context) (source content.Source, digest string, err error) {
	c := d.resource.Content
	switch {
	case !d.Known(c.Arguments()...):
		return source, notMadeYet, nil
	case d.ContentObject() != "" && d.Creating():
	case d.ContentObject() != "" && d.ContentVersion() != "" && !d.Changed(c.Arguments()...) && d.String(ContentHash) != cmp.Or(d.reportedDigest(), d.String(c.Reported)):
		// A version never changes, and no refresh has put other code's digest in its place.
	case d.ContentObject() != "":
		digest, err = d.objectDigest(ctx)
	case d.isLocal():
		if source, digest, err = d.localDigest(); errors.Is(err, fs.ErrNotExist) {
			err = nil // the apply may make it, or this machine may only be planning
		}
	}
	return source, digest, err
}

func (d *Data) bytesChanged(digest string) bool {
	c := d.resource.Content
	imported := !slices.ContainsFunc(c.Arguments(), func(name string) bool { return !d.Old(name).IsZero() })
	switch {
	case imported && (!d.isLocal() || !d.Is(ContentHash)):
		return digest == notMadeYet // what runs is taken to be what the configuration names
	case digest == "", !d.Is(ContentHash):
		return d.Changed(c.Arguments()...)
	}
	return digest != d.String(ContentHash)
}

// triggered reports a change to an argument such as source_code_hash. One that merely comes to name the bytes that are
// already there, as it does after an import or beside a multipart etag, is none.
func (d *Data) triggered(digest string) (triggered bool) {
	c := d.resource.Content
	for _, name := range c.Triggers {
		switch named := c.Algorithm.Hex(d.String(name)); {
		case !d.Changed(name):
		case !d.Known(name):
			triggered = true
		case named != "" && named == d.String(ContentHash) && (digest == "" || named == digest):
			if name == c.Reported {
				d.PlanUnchanged(name)
			}
		default:
			triggered = triggered || !d.Old(name).IsZero() && d.Is(name)
		}
	}
	return triggered
}

func (d *Data) noteKey() string {
	return fmt.Sprintln(d.resource.Type, d.Old("id"), d.String(d.resource.Content.File), d.ContentObject())
}

// agreeWithPlan keeps the plan that Terraform makes again during an apply in line with the one that was approved.
// Only that second plan comes with no refresh before it, unless the user turned refreshing off.
func (d *Data) agreeWithPlan(source content.Source, digest string, changed bool) (bool, error) {
	if _, refreshed := d.session.refreshed.Load(d.resource.Type + d.ID()); refreshed || !changed || d.Creating() {
		return changed, nil
	}
	if note := d.session.notes.Earlier(d.noteKey()); note == nil || note.Changed || note.Digest == digest {
		return true, nil
	}
	if source.Path != "" && source.MadeByThisCommand() {
		return false, nil // too late for this apply; the next plan shows it
	}
	d.session.notes.Leave(d.noteKey(), nil)
	return false, d.stalePlan(source)
}

// checkAgainstPlan refuses to upload other bytes than the approved plan saw.
func (d *Data) checkAgainstPlan(source content.Source, digest string) error {
	if source.Path == "" {
		return nil
	}
	note := d.session.notes.Earlier(d.noteKey())
	d.session.notes.Leave(d.noteKey(), nil)
	if note != nil && note.Digest != digest && !source.MadeByThisCommand() {
		return d.stalePlan(source)
	}
	return nil
}

func (d *Data) stalePlan(source content.Source) error {
	return fmt.Errorf("%s%s changed after the plan was made. Nothing was uploaded: make a new plan and apply that", source.Path, d.ContentObject())
}
