package apigateway

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/apigateway"
	"github.com/aws/aws-sdk-go-v2/service/apigateway/types"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// patchCacheKeys starts from the keys that are there now, since a change of the parameters can take some away.
func patchCacheKeys(ctx context.Context, d *resource.Data, client *apigateway.Client, in *apigateway.UpdateIntegrationInput) (*apigateway.UpdateIntegrationOutput, error) {
	live, err := resource.Filled(client.GetIntegration(ctx, &apigateway.GetIntegrationInput{RestApiId: in.RestApiId, ResourceId: in.ResourceId, HttpMethod: in.HttpMethod}))
	if err != nil {
		return nil, err
	}
	in.PatchOperations = nil
	for _, key := range value.Slice[string](value.Removed(d.Object, IntegrationAttr.CacheKeyParameters)) {
		if slices.Contains(live.CacheKeyParameters, key) {
			in.PatchOperations = append(in.PatchOperations, operation(types.OpRemove, "/cacheKeyParameters/"+key, ""))
		}
	}
	for _, key := range d.Strings(IntegrationAttr.CacheKeyParameters) {
		if !slices.Contains(live.CacheKeyParameters, key) {
			in.PatchOperations = append(in.PatchOperations, operation(types.OpAdd, "/cacheKeyParameters/"+key, ""))
		}
	}
	if in.PatchOperations == nil {
		return nil, nil
	}
	return client.UpdateIntegration(ctx, in)
}
