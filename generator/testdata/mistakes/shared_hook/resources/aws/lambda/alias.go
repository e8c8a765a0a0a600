package lambda

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/lambda"

	"terraform.local/steady/provider/resource"
)

func describe(_ context.Context, d *resource.Data, _ *lambda.GetAliasOutput) error {
	d.SetString(AliasAttr.FunctionVersion, noteOf(d))
	return nil
}

func noteOf(d *resource.Data) string { return d.String(AliasAttr.Note) }
