package acceptance

import (
	"context"
	"strings"
	"testing"
	"time"

	"terraform.local/steady/sandbox/sim"
)

func retryBlock(arguments string) string {
	return "\nprovider \"aws\" {\nretry {\n" + arguments + "\n}\n}\n"
}

func TestUsersOwnRules(t *testing.T) {
	c := newLayerCase(t)
	dir := c.Dir(c.config("") + retryBlock("message = \"NoSuchKey\"\naction = \"fail\""))
	c.Inject(sim.Fault{
		Service: "lambda", Call: "PublishLayerVersion", Kind: sim.Refuse, Times: 1,
		Status: 400, Code: "InvalidParameterValueException", Message: "S3 Error Code: NoSuchKey",
	})
	_, err := dir.Apply(t.Context())
	expectFailure(t, err, "Call: PublishLayerVersion", "InvalidParameterValueException (HTTP 400)", "Request id:", "Attempts: 1", "retry block 1")

	c.Inject(sim.Fault{
		Service: "lambda", Call: "PublishLayerVersion", Kind: sim.Refuse, Times: 3,
		Status: 403, Code: "AccessDeniedException", Message: "an explicit deny in a service control policy",
	})
	c.Rewrite(dir, c.config("")+retryBlock(`
		resources = ["aws_lambda_*"]
		code      = "AccessDeniedException"
		message   = "service control polic(y|ies)"
		within    = "15m"`))
	dir.Setenv("TF_LOG_PROVIDER", "info")
	log := c.Apply(dir).Stderr
	c.expectPublishes(5)
	for _, field := range []string{"attempt failed", "call=PublishLayerVersion", "attempt=3", "code=AccessDeniedException", "status=403"} {
		if !strings.Contains(log, field) {
			t.Errorf("the log lacks %q", field)
		}
	}
	c.Destroy(dir)
}

func TestBadRulesFailValidation(t *testing.T) {
	c := newLayerCase(t)
	dir := c.Dir(c.config(""))
	for arguments, want := range map[string]string{
		`message = "(open"`:                        "must be a regular expression",
		"code = \"X\"\nwithin = \"15\"":            "positive duration",
		"code = \"X\"\naction = \"ignore\"":        "must be one of retry, recreate, fail",
		`within = "1m"`:                            "would match every error",
		"code = \"X\"\nresources = [\"aws_lam?\"]": "fits none of Steady's resource types",
	} {
		c.Rewrite(dir, c.config("")+retryBlock(arguments))
		_, err := dir.Run(t.Context(), "validate", "-no-color")
		expectFailure(t, err, want)
	}
}

func TestAdoptionEndsInOneWarning(t *testing.T) {
	c := newLayerCase(t)
	c.Inject(sim.Fault{Service: "lambda", Call: "PublishLayerVersion", Kind: sim.Lost, Status: 503, Times: 1})
	dir := c.Dir(c.config(""))
	if warnings := c.Apply(dir).Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0].Detail, "adopted") {
		t.Errorf("got %v, want one warning about the adoption", warnings)
	}
	c.Destroy(dir)
}

func TestInterruptKeepsWhatWasMadeInState(t *testing.T) {
	c := newLayerCase(t)
	held := c.Inject(sim.Fault{Service: "lambda", Call: "PublishLayerVersion", Kind: sim.Delay, Delay: time.Minute, Times: 1})
	dir := c.Dir(c.config(""))
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		for held.Fired() == 0 && ctx.Err() == nil {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	_, err := dir.Apply(ctx)
	expectFailure(t, err, "interrupted")
	state, err := dir.Resources()
	c.Must(err)
	if got := state[layerAddress].Attributes["version"]; got != "1" {
		t.Errorf("state has version %v, want the one that was published", got)
	}
	c.Destroy(dir)
}

func TestRefusedRefreshKeepsTheResource(t *testing.T) {
	c := newLayerCase(t)
	dir := c.Dir(c.config(""))
	c.Apply(dir)
	c.Inject(sim.Fault{Service: "lambda", Call: "GetLayerVersion", Kind: sim.Refuse, Status: 403, Code: "AccessDeniedException", Times: 1})
	_, err := dir.Apply(t.Context())
	expectFailure(t, err, "Cannot read aws_lambda_layer_version")
	c.Inject(sim.Fault{Service: "lambda", Call: "GetLayerVersion", Kind: sim.Missing, Times: 1})
	c.Must(dir.CheckEmptyPlan(t.Context()))
	c.Destroy(dir)
}
