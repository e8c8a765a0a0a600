package secretsmanager

import (
	"context"
	"slices"
	"strings"

	"github.com/IBM/secrets-manager-go-sdk/v2/secretsmanagerv2"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

var challenges = PublicCertificateAttr.IssuanceInfoChallenges

// sameDomains ignores order, case and the common name, which the service adds to the list.
func sameDomains(commonName string, a, b []string) bool {
	normal := func(names []string) []string {
		return slices.Compact(slices.Sorted(strings.FieldsSeq(strings.ToLower(commonName + " " + strings.Join(names, " ")))))
	}
	return slices.Equal(normal(a), normal(b))
}

func planAltNames(_ context.Context, d *resource.Data) error {
	if !d.Creating() && d.Known(PublicCertificateAttr.AltNames, PublicCertificateAttr.CommonName) && !d.Changed(PublicCertificateAttr.CommonName) &&
		sameDomains(d.String(PublicCertificateAttr.CommonName), d.Strings(PublicCertificateAttr.AltNames), value.Slice[string](d.Old(PublicCertificateAttr.AltNames))) {
		d.PlanUnchanged(PublicCertificateAttr.AltNames)
	}
	return nil
}

func readOrder(_ context.Context, d *resource.Data, secret *secretsmanagerv2.PublicCertificate) error {
	if !d.Is(PublicCertificateAttr.AltNames) || !sameDomains(value.Val(secret.CommonName), d.Strings(PublicCertificateAttr.AltNames), secret.AltNames) {
		d.Set(PublicCertificateAttr.AltNames, value.FromSlice(secret.AltNames))
	}
	if value.Val(secret.Dns) != "manual" {
		d.Observe(resource.Status{State: value.Val(secret.StateDescription), Done: []string{"active"}})
	} else if len(value.Val(secret.IssuanceInfo).Challenges) == 0 {
		// IBM stops returning them, while the configuration's DNS records still refer to them.
		before := d.Clone()
		before.Revert(PublicCertificateAttr.IssuanceInfo)
		d.Fill(challenges, before.Get(challenges))
	}
	return nil
}
