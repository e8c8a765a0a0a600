package lambda

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/lambda"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
	"terraform.local/steady/resources/aws/traits"
)

// statement is one permission in the policy of a function or a layer version. A policy that was written whole may
// hold lists where a permission has text, so those parts stay raw until their statement is chosen.
type statement struct {
	Sid                         string
	Action, Principal, Resource json.RawMessage
	Condition                   map[string]map[string]json.RawMessage
}

// findStatement takes the only statement when there is no id, as after an import.
func findStatement(policy *string, id string) (statement, error) {
	var document struct{ Statement []statement }
	if err := json.Unmarshal([]byte(value.Val(policy)), &document); err != nil {
		return statement{}, fmt.Errorf("reading the policy: %w", err)
	}
	if id == "" && len(document.Statement) > 1 {
		return statement{}, errors.New("the policy has several statements: add a comma and the statement id to the import id")
	}
	i := slices.IndexFunc(document.Statement, func(s statement) bool { return s.Sid == id || id == "" })
	if i < 0 {
		return statement{}, fault.NotFound("the policy has no statement %q", id)
	}
	return document.Statement[i], nil
}

// plain returns JSON text without its quotes, and anything else as it is written.
func plain(raw json.RawMessage) string {
	var text string
	if json.Unmarshal(raw, &text) != nil {
		return string(raw)
	}
	return text
}

func (s statement) principal() string {
	var kinds struct{ AWS, Service string }
	if json.Unmarshal(s.Principal, &kinds) != nil {
		return plain(s.Principal)
	}
	return shortPrincipal(kinds.AWS + kinds.Service)
}

func (s statement) condition(key string) string {
	for _, tests := range s.Condition {
		for name, value := range tests {
			if strings.EqualFold(name, key) {
				return plain(value)
			}
		}
	}
	return ""
}

// shortPrincipal undoes Lambda's rewriting of an account id as the ARN of its root.
func shortPrincipal(principal string) string {
	return regexp.MustCompile(`^arn:[^:]+:iam::(\d{12}):root$`).ReplaceAllString(principal, "$1")
}

func samePrincipal(a, b string) bool { return shortPrincipal(a) == shortPrincipal(b) }

func readPermission(_ context.Context, d *resource.Data, out *lambda.GetPolicyOutput) error {
	s, err := findStatement(out.Policy, d.String(PermissionAttr.StatementId))
	if err != nil {
		return err
	}
	d.SetString(PermissionAttr.Action, plain(s.Action))
	d.SetString(PermissionAttr.Principal, s.principal())
	for name, key := range map[string]string{
		PermissionAttr.SourceArn:             "aws:SourceArn",
		PermissionAttr.SourceAccount:         "aws:SourceAccount",
		PermissionAttr.PrincipalOrgId:        "aws:PrincipalOrgID",
		PermissionAttr.EventSourceToken:      "lambda:EventSourceToken",
		PermissionAttr.FunctionUrlAuthType:   "lambda:FunctionUrlAuthType",
		PermissionAttr.InvokedViaFunctionUrl: "lambda:InvokedViaFunctionUrl",
	} {
		d.SetString(name, s.condition(key))
	}
	return nil
}

// rejoinARN repairs an import id that names the function by ARN, whose first colon was taken to start a qualifier.
func rejoinARN(_ context.Context, d *resource.Data, in *lambda.GetPolicyInput) error {
	in.FunctionName, in.Qualifier = rejoined(d, PermissionAttr.FunctionName, PermissionAttr.Qualifier)
	return nil
}

// checkLayerOwner stands in for layer_arn in the official provider's state, where only the policy names the account.
func checkLayerOwner(ctx context.Context, d *resource.Data, _ *lambda.GetLayerVersionPolicyInput) error {
	if d.Is(LayerVersionPermissionAttr.LayerArn) || !d.Is(LayerVersionPermissionAttr.Policy) {
		return nil
	}
	if s, err := findStatement(new(d.String(LayerVersionPermissionAttr.Policy)), d.String(LayerVersionPermissionAttr.StatementId)); err == nil {
		owner, layer, _ := traits.SplitLambdaName(plain(s.Resource))
		d.SetString(LayerVersionPermissionAttr.LayerArn, owner+layer)
	}
	return d.Cloud().CheckOwner(ctx, d)
}

func readLayerPermission(_ context.Context, d *resource.Data, out *lambda.GetLayerVersionPolicyOutput) error {
	s, err := findStatement(out.Policy, d.String(LayerVersionPermissionAttr.StatementId))
	if err != nil {
		return err
	}
	owner, layer, _ := traits.SplitLambdaName(plain(s.Resource))
	d.SetString(LayerVersionPermissionAttr.LayerArn, owner+layer)
	d.SetString(LayerVersionPermissionAttr.StatementId, s.Sid)
	d.SetString(LayerVersionPermissionAttr.Action, plain(s.Action))
	d.SetString(LayerVersionPermissionAttr.Principal, s.principal())
	d.SetString(LayerVersionPermissionAttr.OrganizationId, s.condition("aws:PrincipalOrgID"))
	return nil
}

// rejoined returns a function and its qualifier, and first corrects them if an import split an ARN at its first colon.
func rejoined(d *resource.Data, function, qualifier string) (_, _ *string) {
	if strings.Contains(d.String(qualifier), ":") {
		owner, name, rest := traits.SplitLambdaName(d.String(function) + ":" + d.String(qualifier))
		d.SetString(function, owner+name)
		d.SetString(qualifier, rest)
	}
	return new(d.String(function)), value.If(d.Is(qualifier), new(d.String(qualifier)))
}
