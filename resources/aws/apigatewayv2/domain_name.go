package apigatewayv2

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/apigatewayv2"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// leaveUnchangedSettings sends the configuration with every update, and the rest only when it changes.
func leaveUnchangedSettings(_ context.Context, d *resource.Data, in *apigatewayv2.UpdateDomainNameInput) error {
	in.RoutingMode = value.If(d.Changed(DomainNameAttr.RoutingMode), in.RoutingMode)
	in.MutualTlsAuthentication = value.If(d.Changed(DomainNameAttr.MutualTlsAuthentication), in.MutualTlsAuthentication)
	return nil
}
