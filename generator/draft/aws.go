package draft

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

var (
	nameTaken       = regexp.MustCompile(`Exists|Conflict|InUse|Duplicate`)
	returnsExisting = regexp.MustCompile(`(?s)is\s+(an\s+)?idempotent|an\s+existing[^.]*return`)
)

func (n *namedAPI) finishAWS() {
	source, cloud := n.source.(*awsSource), n.project.Clouds[sdk.AWS]
	n.notFound = source.errorCode(cloud.NotFound, n.noun+"NotFound", "NoSuch"+n.noun, n.noun+"DoesNotExist", "NoSuchEntity", "NotFound", "ResourceNotFound")
	n.exists = source.errorCode(cloud.Exists, n.noun+"AlreadyExists", n.noun+"Exists", n.noun+"NameExists", "EntityAlreadyExists", "ResourceAlreadyExists", "ResourceExists")
	if n.fields.first(func(f *field) bool { return f.part.IsKey }) != nil {
		mark(&n.todo, "check the spelling of each key under Attributes, which the SDK does not say")
	}
	_, hasToken := n.pkg.Call(n.Call).Token()
	refuses := slices.ContainsFunc(slices.Collect(maps.Keys(source.codes)), nameTaken.MatchString)
	if !strings.HasPrefix(n.Call, "Create") || !refuses || !hasToken && returnsExisting.MatchString(source.comments[n.Call]) {
		n.creates[0].is = "upsert"
		mark(&n.creates[0].todo, "this call seems to succeed on an object that exists, so the create looks first; drop upsert if it refuses")
	}
	if tags := n.fields.get("tags"); tags != nil && tags.inherited {
		n.draftTags()
	}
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

// draftTags adds the service's calls that the tags trait needs.
func (n *namedAPI) draftTags() {
	tagStep := func(call *sdk.Call) *step {
		s := &step{call: call.Name, fields: []string{"tags_all"}}
		for _, part := range n.required(call.Request) {
			switch name := spec.Fold(part.Name); {
			case name == "tags", name == "resourcearn" && n.fields.get("arn") != nil, slices.Contains(n.keys, n.holder(call.Request, part)):
			case name == "resourcetype":
				s.with.add(part.Name, n.noun)
			case name != "resourceid" && n.fields.get("arn") != nil:
				s.with.add(part.Name, "${arn}")
			default:
				s.with.add(part.Name, "${id}")
			}
		}
		return s
	}
	_, inObject := sdk.Field(n.get.object, "Tags")
	_, inReply := sdk.Field(n.get.call.Reply, "Tags")
	if list := n.firstCall("List"+n.noun+"Tags", "ListTagsForResource", "ListTags", "ListTagsOfResource", "ListResourceTags", "GetTags"); list != nil && !inObject && !inReply {
		n.reads = append(n.reads, tagStep(list))
		if part, found := sdk.Field(list.Reply, "TagList"); found { // a name that the trait lacks
			n.fields = append(n.fields, &field{name: "tags_all", typ: typeOf(part.Type), part: part, api: []string{part.Name}, read: true})
		}
	}
	remove := n.firstCall("UntagResource", "Untag"+n.noun, "RemoveTagsFromResource", "RemoveTagsFrom"+n.noun, "RemoveTags")
	add := n.firstCall("TagResource", "Tag"+n.noun, "AddTagsToResource", "AddTagsTo"+n.noun, "AddTags")
	s := &step{fields: []string{"tags_all"}, todo: "found no calls that add and remove tags; name them"}
	if remove != nil && add != nil {
		s = tagStep(add)
		s.clear = remove.Name
	}
	n.updates = append(n.updates, s)
}
