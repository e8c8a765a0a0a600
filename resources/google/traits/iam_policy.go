package traits

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"google.golang.org/api/cloudresourcemanager/v1"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// policyData is a policy with the parts that only the resource for a whole one writes.
type policyData struct {
	policy
	AuditConfigs []*cloudresourcemanager.AuditConfig `json:"auditConfigs"`
}

func parsePolicy(text string) (data policyData, err error) {
	if err := json.Unmarshal([]byte(text), &data); err != nil {
		return data, fmt.Errorf("it is not an IAM policy in JSON: %w", err)
	}
	return data, nil
}

// audited lists each log that is switched on, and each member who is exempt from one.
func (data policyData) audited() map[[3]string]bool {
	all := map[[3]string]bool{}
	for _, config := range data.AuditConfigs {
		for _, log := range value.Val(config).AuditLogConfigs {
			for _, exempt := range append(value.Val(log).ExemptedMembers, "") {
				all[[3]string{config.Service, value.Val(log).LogType, canonicalMember(exempt)}] = true
			}
		}
	}
	return all
}

// SamePolicy compares what two policies grant and audit, however they are grouped and ordered.
func SamePolicy(a, b string) bool {
	first, errA := parsePolicy(a)
	second, errB := parsePolicy(b)
	return errA == nil && errB == nil && first.without(&second.policy) == nil && second.without(&first.policy) == nil &&
		maps.Equal(first.audited(), second.audited())
}

// ValidPolicy checks the JSON and each member.
func ValidPolicy(text string) error {
	data, err := parsePolicy(text)
	for _, g := range data.without(new(policy)) {
		if invalid := ValidMember(g.member); invalid != nil {
			return fmt.Errorf("%s: %w", g.member, invalid)
		}
	}
	return err
}

// SetPolicy puts policy_data in place of the policy that was read. An etag in it is sent in place of that read's.
func SetPolicy[R any](_ context.Context, d *resource.Data, request *R) error {
	data, err := parsePolicy(d.String(IamPolicyAttr.PolicyData))
	if err != nil {
		return err
	}
	if audits := policyIn(request).Elem().FieldByName("AuditConfigs"); audits.IsValid() {
		audits.SetZero()
		if err := recode(data.AuditConfigs, audits.Addr().Interface()); err != nil {
			return err
		}
	} else if len(data.AuditConfigs) > 0 {
		return errors.New("this API's policies have no auditConfigs, so leave them out of policy_data")
	}
	resource.Scratch[policyWrite](d).added = data.policy
	return editPolicy(request, func(p *policy) { p.Bindings, p.Etag = data.Bindings, cmp.Or(data.Etag, p.Etag) })
}

// ReadPolicy stores a policy in the form that the official provider's data source google_iam_policy gives.
func ReadPolicy[P any](_ context.Context, d *resource.Data, reply *P) error {
	var read cloudresourcemanager.Policy
	if err := recode(reply, &read); err != nil {
		return err
	}
	encoded, err := json.Marshal(cloudresourcemanager.Policy{AuditConfigs: read.AuditConfigs, Bindings: read.Bindings})
	d.SetString(IamPolicyAttr.PolicyData, string(encoded))
	return err
}
