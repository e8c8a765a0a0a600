package content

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

// Plan is the plan that a deployment is part of.
type Plan struct {
	Title     string // names the resource in an error
	Refreshed bool   // this run has read the object
	UploadDue func() bool
	Unknown   func(names ...string)
	Unchanged func(name string)
}

type planner struct {
	Deployment
	plan Plan
}

// Plan decides whether to deploy. The new hash is planned as unknown, since the apply may yet make the file.
func (d Deployment) Plan(ctx context.Context, plan Plan) error {
	p := planner{d, plan}
	digest, err := p.digest(ctx)
	if err != nil {
		return err
	}
	if p.holdsUnnamedBytes(digest) {
		p.Publish()
		return value.If(plan.UploadDue() || p.triggered(""), fmt.Errorf(
			"this change uploads %s again, which would empty it: set %s or %s to its bytes", plan.Title, p.spec.File, p.spec.Text))
	}
	deploys := p.creating || p.triggered(digest) || p.sourceChanged(digest)
	if deploys {
		plan.Unknown(Hash)
	}
	switch {
	case p.spec.Stores == "":
	case !p.values.Known(p.spec.AllTriggers()...): // the file here may be the one that the apply is about to rebuild
		p.publish(notMadeYet)
	case deploys, plan.UploadDue():
		p.publish(cmp.Or(digest, notMadeYet))
	default:
		p.Publish()
	}
	return nil
}

// stateNamesSource reports whether state says where the bytes came from, which that of an import does not.
func (p planner) stateNamesSource() bool {
	return slices.ContainsFunc(p.spec.Arguments(), func(name string) bool { return !p.values.Old(name).IsZero() })
}

// holdsUnnamedBytes reports a stored object, such as an imported one, whose bytes no configuration has ever named.
func (p planner) holdsUnnamedBytes(emptyDigest string) bool {
	named := p.stateNamesSource() || slices.ContainsFunc(p.spec.Arguments(), p.values.Configured)
	return p.spec.Stores != "" && !p.creating && !named && p.liveDigest() != emptyDigest
}

// digest returns that of the source, or "" if there is no telling.
//
// Terraform plans a change again while it applies, with no refresh, and the two plans must agree. So a plan with no
// refresh goes by what the last one recorded, wherever it could be that second plan.
func (p planner) digest(ctx context.Context) (string, error) {
	recorded := p.recordedSource()
	switch {
	case !p.values.Known(p.spec.Arguments()...):
		return notMadeYet, nil
	case p.Object() != "":
		return p.storedDigest(ctx, recorded)
	case !p.isLocal():
		return "", nil
	}
	source, digest, err := p.localDigest()
	if errors.Is(err, fs.ErrNotExist) {
		err = nil // the apply may make it, or this machine may only be planning
	}
	if err != nil || recorded == nil || p.plan.Refreshed {
		return digest, err
	}
	if p.values.Changed(slices.Collect(maps.Keys(p.subject.Schema))...) || p.isNew(recorded.Digest) || source.MadeByThisCommand() {
		return recorded.Digest, nil
	}
	return digest, nil // the refresh saw nothing to apply, so this is a new plan under -refresh=false
}

func (p planner) storedDigest(ctx context.Context, recorded *SourceRecord) (string, error) {
	switch digest, planned := p.digestInRun(); {
	case p.creating:
		return "", nil
	case planned:
		return digest, nil
	case recorded != nil:
		return recorded.Digest, nil
	case p.values.Changed(p.spec.Arguments()...), p.values.Changed(p.spec.Hashes...):
	case !p.plan.Refreshed, !p.runsOwnCode(), p.hashDecides():
		return "", nil
	case p.Version() != "" && p.values.String(Hash) != p.reportedDigest(p.values):
		return "", nil // a version never changes, and no read has put other code's digest in its place
	}
	return p.objectDigest(ctx)
}

// sourceChanged reports whether the source asks for a deployment, given the digest of its bytes.
func (p planner) sourceChanged(digest string) bool {
	live := p.liveDigest()
	namesLive := func(name string) bool { return live != "" && p.spec.Algorithm.Hex(p.values.String(name)) == live }
	switch {
	case !p.values.Known(p.spec.Arguments()...):
		return true
	case p.subject.Imported && !p.stateNamesSource():
		// An imported object is taken to hold what the configuration names, unless its bytes are known to be others.
		return digest == notMadeYet || digest != "" && live != "" && digest != live && !slices.ContainsFunc(p.spec.Hashes, namesLive)
	case p.values.Changed(p.spec.Arguments()...):
		return digest == "" || digest != live
	}
	return !p.hashDecides() && p.runsOwnCode() && p.isNew(digest)
}

// triggered reports a change to an argument such as source_code_hash. A new value that only names the bytes that are
// already there does not count, as after an import or beside a multipart etag.
func (p planner) triggered(digest string) (triggered bool) {
	values, live := p.values, p.liveDigest()
	for _, name := range p.spec.AllTriggers() {
		switch named := p.spec.Algorithm.Hex(values.String(name)); {
		case !values.Changed(name):
		case !values.Known(name):
			triggered = true
		case named != "" && named == live && (digest == "" || named == digest):
			if name == p.spec.Reported {
				p.plan.Unchanged(name)
			}
		case !values.Is(name):
		case !values.Old(name).IsZero():
			triggered = true
		case !p.subject.Imported && slices.Contains(p.spec.Hashes, name): // it is set for the first time
			triggered = triggered || digest == "" || digest != live
		}
	}
	return triggered
}
