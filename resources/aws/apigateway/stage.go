package apigateway

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/apigateway"
	"github.com/aws/aws-sdk-go-v2/service/apigateway/types"

	"terraform.local/steady/provider/resource"
)

// patchCacheSize sends the size only while there is a cache, and so also when that is turned on.
func patchCacheSize(_ context.Context, d *resource.Data, in *apigateway.UpdateStageInput) error {
	const path = "/cacheClusterSize"
	in.PatchOperations = slices.DeleteFunc(in.PatchOperations, func(op types.PatchOperation) bool { return *op.Path == path })
	if d.Bool(StageAttr.CacheClusterEnabled) && d.Changed(StageAttr.CacheClusterEnabled, StageAttr.CacheClusterSize) {
		size := cmp.Or(d.String(StageAttr.CacheClusterSize), string(types.CacheClusterSizeSize0Point5Gb))
		in.PatchOperations = append(in.PatchOperations, operation(types.OpReplace, path, size))
	}
	return nil
}
