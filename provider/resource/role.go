package resource

import "slices"

// Role is what an attribute means to shared code, which knows no attribute by its name. A spec gives it with `role`.
// An inherited argument has the role of its provider variable.
type Role string

// The roles.
const (
	RoleName Role = "name" // what messages call the object
	RoleTags Role = "tags" // its own, and all that are sent

	// Where requests go.
	RoleRegion     Role = "region"
	RoleProject    Role = "project"
	RoleOwnProject Role = "own_project" // the project that the object is
	RoleInstance   Role = "instance"    // the service instance that it lives in
	RoleVisibility Role = "visibility"  // which of that instance's endpoints to call

	// Whose object it is.
	RoleARN     Role = "arn"     // its own, or that of the object that it goes with
	RoleAddress Role = "address" // what requests name it by, where that may hold an account or a region
	RoleOwner   Role = "owner"   // records the provider's account, for CLIs that store no identity
)

// Roles lists the attributes that have each role.
type Roles map[Role][]string

// NamesIn returns the attributes that have a role.
func (d *Data) NamesIn(role Role) []string { return d.task.Resource.Roles[role] }

// InRegion returns a key for something that a run shares. A run has one account, but its resources may each name a region.
func (d *Data) InRegion(key string) string { return d.InRole(RoleRegion) + " " + key }

// InRole returns the first value that has a role and is not empty.
func (d *Data) InRole(role Role) string {
	for _, name := range d.NamesIn(role) {
		if d.Is(name) {
			return d.String(name)
		}
	}
	if slices.Contains(d.task.Resource.Variables, string(role)) {
		return d.String(string(role))
	}
	return ""
}
