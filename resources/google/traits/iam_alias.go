package traits

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// IAM accepts a member's alias, and stores the grant under the primary address. No read would find that grant and no
// destroy remove it, so the create takes it back and fails.

// The notes that the hooks of one write leave for each other.
const (
	writeNote = "policy_write" // a policyWrite
	strayNote = "stray_grants" // a policy of the grants to take back, while that is under way
)

type policyWrite struct{ Sent, Added policy }

func setNote[T any](d *resource.Data, name string, value T) error {
	encoded, err := json.Marshal(value)
	d.SetString(name, string(encoded))
	return err
}

// ConfirmMember checks that the policy which a write answers with holds the members that AddMember added.
func ConfirmMember[P any](ctx context.Context, d *resource.Data, reply *P) error {
	var (
		write          policyWrite
		stored, strays policy
	)
	if err := recode(reply, &stored); err != nil || d.Is(strayNote) || stored.Etag == "" { // without an etag it is no policy
		return err
	}
	if err := json.Unmarshal([]byte(d.String(writeNote)), &write); err != nil {
		return err
	}
	missing := write.Added.without(&stored)
	if len(missing) == 0 {
		return nil
	}
	// The etag kept other writers out, so whatever is new came from this write.
	var addresses []string
	for _, g := range stored.without(&write.Sent) {
		if !strings.HasPrefix(g.member, "deleted:") && slices.ContainsFunc(missing, func(sent grant) bool { return sent.role == g.role }) {
			strays.add(g)
			addresses = append(addresses, g.member)
		}
	}
	// A refusal makes each member of a shared write go alone, and get its own answer.
	refusal := &fault.Fault{Status: http.StatusBadRequest, Code: "MemberIsAnAlias", Message: fmt.Sprintf(
		"IAM keeps %s under another address, which has %s already. Set member to the primary address.", missing[0].member, missing[0].role)}
	if len(addresses) == 0 {
		return refusal
	}
	primary := strings.Join(addresses, ", ")
	if err := takeBack(ctx, d, strays); err != nil {
		return fmt.Errorf("IAM granted %s to %s in place of %s, and removing that grant failed: %s", missing[0].role, primary, missing[0].member, err.Error())
	}
	refusal.Message = fmt.Sprintf("IAM keeps %s under its primary address, so set member to %s. The grant was taken back.", missing[0].member, primary)
	return refusal
}

func takeBack(ctx context.Context, d *resource.Data, strays policy) error {
	defer d.Set(strayNote, value.Value{})
	if err := setNote(d, strayNote, strays); err != nil {
		return err
	}
	return d.Repeat(ctx)
}

func removeStrays[R any](d *resource.Data, request *R) error {
	var strays policy
	if err := json.Unmarshal([]byte(d.String(strayNote)), &strays); err != nil {
		return err
	}
	return editPolicy(request, func(p *policy) {
		for _, g := range strays.without(&policy{}) {
			p.remove(g)
		}
	})
}
