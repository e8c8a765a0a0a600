package secretsmanager

import (
	"context"

	"github.com/IBM/secrets-manager-go-sdk/v2/secretsmanagerv2"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/ibm"
	"terraform.local/steady/provider/lifecycle"
)

// The hooks of the trait "secret", for every type of secret.

const active = "active"

// findSecret goes by name and secret_type. The listed types share those fields, but no interface to read them by.
func findSecret(ctx context.Context, d *lifecycle.Data) error {
	client, err := ibm.Client(ctx, d, "secretsmanagerv2", secretsmanagerv2.NewSecretsManagerV2)
	if err != nil {
		return err
	}
	pager, err := client.NewSecretsPager(&secretsmanagerv2.ListSecretsOptions{Search: new(d.String("name")), SecretTypes: d.Strings("secret_type")})
	if err != nil {
		return err
	}
	secrets, err := pager.GetAllWithContext(ctx)
	if err != nil {
		return err
	}
	for _, secret := range secrets {
		if listed := convert.Map[string](convert.FromJSON(secret)); listed["name"] == d.String("name") {
			d.SetString("secret_id", listed["id"])
			return nil
		}
	}
	return lifecycle.NotFound("no secret has this name")
}

// readVersionMetadata keeps what is in state while the secret has no current version.
func readVersionMetadata(ctx context.Context, d *lifecycle.Data) error {
	if d.String("state_description") != active {
		return nil
	}
	client, err := ibm.Client(ctx, d, "secretsmanagerv2", secretsmanagerv2.NewSecretsManagerV2)
	if err != nil {
		return err
	}
	options := &secretsmanagerv2.GetSecretVersionMetadataOptions{SecretID: new(d.String("secret_id")), ID: new("current")}
	version, err := ibm.Reply(client.GetSecretVersionMetadataWithContext(ctx, options))
	if err != nil {
		return err
	}
	fields := convert.JSONMap(convert.FromJSON(version))
	d.Set("version_custom_metadata", convert.FromJSON(fields["version_custom_metadata"]))
	return nil
}
