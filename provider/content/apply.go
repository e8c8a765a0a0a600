package content

import (
	"context"
	"fmt"
	"slices"

	"terraform.local/steady/provider/value"
)

// IgnoreMove keeps a block from counting as changed when only the place of the bytes in it did.
func (d Deployment) IgnoreMove() {
	names := d.spec.Arguments()
	block := value.RootName(value.First(names))
	if d.creating || d.Object() == "" || !value.IsBlock(d.subject.Schema[block]) {
		return
	}
	moved := d.values.Clone()
	moved.Revert(block)
	for _, name := range names {
		moved.Set(name, d.values.Get(name))
	}
	if d.values.Mismatch(moved, []string{block}, false) == "" && moved.Mismatch(d.values, []string{block}, false) == "" {
		d.values.MarkChanged(block, false)
	}
}

// YieldsToOutsideCode reports a deployment that only new bytes ask for. It must be dropped if other code has gone live
// since the last refresh.
func (d Deployment) YieldsToOutsideCode() bool {
	asked := d.hashDecides() || d.values.Changed(d.spec.Arguments()...) || d.values.Changed(d.spec.Triggers...)
	return !d.creating && d.values.Changed(Hash) && !asked && !d.spec.Revert && d.record.Deployed != markerUnknown
}

// Drop takes the deployment out of this update, and records that the live code is someone else's.
func (d Deployment) Drop() {
	d.values.Revert(Hash)
	d.values.MarkChanged(Hash, false)
	d.record.Deployed = deployedOver
}

// Pin records which bytes this apply uploads, before it does. needed says that a step cannot run without them.
func (d Deployment) Pin(ctx context.Context, needed bool) (err error) {
	var (
		source Source
		digest string
	)
	switch {
	case !d.Deploys() && !needed:
		d.recogniseLiveCode()
		return nil
	case d.Object() != "":
		digest, err = d.objectDigest(ctx)
	case d.isLocal():
		if source, digest, err = d.localDigest(); err == nil {
			err = d.checkAgainstPlan(source, digest)
		}
	}
	if err == nil {
		d.values.SetString(Hash, digest)
		d.values.MarkChanged(Hash, true)
	}
	return err
}

// recogniseLiveCode takes the live code for ours when a newly named source has the same bytes, as after an import.
func (d Deployment) recogniseLiveCode() {
	if d.runsOwnCode() || !d.isLocal() || !d.values.Changed(d.spec.Arguments()...) {
		return
	}
	if _, digest, _ := d.localDigest(); digest != "" && digest == d.liveDigest() {
		d.values.SetString(Hash, digest)
		d.values.MarkChanged(Hash, false)
		d.record.Deployed = d.old(d.spec.Reported)
	}
}

// checkAgainstPlan refuses to upload other bytes than the approved plan saw. A hash argument takes that decision over.
func (d Deployment) checkAgainstPlan(source Source, digest string) error {
	recorded := d.recordedSource()
	if recorded == nil || recorded.Digest == "" || recorded.Digest == digest || d.hashDecides() || source.MadeByThisCommand() {
		return nil
	}
	if !d.isNew(recorded.Digest) && d.values.Changed(Hash) { // a plan with no refresh has seen these bytes
		return nil
	}
	return fmt.Errorf("%s changed after the plan was made, or since the last refresh. Nothing was uploaded: make a new plan and apply that", source.Path)
}

// Differs reports whether an object that was found is known to hold other bytes than were sent.
func (d Deployment) Differs(found *value.Object) bool {
	return d.isLocal() && d.reportedDigest(found) != "" && d.reportedDigest(found) != d.values.String(Hash)
}

// Revert keeps the deployment in the next plan.
func (d Deployment) Revert() {
	for _, name := range slices.Concat(d.spec.Arguments(), d.spec.AllTriggers(), []string{d.spec.Reported}) {
		d.values.Revert(name)
	}
}

// NoteUpload records the cloud's marker after an upload that deployed, or that moved the marker of our own code.
// If the marker may be yet to move, the next refresh takes it as it finds it.
func (d Deployment) NoteUpload(movesMarker, mayLag bool) {
	if !d.Deploys() && (!movesMarker || !d.runsOwnCode()) {
		return
	}
	if d.record.Deployed = d.values.String(d.spec.Reported); mayLag && d.record.Deployed == d.old(d.spec.Reported) {
		d.record.Deployed = markerUnknown
	}
}
