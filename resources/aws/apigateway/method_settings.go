package apigateway

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/apigateway"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

func underMethodPath(_ context.Context, d *resource.Data, in *apigateway.UpdateStageInput) error {
	for i, op := range in.PatchOperations {
		in.PatchOperations[i].Path = new("/" + d.String(MethodSettingsAttr.MethodPath) + *op.Path)
	}
	return nil
}

func readMethodSettings(_ context.Context, d *resource.Data, stage *apigateway.GetStageOutput) error {
	attr := MethodSettingsAttr
	s, found := stage.MethodSettings[d.String(attr.MethodPath)]
	if !found {
		return fault.NotFound("the stage has no settings for this method")
	}
	d.Set(attr.SettingsMetricsEnabled, value.From(s.MetricsEnabled))
	d.Set(attr.SettingsLoggingLevel, value.FromPtr(s.LoggingLevel))
	d.Set(attr.SettingsDataTraceEnabled, value.From(s.DataTraceEnabled))
	d.Set(attr.SettingsThrottlingBurstLimit, value.From(s.ThrottlingBurstLimit))
	d.Set(attr.SettingsThrottlingRateLimit, value.From(s.ThrottlingRateLimit))
	d.Set(attr.SettingsCachingEnabled, value.From(s.CachingEnabled))
	d.Set(attr.SettingsCacheTtlInSeconds, value.From(s.CacheTtlInSeconds))
	d.Set(attr.SettingsCacheDataEncrypted, value.From(s.CacheDataEncrypted))
	d.Set(attr.SettingsRequireAuthorizationForCacheControl, value.From(s.RequireAuthorizationForCacheControl))
	d.Set(attr.SettingsUnauthorizedCacheControlHeaderStrategy, value.From(s.UnauthorizedCacheControlHeaderStrategy))
	return nil
}
