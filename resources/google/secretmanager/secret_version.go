package secretmanager

import (
	"context"
	"encoding/base64"
	"unicode/utf8"

	"github.com/hashicorp/go-cty/cty"
	"google.golang.org/api/secretmanager/v1"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// importValue keeps bytes that are no text in base64, since state cannot hold them.
func importValue(_ context.Context, d *resource.Data, version *secretmanager.AccessSecretVersionResponse) error {
	encoded := value.Val(version.Payload).Data
	v, err := base64.StdEncoding.DecodeString(encoded)
	if d.SetString("secret_data", string(v)); !utf8.Valid(v) {
		d.SetString("secret_data", encoded)
		d.Set("is_secret_data_base64", value.From(true))
	}
	return err
}

// planImportedValue accepts the imported bytes in either spelling. Nothing says which one a version was made with.
func planImportedValue(_ context.Context, d *resource.Data) error {
	if !d.Imported() {
		return nil
	}
	imported, configured := valueOf(d.Old("secret_data").String(), !d.Old("is_secret_data_base64").IsZero()),
		valueOf(d.String("secret_data")+d.String("secret_data_wo"), d.Bool("is_secret_data_base64"))
	switch {
	case imported != "" && imported == configured:
		d.Assume("secret_data", "is_secret_data_base64", "secret_data_wo_version")
	case d.Configured("secret_data_wo"), imported == "": // an import cannot read a disabled version
		d.Assume("secret_data", "is_secret_data_base64")
	}
	return nil
}

func valueOf(value string, encoded bool) string {
	if decoded, err := base64.StdEncoding.DecodeString(value); err == nil && encoded {
		value = string(decoded)
	}
	return cty.NormalizeString(value) // as Terraform does with all text in state
}
