package lambda

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/lambda"

	"terraform.local/steady/provider/resource"
)

func trimName(_ context.Context, d *resource.Data, in *lambda.CreateAliasInput) error {
	in.Name = new(strings.TrimSpace(d.String("name")))
	return nil
}
