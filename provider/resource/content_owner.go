package resource

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"terraform.local/steady/provider/content"
)

// Stand-ins for the cloud's marker of our last deployment.
const (
	awaitsMarker = "?" // no read has shown it yet
	deployedOver = "!" // other code went live during an apply
)

// runsOwnCode reports whether the code in state is what Steady put there. Older state has no marker to compare.
func (d *Data) runsOwnCode() bool {
	deployed := d.plan.memo.Deployed
	return !d.Old(ContentHash).IsZero() &&
		(deployed == "" || deployed == awaitsMarker || deployed == d.Old(d.resource.Content.Reported).String())
}

// liveDigest returns the digest that a source has if it is the code in state, or "" if there is no telling.
func (d *Data) liveDigest() string {
	if d.runsOwnCode() {
		return d.Old(ContentHash).String()
	} else if !d.isLocal() {
		return ""
	}
	return d.asInState().reportedDigest()
}

// sourceRecord is the digest that a refresh found at the source's path or URL. It is empty if nothing could be read.
type sourceRecord struct {
	At     string `json:"at"`
	Digest string `json:"digest"`
}

func (d *Data) sourcePlace() string {
	return d.String(d.resource.Content.File) + d.ContentObject() + d.ContentVersion()
}

// recordedSource returns nil unless a refresh looked at the source that is configured now.
func (d *Data) recordedSource() *sourceRecord {
	if record := d.plan.memo.Source; record != nil && !d.Creating() && record.At == d.sourcePlace() {
		return record
	}
	return nil
}

// refreshContent works out whose code is live, and records the digest of the source.
func (d *Data) refreshContent(ctx context.Context) {
	c, memo := d.resource.Content, d.plan.memo
	if c == nil || d.resource.DataSource {
		return
	}
	var digest string
	if d.Is(c.File, c.Text, c.Base64) {
		_, digest, _ = d.localDigest() // the plan reports a file that cannot be used
	}
	reported, before := d.String(c.Reported), d.Old(c.Reported).String()
	switch {
	case c.Revert && (reported != before || !d.Is(ContentHash)):
		d.SetString(ContentHash, cmp.Or(d.reportedDigest(), digest))
		memo.Deployed = reported
	case !d.Is(ContentHash): // from an import or the official provider; the source's own bytes are nobody else's
		if digest != "" && digest == d.reportedDigest() {
			d.SetString(ContentHash, digest)
			memo.Deployed = reported
		}
	case memo.Deployed == awaitsMarker, d.String(ContentHash) != d.Old(ContentHash).String(): // a read hook may set the hash
		memo.Deployed = reported
	case memo.Deployed == "":
		memo.Deployed = before
	}
	memo.Source = nil
	switch {
	case d.Is(c.File):
		memo.Source = &sourceRecord{d.sourcePlace(), digest}
	case d.ContentObject() != "" && d.ContentVersion() == "" && d.Is(ContentHash) && memo.Deployed == reported:
		digest, _ = d.objectDigest(ctx) // an optional call
		memo.Source = &sourceRecord{d.sourcePlace(), digest}
	}
}

// checkAgainstPlan refuses to upload other bytes than the approved plan saw. A hash argument takes that decision over.
func (d *Data) checkAgainstPlan(source content.Source, digest string) error {
	recorded := d.recordedSource()
	if recorded == nil || recorded.Digest == "" || recorded.Digest == digest || d.hashDecides() || source.MadeByThisCommand() {
		return nil
	}
	if !d.isNew(recorded.Digest) && d.Changed(ContentHash) { // a plan with no refresh has seen these bytes
		return nil
	}
	return fmt.Errorf("%s changed after the plan was made, or since the last refresh. Nothing was uploaded: make a new plan and apply that", source.Path)
}

// spareOutsideCode drops a deployment that only new bytes ask for, if other code has gone live since the last refresh.
func (d *Data) spareOutsideCode(ctx context.Context) error {
	c := d.resource.Content
	asked := d.hashDecides() || d.Changed(c.Arguments()...) || d.Changed(c.Triggers...)
	if d.Creating() || !d.Changed(ContentHash) || asked || c.Revert || d.resource.MovesID() || d.plan.memo.Deployed == awaitsMarker {
		return nil
	}
	// One read proves nothing: it may lag behind our own last deployment, or behind theirs.
	for same, other := 0, 0; ; {
		found, err := d.look(ctx, d.doubtMissing())
		if err != nil {
			return err
		}
		if same++; found.String(c.Reported) != d.Old(c.Reported).String() {
			same, other = 0, other+1
		}
		switch confirm.Attempts {
		case same:
			return nil
		case other:
			d.Revert(ContentHash)
			d.MarkChanged(ContentHash, false)
			d.plan.memo.Deployed, d.seen = deployedOver, found
			d.recovered("Other code was deployed from outside since the last refresh, so the source's new bytes were not deployed.")
			return nil
		}
		sleep(ctx, pollInterval(time.Since(d.began))) // the next read reports an interrupt
	}
}

// noteDeployed records the cloud's marker after an update that deployed, or that moved the marker of our own code.
// If the update failed, the next refresh takes the marker as it finds it, so that the deployment stays in the plan.
func (d *Data) noteDeployed(ran []*Step, err error) {
	c := d.resource.Content
	for _, step := range ran {
		if !step.uploads() {
			continue
		}
		if movesOwn := slices.Contains(step.Changes, c.Reported) && d.runsOwnCode(); !movesOwn && !d.Deploys() {
			continue
		}
		unmoved := d.String(c.Reported) == d.Old(c.Reported).String()
		if d.plan.memo.Deployed = d.String(c.Reported); unmoved && (err != nil || d.sentNewContent(step) && !d.replied[c.Reported]) {
			d.plan.memo.Deployed = awaitsMarker
		}
	}
}
