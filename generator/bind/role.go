package bind

import (
	"maps"
	"slices"
	"strconv"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/spec"
)

var knownRoles = []string{"name", "region", "project", "own_project", "instance", "visibility", "arn", "address", "owner"}

// roles prints what the top-level attributes mean to shared code.
func (r *Resource) roles() string {
	roles := map[string][]string{}
	for _, f := range r.Fields {
		for _, role := range f.Spec.Role {
			if !slices.Contains(knownRoles, role.Value) {
				r.Unknown("role", role, knownRoles)
			}
		}
		for _, role := range spec.Values(append(slices.Clone(f.Spec.Role), f.Spec.Inherit)) {
			if role != "" && !slices.Contains(roles[role], f.Name) {
				roles[role] = append(roles[role], f.Name)
			}
		}
	}
	for _, role := range []string{"name", "arn"} {
		if find(r.Fields, role) != nil && !slices.Contains(roles[role], role) {
			roles[role] = slices.Insert(roles[role], 0, role)
		}
	}
	return golang.List("resource.Roles", each(slices.Sorted(maps.Keys(roles)), func(role string) string {
		return strconv.Quote(role) + ": {" + golang.Args(roles[role]...) + "}"
	}))
}
