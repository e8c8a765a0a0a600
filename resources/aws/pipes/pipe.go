// Package pipes has the hooks of EventBridge Pipes' resources.
package pipes

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/service/pipes"
	"github.com/aws/aws-sdk-go-v2/service/pipes/types"

	"terraform.local/steady/provider/resource"
)

// clearRemoved spells out what left the configuration, since UpdatePipe keeps a part that the call does not name.
func clearRemoved(_ context.Context, d *resource.Data, in *pipes.UpdatePipeInput) error {
	if d.Changed(PipeAttr.TargetParameters) {
		in.TargetParameters = cmp.Or(in.TargetParameters, &types.PipeTargetParameters{})
		in.TargetParameters.InputTemplate = new(d.String(PipeAttr.TargetParametersInputTemplate))
	}
	if d.Changed(PipeAttr.EnrichmentParameters) {
		in.EnrichmentParameters = cmp.Or(in.EnrichmentParameters, &types.PipeEnrichmentParameters{})
		in.EnrichmentParameters.InputTemplate = new(d.String(PipeAttr.EnrichmentParametersInputTemplate))
	}
	if d.Changed(PipeAttr.LogConfiguration) {
		in.LogConfiguration = cmp.Or(in.LogConfiguration, &types.PipeLogConfigurationParameters{Level: types.LogLevelOff})
	}
	source := in.SourceParameters
	if source == nil {
		return nil
	}
	source.FilterCriteria = cmp.Or(source.FilterCriteria, &types.FilterCriteria{})
	if stream := source.DynamoDBStreamParameters; stream != nil {
		stream.DeadLetterConfig = cmp.Or(stream.DeadLetterConfig, &types.DeadLetterConfig{})
	}
	if stream := source.KinesisStreamParameters; stream != nil {
		stream.DeadLetterConfig = cmp.Or(stream.DeadLetterConfig, &types.DeadLetterConfig{})
	}
	return nil
}
