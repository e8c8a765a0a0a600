package aws_test

import (
	"os"
	"testing"

	"terraform.local/steady/internal/tfcli"
)

// The official provider is a client that we did not write, so it judges moto and the corrections to it.
func TestOfficialProviderConverges(t *testing.T) {
	if os.Getenv("TF_ACC") == "" {
		t.Skip("set TF_ACC=1, with terraform and the official providers installed")
	}
	u := newUser(t)
	// The configuration does not name Steady, so any file can stand in for its binary.
	cli := try(tfcli.New(u.ctx, tfcli.Options{Provider: try(os.Executable()).ok(t)})).ok(t)
	t.Cleanup(func() { try(0, cli.Close()).ok(t) })
	dir := try(cli.NewDir(u.Env())).ok(t)
	try(0, dir.Copy(os.DirFS("testdata/official"), ".")).ok(t)
	try(0, dir.Init(u.ctx)).ok(t)

	for round := 1; round <= 3; round++ {
		try(0, dir.WriteVariables(map[string]any{"round": round})).ok(t)
		try(dir.Apply(u.ctx)).ok(t)
		if err := dir.CheckEmptyPlan(u.ctx); err != nil {
			t.Errorf("round %d: %v", round, err)
		}
		equal(t, u.kinds(), []string{
			"apigateway/rest-api", "apigateway/rest-api", "apigateway/rest-api", "apigatewayv2/api", "apigatewayv2/api",
			"dynamodb/table", "dynamodb/table", "eventbridge/event-bus", "eventbridge/rule", "eventbridge/target",
			"scheduler/schedule", "secretsmanager/secret", "sqs/queue",
		})
	}
	try(dir.Destroy(u.ctx)).ok(t)
	equal(t, u.kinds(), nil)
}
