package google_test

import (
	"fmt"
	"os"
	"testing"

	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox/google"
)

// The official provider is a client that we did not write, so it judges the sandbox's defaults and rewrites.
func TestOfficialProviderConverges(t *testing.T) {
	if os.Getenv("TF_ACC") == "" {
		t.Skip("set TF_ACC=1, with terraform and the official providers installed")
	}
	tenant, ctx := shared.NewTenant(), t.Context()
	// The configuration does not name Steady, so any file can stand in for its binary.
	cli := must(tfcli.New(ctx, tfcli.Options{Provider: must(os.Executable())}))
	t.Cleanup(func() { check(t, cli.Close()) })
	dir := must(cli.NewDir(tenant.Env()))
	check(t, dir.Copy(os.DirFS("testdata/official"), "."))
	// Above 16 MiB the provider's upload is a resumable one.
	check(t, dir.WriteFile("large.bin", make([]byte, 17<<20)))
	check(t, dir.Init(ctx))

	for round := 1; round <= 2; round++ {
		check(t, dir.WriteVariables(map[string]any{"round": round, "folder": google.FolderID, "billing_account": google.BillingAccountID}))
		_, err := dir.Apply(ctx)
		check(t, err)
		if err := dir.CheckEmptyPlan(ctx); err != nil {
			t.Errorf("round %d: %v", round, err)
		}
		for _, name := range []string{"official_http", "official-event", "official-second"} {
			same(t, tenant.GoogleFunctionCode(location+"/functions/"+name), digest(fmt.Sprint("round ", round)))
		}
	}
	_, err := dir.Destroy(ctx)
	check(t, err)
	same(t, alive(t, tenant), nil)
}
