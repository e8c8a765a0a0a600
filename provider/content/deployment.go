package content

import (
	"cmp"
	"context"
	"slices"

	"terraform.local/steady/provider/value"
)

// Subject is what the decision to deploy needs to know of a resource and of the operation on it.
type Subject struct {
	Spec                           *Spec
	Schema                         value.Schema
	Values                         *value.Object
	Record                         *Record
	Creating, Refreshing, Imported bool
	// Stat returns the marker of the stored object to deploy: "" if it is not there yet, or not ours to read.
	Stat func(context.Context) (string, error)
	// Opaque reports values in which Spec.Reported looks like a digest of the bytes, but is none.
	Opaque func(*value.Object) bool
}

// Deployment decides whether a resource's source is deployed. Code follows its source, and belongs to whoever deployed
// it last.
type Deployment struct {
	Upload
	subject Subject
	record  *Record
}

// Deployment returns that of a resource.
func (s *Store) Deployment(of Subject) Deployment {
	return Deployment{Upload{of.Spec, of.Values, s, of.Creating, of.Refreshing}, of, of.Record}
}

func (d Deployment) old(name string) string { return d.values.Old(name).String() }

// runsOwnCode reports whether the code in state is what Steady put there. Older state has no marker to compare.
func (d Deployment) runsOwnCode() bool {
	deployed := d.record.Deployed
	return d.old(Hash) != "" && (deployed == "" || deployed == markerUnknown || deployed == d.old(d.spec.Reported))
}

// reportedDigest returns the cloud's digest of the bytes, or "" if it only has a marker.
func (d Deployment) reportedDigest(values *value.Object) string {
	return value.If(!d.subject.Opaque(values), d.spec.Algorithm.Hex(values.String(d.spec.Reported)))
}

// liveDigest returns the digest that a source has if it is the code in state, or "" if there is no telling.
func (d Deployment) liveDigest() string {
	if d.runsOwnCode() {
		return d.old(Hash)
	} else if !d.isLocal() {
		return ""
	}
	return d.reportedDigest(value.Prior(d.values))
}

func (d Deployment) objectDigest(ctx context.Context) (string, error) {
	if digest, known := d.digestInRun(); known {
		return digest, nil
	}
	marker, err := d.subject.Stat(ctx)
	return objectMarker(marker), err
}

func (d Deployment) isNew(digest string) bool { return digest != "" && digest != d.old(Hash) }

// hashDecides reports a configuration that sets a hash argument. Terraform makes one under ignore_changes look set.
func (d Deployment) hashDecides() bool {
	return slices.ContainsFunc(d.spec.Hashes, d.values.Configured)
}

func (d Deployment) sourcePlace() string {
	return d.values.String(d.spec.File) + d.Object() + d.Version()
}

// recordedSource returns nil unless a refresh looked at the source that is configured now.
func (d Deployment) recordedSource() *SourceRecord {
	source := d.record.Source
	return value.If(source != nil && !d.creating && source.At == d.sourcePlace(), source)
}

// Refresh works out whose code is live, and records the digest of the source.
func (d Deployment) Refresh(ctx context.Context) {
	values, record := d.values, d.record
	var digest string
	if d.namesLocalSource() {
		_, digest, _ = d.localDigest() // the plan reports a file that cannot be used
	}
	reported, before := values.String(d.spec.Reported), d.old(d.spec.Reported)
	switch {
	case d.spec.Revert && (reported != before || !values.Is(Hash)):
		values.SetString(Hash, cmp.Or(d.reportedDigest(values), digest))
		record.Deployed = reported
	case !values.Is(Hash): // after an import or the official provider, code that equals the source counts as ours
		if digest != "" && digest == d.reportedDigest(values) {
			values.SetString(Hash, digest)
			record.Deployed = reported
		}
	case record.Deployed == markerUnknown, values.String(Hash) != d.old(Hash): // a read hook may set the hash
		record.Deployed = reported
	case record.Deployed == "":
		record.Deployed = before
	}
	record.Source = nil
	switch {
	case values.Is(d.spec.File):
		record.Source = &SourceRecord{d.sourcePlace(), digest}
	case d.Object() != "" && d.Version() == "" && values.Is(Hash) && record.Deployed == reported:
		digest, _ = d.objectDigest(ctx) // an optional call
		record.Source = &SourceRecord{d.sourcePlace(), digest}
	}
}
