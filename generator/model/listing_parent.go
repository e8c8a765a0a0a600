package model

import (
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/provider/value"
)

// ListArgument is an argument of a list block.
type ListArgument struct {
	Name, Attribute string
	Needed          bool // it names the parent
	Setting         bool // it defaults to the provider's
	Bool            bool // officially; a listing takes it as text
}

// takeListArguments offers what the listing needs values for, in the order of the import id.
func (r *resolver) takeListArguments(lister *resolver, used []string, theirs officialBlock) {
	l := r.Listing
	if l.Variables = lister.Variables; slices.Contains(l.Variables, "region") { // a Google API that lists one region at a time
		l.Arguments = append(l.Arguments, &ListArgument{Name: "region", Attribute: "region", Setting: true})
	}
	for _, name := range Keys(r.ImportIDs[0], Pattern("{"+strings.Join(paths(lister.Fields), "}{")+"}")) {
		f, o := find(lister.Fields, name), value.Val(theirs[name])
		// AWS's and IBM's clients are made for a region, which no request names.
		if f == nil || !slices.Contains(used, name) && (f.Inherit == "" || r.cloud == sdk.Google) {
			continue
		}
		setting := f.Inherit != ""
		if !setting && slices.Contains(spec.Values(f.Spec.Role), name) && name == "project" { // or the list would go through every project
			setting, l.Variables = true, append(l.Variables, name)
		}
		l.Arguments = append(l.Arguments, &ListArgument{Name: name, Attribute: name, Setting: setting, Needed: !setting && !o.Optional, Bool: o.kind == "bool"})
	}
	for name, o := range theirs { // such as role_name, where the resource has role
		if needed := l.needed(); o.Required && len(needed) == 1 {
			needed[0].Name = name
		}
	}
}

func (l *Listing) needed() []*ListArgument {
	return slices.DeleteFunc(slices.Clone(l.Arguments), func(a *ListArgument) bool { return !a.Needed })
}

// linkListings lets a listing that needs a parent of its service go through all of them. A setting can be listed in no other way.
func (p *Project) linkListings() {
	stands := func(r *Resource) bool {
		return r.Listing != nil && (len(r.Listing.needed()) == 0 || r.Listing.Parent != "")
	}
	service := func(r *Resource) string { return r.File.Cloud + "/" + r.File.Service }
	siblings := map[string][]*Resource{}
	for _, r := range p.Resources {
		siblings[service(r)] = append(siblings[service(r)], r)
	}
	for linked := true; linked; {
		linked = false
		for _, child := range p.Resources {
			if child.Listing == nil || stands(child) {
				continue
			}
			if parent := value.Find(siblings[service(child)], func(r *Resource) bool { return stands(r) && r.holds(child) }); parent != nil && child.parentID() != "" {
				child.Listing.Parent, child.Listing.ParentID, linked = parent.Type, child.parentID(), true
			}
		}
	}
	for _, r := range p.Resources {
		if r.Listing != nil && r.Listing.IsSetting() && r.Listing.Parent == "" {
			r.Listing = nil
		}
	}
}

var keySuffix = regexp.MustCompile(`_(id|name|arn|url)$`)

// holds reports whether a child's needed arguments are this resource's keys. Either the last of them is called after
// its type, as rest_api_id is, or the child declares it a parent.
func (r *Resource) holds(child *Resource) bool {
	needed := each(child.Listing.needed(), func(a *ListArgument) string { return a.Attribute })
	last, keys := needed[len(needed)-1], paths(r.Listing.keys)
	leads := len(needed) == len(keys) && slices.Equal(needed[:len(needed)-1], keys[:len(keys)-1])
	if !leads && !child.hasFullName() {
		return false
	}
	declared := slices.ContainsFunc(child.Parents, func(parent Parent) bool { return parent.Type == r.Type })
	return strings.HasSuffix(r.Type, "_"+last) || strings.HasSuffix(r.Type, "_"+keySuffix.ReplaceAllString(last, "")) ||
		declared && (len(needed) == 1 || slices.Equal(needed, keys))
}

func (r *Resource) hasFullName() bool { return strings.HasPrefix(string(r.ImportIDs[0]), "projects/") }

// parentID is the part of the import id that holds the needed arguments.
func (r *Resource) parentID() Pattern {
	needed, form := r.Listing.needed(), string(r.ImportIDs[0])
	first, last := strings.Index(form, "{"+needed[0].Attribute), strings.Index(form, "{"+needed[len(needed)-1].Attribute)
	if r.hasFullName() {
		first = 0
	} else if len(needed) == 1 {
		return Pattern("{" + needed[0].Attribute + "...}")
	}
	if first < 0 || last < first {
		return ""
	}
	return Pattern(form[first : last+strings.Index(form[last:], "}")+1])
}
