package lambda

import (
	"context"
	"slices"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
	"terraform.local/steady/resources/aws/traits"
)

// succession is what the two halves of a layer's replacement tell each other.
type succession struct {
	created  bool    // a resource of this run has begun to create the layer
	versions []int64 // that a replaced resource left for the next create
	layerARN string
}

// anyLayer is the successor whose name is not known until the apply. It may be the same layer.
const anyLayer = "?"

func layerKey(d *resource.Data) string {
	_, name, _ := traits.SplitLambdaName(d.String(LayerVersionAttr.LayerName))
	return name + " in " + d.String(LayerVersionAttr.Region)
}

// deleteVersions deletes nothing of a layer that is replaced under its own name, since functions still use it.
func deleteVersions(ctx context.Context, d *resource.Data) error {
	replaced, unlisted := d.Successor() == layerKey(d) || d.Successor() == anyLayer, false
	resource.InRun(d, layerKey(d), func(shared *succession) {
		if unlisted = shared.created && d.Successor() == ""; replaced {
			shared.versions, shared.layerARN = append(shared.versions, keptVersions(d)...), d.String(LayerVersionAttr.LayerArn)
		}
	})
	switch {
	case unlisted:
		d.Warn("Versions %v stay in AWS, because this apply also published to the layer. No resource lists them now, so no destroy deletes them.", keptVersions(d))
	case d.Successor() == anyLayer:
		d.Warn("Versions %v stay in AWS, because the plan did not know the new layer's name. If that is another, no destroy deletes them.", keptVersions(d))
	case !replaced:
		return deleteOldest(ctx, d, 0)
	}
	return nil
}

// inheritVersions takes over what a replaced resource kept. It sets an id, so that they stay in state if the publish fails.
func inheritVersions(_ context.Context, d *resource.Data) error {
	resource.InRun(d, layerKey(d), func(shared *succession) {
		if versions := slices.Sorted(slices.Values(shared.versions)); len(versions) > 0 {
			d.Set(LayerVersionAttr.PublishedVersions, value.FromSlice(versions))
			d.Set(LayerVersionAttr.Version, value.From(versions[len(versions)-1]))
			d.SetString(LayerVersionAttr.Arn, shared.layerARN+":"+d.String(LayerVersionAttr.Version))
			d.SetString(LayerVersionAttr.LayerArn, shared.layerARN)
			d.Set("id", d.Get(LayerVersionAttr.Arn))
		}
		shared.created, shared.versions = true, nil
	})
	return nil
}
