package certificatemanager

import (
	"context"
	"slices"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/ibm"
	sdk "terraform.local/steady/provider/ibm/certificatemanager"
	"terraform.local/steady/provider/lifecycle"
)

func planRenewal(_ context.Context, d *lifecycle.Data) error {
	if !d.Creating() && d.Bool("renew_certificate") && d.Changed("renew_certificate", "rotate_keys", "name", "description", "auto_renew_enabled") {
		d.PlanUnknown("status", "begins_on", "expires_on", "has_previous", "issuance_info")
	}
	return nil
}

func readOrder(_ context.Context, d *lifecycle.Data, certificate *sdk.Certificate) error {
	d.SetString("certificate_manager_instance_id", ibm.ParseCRN(d.ID()).Instance)
	d.Set("issuance_info", convert.FromJSON(certificate.IssuanceInfo))
	return nil
}

// renew looks first, so that a resend after a lost reply does not spend a second of the week's five certificates.
func renew(ctx context.Context, d *lifecycle.Data) error {
	client, err := ibm.Client(ctx, d, "certificatemanager", sdk.NewCertificateManager)
	if err != nil {
		return err
	}
	now, err := ibm.Reply(client.GetCertificateMetadataWithContext(ctx, &sdk.GetCertificateMetadataOptions{ID: new(d.ID())}))
	if err != nil {
		return err
	}
	orderedSince := convert.FromPtr(convert.Val(now.IssuanceInfo).OrderedOn).String() != convert.Map[string](d.Old("issuance_info"))["ordered_on"]
	if status := convert.Val(now.Status); status == "pending" || status == "valid" && orderedSince {
		return nil
	}
	_, err = ibm.Reply(client.RenewCertificateWithContext(ctx, &sdk.RenewCertificateOptions{ID: new(d.ID()), RotateKeys: new(d.Bool("rotate_keys"))}))
	return err
}

func noteEarlierOrders(ctx context.Context, d *lifecycle.Data) error {
	ids, err := namesakes(ctx, d)
	ibm.NoteNamesakes(d, ids)
	return err
}

func claimOrder(_ context.Context, d *lifecycle.Data, certificate *sdk.Certificate) error {
	ibm.Claim(d, convert.Val(certificate.ID))
	return nil
}

func findOrder(ctx context.Context, d *lifecycle.Data) error {
	ids, err := namesakes(ctx, d)
	if err != nil {
		return err
	}
	return ibm.AdoptNewcomer(d, ids)
}

// namesakes lists the instance's certificates with this name and these domains.
func namesakes(ctx context.Context, d *lifecycle.Data) (ids []string, _ error) {
	client, err := ibm.Client(ctx, d, "certificatemanager", sdk.NewCertificateManager)
	if err != nil {
		return nil, err
	}
	options := &sdk.ListCertificatesOptions{InstanceID: new(d.String("certificate_manager_instance_id"))}
	for {
		page, err := ibm.Reply(client.ListCertificatesWithContext(ctx, options))
		if err != nil {
			return nil, err
		}
		for _, listed := range page.Certificates {
			if convert.Val(listed.Name) == d.String("name") && slices.Equal(listed.Domains, d.Strings("domains")) {
				ids = append(ids, convert.Val(listed.ID))
			}
		}
		if options.Page = page.NextPage; convert.Val(options.Page).DocumentID == "" {
			return ids, nil
		}
	}
}
