package secretmanager

import (
	"context"
	"encoding/base64"
	"unicode/utf8"

	"github.com/hashicorp/go-cty/cty"
	"google.golang.org/api/secretmanager/v1"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// importValue keeps bytes that are no text in base64, since state cannot hold them.
func importValue(_ context.Context, d *lifecycle.Data, version *secretmanager.AccessSecretVersionResponse) error {
	encoded := convert.Val(version.Payload).Data
	value, err := base64.StdEncoding.DecodeString(encoded)
	if d.SetString("secret_data", string(value)); !utf8.Valid(value) {
		d.SetString("secret_data", encoded)
		d.Set("is_secret_data_base64", convert.From(true))
	}
	return err
}

// planImportedValue accepts the imported bytes in either spelling. Nothing says which one a version was made with.
func planImportedValue(_ context.Context, d *lifecycle.Data) error {
	if !d.Imported() {
		return nil
	}
	imported, configured := valueOf(d.String("secret_data|old"), d.Bool("is_secret_data_base64|old")),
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
