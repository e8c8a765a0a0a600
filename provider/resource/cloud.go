package resource

import (
	"context"
	"fmt"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/retry"
)

// Cloud is what the engine needs from a cloud's package.
type Cloud interface {
	// Fault translates an error of the cloud's SDK, and returns nil for any other.
	Fault(err error) *fault.Fault
	// Variable returns a provider setting, such as "region" or "account_id"; "" if it is not set.
	Variable(ctx context.Context, d *Data, name string) (string, error)
	// SignIn tries the credentials ahead of the calls to an API. It returns nil also if they are not known yet.
	SignIn(ctx context.Context, d *Data, api string) error
	// CheckOwner refuses an object in state that belongs to another account than the provider's.
	CheckOwner(ctx context.Context, d *Data) error
	// Secrets returns the credentials in use.
	Secrets() []string
}

// Synonyms is a Cloud in which one provider setting can have several names, as a project has an id and a number.
type Synonyms interface {
	// SameSetting reports whether two different texts name the same thing.
	SameSetting(ctx context.Context, d *Data, variable, a, b string) (bool, error)
}

// PartlyTagged is a Cloud in which some places take no tags with a create, or none at all.
type PartlyTagged interface {
	// RefusesTags reports a fault that may mean that, where the object is.
	RefusesTags(d *Data, f *fault.Fault) bool
}

// AccountVariable is the provider variable that RoleOwner records.
const AccountVariable = "account_id"

// WrongOwner is the error for an object in state that the provider block does not point at.
func WrongOwner(setting, inState, configured string) error {
	return fmt.Errorf("the object in state belongs to %s %q, but the provider block points at %q. "+
		"State is unchanged: give this provider the settings and credentials that made the object", setting, inState, configured)
}

// Policy is what all resources of a cloud share.
type Policy struct {
	Cloud    string
	Rules    []*fault.Rule
	NotFound []fault.Match
	Exists   []fault.Match
	Quotas   []retry.Quota
}
