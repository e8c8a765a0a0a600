package secretsmanager

import (
	"context"
	"slices"
	"strings"

	"github.com/IBM/secrets-manager-go-sdk/v2/secretsmanagerv2"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

const challenges = "issuance_info.challenges"

// sameDomains ignores order, case and the common name, which the service adds to the list.
func sameDomains(commonName string, a, b []string) bool {
	normal := func(names []string) []string {
		return slices.Compact(slices.Sorted(strings.FieldsSeq(strings.ToLower(commonName + " " + strings.Join(names, " ")))))
	}
	return slices.Equal(normal(a), normal(b))
}

func planAltNames(_ context.Context, d *lifecycle.Data) error {
	if !d.Creating() && d.Known("alt_names", "common_name") && !d.Changed("common_name") &&
		sameDomains(d.String("common_name"), d.Strings("alt_names"), convert.Slice[string](d.Old("alt_names"))) {
		d.PlanUnchanged("alt_names")
	}
	return nil
}

func readOrder(_ context.Context, d *lifecycle.Data, secret *secretsmanagerv2.PublicCertificate) error {
	if !d.Is("alt_names") || !sameDomains(convert.Val(secret.CommonName), d.Strings("alt_names"), secret.AltNames) {
		d.Set("alt_names", convert.FromSlice(secret.AltNames))
	}
	if convert.Val(secret.Dns) != "manual" {
		d.Observe(lifecycle.Status{State: convert.Val(secret.StateDescription), Done: []string{"active"}})
	} else if len(convert.Val(secret.IssuanceInfo).Challenges) == 0 {
		// IBM stops returning them, while the configuration's DNS records still refer to them.
		before := d.Clone()
		before.Revert("issuance_info")
		d.Fill(challenges, before.Get(challenges))
	}
	return nil
}
