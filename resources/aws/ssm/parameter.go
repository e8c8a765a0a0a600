// Package ssm holds the parameters of Systems Manager.
package ssm

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/ssm"

	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// putParameter leaves out the tier in a region that has none to choose from, as the official provider does.
func putParameter(ctx context.Context, d *resource.Data, client *ssm.Client, in *ssm.PutParameterInput) (*ssm.PutParameterOutput, error) {
	out, err := client.PutParameter(ctx, in)
	if f := d.Fault(err); f == nil || f.Code != "ValidationException" || !strings.Contains(f.Message, "Tier is not supported") {
		return out, err
	}
	untiered := *in
	untiered.Tier = ""
	return client.PutParameter(ctx, &untiered)
}

// keepWriteOnlyValue sends the stored value back, since no setting changes without a value and value_wo may be a
// different one in each run.
func keepWriteOnlyValue(ctx context.Context, d *resource.Data, in *ssm.PutParameterInput) error {
	if !d.Configured(ParameterAttr.ValueWo) || d.Changed(ParameterAttr.ValueWoVersion, ParameterAttr.Value, ParameterAttr.InsecureValue) {
		return nil
	}
	config, err := aws.Config(ctx, d, "ssm")
	if err != nil {
		return err
	}
	client := ssm.NewFromConfig(config)
	out, err := client.GetParameter(ctx, &ssm.GetParameterInput{Name: in.Name, WithDecryption: new(true)})
	if err != nil {
		return err
	}
	stored := value.Val(out.Parameter)
	if stored.Value == nil || stored.Version < value.To[int64](d.Old(ParameterAttr.Version)) {
		return fault.NotFound("reads do not show the latest value yet")
	}
	in.Value = stored.Value
	d.SetString(ParameterAttr.ValueWo, *stored.Value) // so that errors hide it
	return nil
}
