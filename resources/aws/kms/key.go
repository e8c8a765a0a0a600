// Package kms holds the keys and aliases of the Key Management Service.
package kms

import (
	"context"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/kms"

	"terraform.local/steady/provider/resource"
)

// createKey says when a key may have been made that no state holds. The call takes no token, and a key that only looks
// like ours may be another's, which a destroy would then delete.
func createKey(ctx context.Context, d *resource.Data, client *kms.Client, in *kms.CreateKeyInput) (*kms.CreateKeyOutput, error) {
	sent := time.Now()
	out, err := client.CreateKey(ctx, in)
	if d.Fault(err).Ambiguous() {
		d.Warn("A CreateKey at %s had no clear outcome, and may have made a spare key. Look for one of that time that nothing uses.", sent.UTC().Format(time.RFC3339))
	}
	return out, err
}
