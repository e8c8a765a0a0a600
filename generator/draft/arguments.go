package draft

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

// plumbing is what SDKs put in their structs besides the object.
var plumbing = []string{
	"ClientRequestToken", "ClientToken", "DryRun", "Etag", "ForceSendFields", "Headers", "IdempotencyToken", "Kind",
	"Marker", "NextToken", "NullFields", "ResultMetadata", "RevisionId", "UpdateMask",
}

var (
	secretName = regexp.MustCompile(`(^|_)(password|passphrase|payload|private_key|api_?key|token|secret_(string|binary|data|access_key)|client_secret)$`)
	secretNoun = regexp.MustCompile(`(?i)secret|parameter`)
)

const maxBlockDepth = 6

// arguments drafts the fields of a request's struct, and the outputs that the SDK marks in it.
func (d *drafter) arguments(owner types.Type, outer []types.Type) (arguments, outputs fields) {
	for _, part := range sdk.Fields(owner) {
		about := d.source.about(owner, part)
		if about.outputOnly {
			if f := d.output(owner, part, outer); f != nil {
				outputs.add(f)
			}
			continue
		}
		if len(about.keys) > 0 && len(outer) == 0 {
			arguments = append(arguments, settings(part, about.keys)...)
			continue
		}
		f, item := d.field(owner, part, outer)
		if f == nil {
			continue
		}
		if item != nil {
			if f.fields, f.outputs = d.arguments(item, append(outer, owner)); len(f.fields) == 0 {
				f.kind = "block"
			}
		}
		switch {
		case about.required:
			f.flag("required")
		case (about.defaulted || len(about.values) > 0) && sdk.ShapeOf(part.Type) == sdk.Scalar && !about.inputOnly:
			f.flag("computed") // left out, it comes back with the cloud's default, as any enum does
		}
		if f.immutable = about.immutable; f.immutable && len(outer) > 0 {
			f.flag("replace")
		}
		if about.inputOnly {
			f.flag("unread")
		}
		f.same = map[string]string{"google-duration": "duration", "google-datetime": "time", "date-time": "time"}[about.format]
		if sdk.ShapeOf(part.Type) == sdk.Time {
			f.same = "time"
		}
		if isPolicy(f) {
			f.same = "json"
		}
		arguments.add(f)
	}
	slices.SortStableFunc(arguments, func(a, b *field) int { return rank(a) - rank(b) })
	return arguments, outputs
}

func rank(f *field) int {
	if f.has("required") {
		return 0
	}
	return 1
}

func isPolicy(f *field) bool {
	return len(f.values) == 0 && sdk.IsPointer(f.part.Type) && sdk.ShapeOf(f.part.Type) == sdk.Scalar && strings.HasSuffix(f.name, "policy_document")
}

func (d *drafter) output(owner types.Type, part sdk.Part, outer []types.Type) *field {
	f, item := d.field(owner, part, outer)
	if item != nil {
		for _, inner := range sdk.Fields(item) {
			if child := d.output(item, inner, append(outer, owner)); child != nil {
				f.outputs.add(child)
			}
		}
		if len(f.outputs) == 0 {
			f.kind = "block"
		}
	}
	return f
}

// field drafts what arguments and outputs share. For a block it also returns the struct that holds its fields.
// It returns nil for a part that is no attribute.
func (d *drafter) field(owner types.Type, part sdk.Part, outer []types.Type) (_ *field, item types.Type) {
	about := d.source.about(owner, part)
	if about.deprecated || slices.Contains(plumbing, part.Name) && !about.required {
		return nil, nil
	}
	part = d.narrow(part)
	f := &field{name: golang.Snake(part.Name), part: part, values: about.values}
	if wire := part.JSONName(); d.pkg.Cloud == sdk.IBM && sameName(wire, part.Name) {
		f.name = golang.Snake(wire)
	}
	if len(outer) == 0 && (spec.IsReserved(f.name) || f.name == "id") {
		f.rename(golang.Snake(d.noun) + "_" + f.name)
	}
	switch shape := sdk.ShapeOf(part.Type); {
	case sdk.IsPairs(part.Type):
	case shape == sdk.Other, shape == sdk.Union:
		d.skip(owner, part)
		return nil, nil
	default:
		item = itemOf(part.Type)
	}
	if item != nil && (len(outer) >= maxBlockDepth || slices.ContainsFunc(append(outer, owner), func(t types.Type) bool { return types.Identical(sdk.Deref(t), sdk.Deref(item)) })) {
		d.skip(owner, part)
		return nil, nil
	}
	if about.format == "byte" {
		f.as = "base64"
	}
	if item == nil && (secretName.MatchString(f.name) || secretNoun.MatchString(d.noun) && (f.name == "value" || f.name == "data")) {
		f.flag("sensitive")
	}
	return f, item
}

func (d *drafter) skip(owner types.Type, part sdk.Part) {
	if name := sdk.Name(owner) + "." + part.Name; !slices.Contains(d.skipped, name) {
		d.skipped = append(d.skipped, name)
	}
}
