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
	if d.SetString(SecretVersionAttr.SecretData, string(v)); !utf8.Valid(v) {
		d.SetString(SecretVersionAttr.SecretData, encoded)
		d.Set(SecretVersionAttr.IsSecretDataBase64, value.From(true))
	}
	return err
}

// planImportedValue accepts the imported bytes in either spelling. Nothing says which one a version was made with.
func planImportedValue(_ context.Context, d *resource.Data) error {
	if !d.Imported() {
		return nil
	}
	imported, configured := valueOf(d.Old(SecretVersionAttr.SecretData).String(), !d.Old(SecretVersionAttr.IsSecretDataBase64).IsZero()),
		valueOf(d.String(SecretVersionAttr.SecretData)+d.String(SecretVersionAttr.SecretDataWo), d.Bool(SecretVersionAttr.IsSecretDataBase64))
	switch {
	case imported != "" && imported == configured:
		d.Assume(SecretVersionAttr.SecretData, SecretVersionAttr.IsSecretDataBase64, SecretVersionAttr.SecretDataWoVersion)
	case d.Configured(SecretVersionAttr.SecretDataWo), imported == "": // an import cannot read a disabled version
		d.Assume(SecretVersionAttr.SecretData, SecretVersionAttr.IsSecretDataBase64)
	}
	return nil
}

func valueOf(value string, encoded bool) string {
	if decoded, err := base64.StdEncoding.DecodeString(value); err == nil && encoded {
		value = string(decoded)
	}
	return cty.NormalizeString(value) // as Terraform does with all text in state
}
