package draft

import (
	"cmp"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

func (d *drafter) draftAWS() error {
	comments, err := readAWSSource(d.pkg.Types.Path())
	if err != nil {
		return err
	}
	_, d.noun = splitVerb(d.Call)
	if d.source, d.create = comments, (&step{call: d.Call}); !comments.global {
		d.use, d.region = []string{"region"}, "{region}"
	}
	cloud := d.project.Clouds[sdk.AWS]
	d.notFound = comments.errorCode(cloud.NotFound, d.noun+"NotFound", "NoSuch"+d.noun, d.noun+"DoesNotExist", "NoSuchEntity", "NotFound", "ResourceNotFound")
	d.conflict = comments.errorCode(cloud.Exists, d.noun+"AlreadyExists", d.noun+"Exists", d.noun+"NameExists", "EntityAlreadyExists", "ResourceAlreadyExists", "ResourceExists")
	if !comments.hasError("Exists", "Conflict", "InUse", "Duplicate") {
		mark(&d.create.todo, "the service has no error for a name that is taken; if this call returns an existing object, add check: first")
	}
	return d.draftNamed(d.call.Request)
}

// hasError reports whether the name of one of the service's errors holds one of the words.
func (s *awsSource) hasError(words ...string) bool {
	for name := range s.codes {
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) }) {
			return true
		}
	}
	return false
}

// errorCode returns the code of the first of the named errors that the service has, unless the cloud's list covers it.
func (s *awsSource) errorCode(covered []spec.Match, names ...string) []string {
	for _, name := range names {
		code := cmp.Or(s.codes[name], s.codes[name+"Exception"], s.codes[name+"Fault"])
		if slices.ContainsFunc(covered, func(match spec.Match) bool { return spec.Contains(match.Code, code) }) {
			return nil
		}
		if code != "" {
			return []string{code}
		}
	}
	return nil
}

// deriveARN puts together an ARN that is the only key, where no read returns the name that an import would need.
func (d *drafter) deriveARN(keys fields) bool {
	name := d.fields.get("name")
	if len(keys) != 1 || keys[0].name != "arn" || name == nil || name.read || d.pkg.Cloud != sdk.AWS {
		return false
	}
	arn := keys[0]
	arn.constant, arn.api = "arn:{partition}:"+d.pkg.API+":"+d.region+":{account_id}:{name}", arn.api[max(0, len(arn.api)-1):]
	mark(&arn.todo, "check the ARN's form, here and under import; many have a word before the name")
	name.flag("required", "replace").read, d.imports = true, []string{arn.constant}
	return true
}

// mapKey is a documented key of a map of settings, such as a queue's Attributes.
type mapKey struct {
	name, kind string
	defaulted  bool
}

// settings drafts a field for each key of such a map.
func settings(part sdk.Part, keys []mapKey) (all fields) {
	for _, key := range keys {
		f := all.add(&field{name: golang.Snake(key.name), api: []string{part.Name + "." + key.name}, kind: key.kind, part: sdk.Part{Name: key.name, IsKey: true}})
		if key.defaulted && key.kind != "bool" {
			f.flag("computed")
		}
		if strings.HasSuffix(key.name, "Policy") {
			f.same = "json"
		}
	}
	return all
}

// updateOneByOne drafts the step for a map of settings, and reports whether the call is one that takes a single setting.
func (d *drafter) updateOneByOne(call *sdk.Call) bool {
	name, _, takesOne := call.Setting()
	if !takesOne {
		return false
	}
	settable := d.source.about(call.Request, name).keys
	for _, key := range settable {
		if f := d.outputs.get(key.name); f != nil && f.part.IsKey {
			d.fields.add(d.outputs.remove(key.name)).flag("computed")
		}
	}
	s := &step{call: call.Name}
	for _, f := range d.fields {
		listed := len(settable) == 0 || slices.ContainsFunc(settable, func(key mapKey) bool { return key.name == f.part.Name })
		if f.part.IsKey && f.changeable() && listed {
			f.owned, s.oneByOne = true, true
		}
	}
	if s.oneByOne {
		d.updates = append(d.updates, s)
	}
	return true
}

// draftTags adds the tags trait, and the service's calls that it needs.
func (d *drafter) draftTags(read reading, keys fields) {
	d.use = append(d.use, "tags")
	d.outputs.remove("Tags")
	tagStep := func(call *sdk.Call) *step {
		s := &step{call: call.Name, fields: []string{"tags_all"}}
		for _, part := range sdk.Fields(call.Request) {
			switch f, name := d.fitting(call, part), spec.Fold(part.Name); {
			case name == "tagkeys", name == "tags" && sdk.ShapeOf(part.Type) == sdk.Scalars:
				s.when = "tags_all|removed"
				s.with.add(part.Name, "{tags_all|removed}")
			case name == "tags":
				s.when = "tags_all|added"
				s.with.add(part.Name, "{tags_all|added}")
			case slices.Contains(keys, f), !d.source.about(call.Request, part).required:
			case name == "resourcetype":
				s.with.add(part.Name, d.noun)
			case name != "resourceid" && d.outputs.get("arn") != nil:
				s.with.add(part.Name, "{arn}")
			default:
				s.with.add(part.Name, "{id}")
			}
		}
		return s
	}
	_, inObject := sdk.Field(read.object, "Tags")
	_, inReply := sdk.Field(read.call.Reply, "Tags")
	if list := d.firstCall("List"+d.noun+"Tags", "ListTagsForResource", "ListTags", "ListTagsOfResource", "ListResourceTags"); list != nil && !inObject && !inReply {
		d.reads = append(d.reads, tagStep(list))
		if part, found := sdk.Field(list.Reply, "TagList"); found {
			d.outputs.add(&field{name: "tags_all", api: []string{part.Name}, amendment: true})
		}
	}
	remove := d.firstCall("UntagResource", "Untag"+d.noun, "RemoveTagsFromResource", "RemoveTagsFrom"+d.noun, "RemoveTags")
	add := d.firstCall("TagResource", "Tag"+d.noun, "AddTagsToResource", "AddTagsTo"+d.noun, "AddTags")
	if remove == nil || add == nil {
		d.updates = append(d.updates, &step{fields: []string{"tags_all"}, todo: "found no calls that add and remove tags; name them"})
		return
	}
	d.updates = append(d.updates, joinTagSteps(tagStep(remove), tagStep(add))...)
}

// joinTagSteps makes one step with untag of two that take Tags and TagKeys and otherwise the same.
func joinTagSteps(remove, add *step) []*step {
	without := func(s *step, part string) pairs {
		return slices.DeleteFunc(slices.Clone(s.with), func(pair [2]string) bool { return pair[0] == part })
	}
	if rest := without(add, "Tags"); slices.Equal(rest, without(remove, "TagKeys")) {
		return []*step{{call: add.call, untag: remove.call, with: rest, fields: add.fields}}
	}
	return []*step{remove, add}
}
