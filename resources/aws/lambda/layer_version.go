package lambda

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/content"
	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// keptVersions returns the resource's own versions, oldest first. State from an import or from the official provider
// has only the current one.
func keptVersions(d *lifecycle.Data) []int64 {
	if kept := convert.Slice[int64](d.Get("published_versions")); len(kept) > 0 {
		return kept
	}
	return convert.Slice[int64](d.Old("version").Or(d.Get("version")))
}

func keepVersion(d *lifecycle.Data, version int64) {
	kept := keptVersions(d)
	if !slices.Contains(kept, version) {
		kept = append(kept, version)
	}
	d.Set("published_versions", convert.FromSlice(kept))
}

// layerVersions lists a layer's versions, newest first.
func layerVersions(ctx context.Context, d *lifecycle.Data, client *lambda.Client) lifecycle.Pages[types.LayerVersionsListItem] {
	return func(token string) (items []types.LayerVersionsListItem, next string, err error) {
		err = d.Call(ctx, "ListLayerVersions", func(ctx context.Context) error {
			in := &lambda.ListLayerVersionsInput{LayerName: new(d.String("layer_name")), Marker: convert.If(token != "", &token)}
			out, err := client.ListLayerVersions(ctx, in)
			items, next = convert.Val(out).LayerVersions, convert.Val(convert.Val(out).NextMarker)
			return err
		})
		return items, next, err
	}
}

// getNewestKept falls back on an older version when the current one was deleted from outside. Dropping the resource
// would forget the versions that it still keeps.
func getNewestKept(ctx context.Context, d *lifecycle.Data, client *lambda.Client, in *lambda.GetLayerVersionInput) (out *lambda.GetLayerVersionOutput, err error) {
	kept := keptVersions(d)
	if !d.Refreshing() || len(kept) < 2 {
		d.Set("published_versions", convert.FromSlice(kept))
		return client.GetLayerVersion(ctx, in)
	}
	for left := len(kept); left > 0; left-- {
		err = d.Reread(ctx, "GetLayerVersion", func(ctx context.Context) (err error) {
			out, err = client.GetLayerVersion(ctx, &lambda.GetLayerVersionInput{LayerName: in.LayerName, VersionNumber: &kept[left-1]})
			return err
		})
		if err == nil && left < len(kept) {
			d.Set("id", convert.FromPtr(out.LayerVersionArn))
			d.Set("published_versions", convert.FromSlice(kept[:left]))
			// With these the next plan publishes the configured code, unless this version has it.
			d.SetString(lifecycle.ContentHash, content.SHA256.Hex(convert.Val(convert.Val(out.Content).CodeSha256)))
			d.SetString("source_code_hash", "")
		}
		if !d.IsNotFound(err) {
			break
		}
	}
	return out, err
}

// planLayer also finishes a prune that failed.
func planLayer(_ context.Context, d *lifecycle.Data) error {
	assumeImportedName(d, "layer_name")
	if d.Creating() {
		d.PlanSuccessor(cmp.Or(convert.If(d.Known("layer_name", "region"), layerKey(d)), anyLayer))
	}
	if d.Is("keep_versions") && int64(len(keptVersions(d))) > d.Int("keep_versions") {
		d.PlanUnknown("published_versions")
	}
	return nil
}

func pruneVersions(ctx context.Context, d *lifecycle.Data) error {
	return deleteOldest(ctx, d, int(d.Int("keep_versions")))
}

// deleteOldest takes a version out of state only once it is gone.
func deleteOldest(ctx context.Context, d *lifecycle.Data, keep int) error {
	client, err := aws.Client(ctx, d, "lambda", lambda.NewFromConfig)
	if err != nil {
		return err
	}
	kept := keptVersions(d)
	defer func() { d.Set("published_versions", convert.FromSlice(kept)) }()
	for ; len(kept) > keep; kept = kept[1:] {
		err := d.Call(ctx, "DeleteLayerVersion", func(ctx context.Context) error {
			_, err := client.DeleteLayerVersion(ctx, &lambda.DeleteLayerVersionInput{LayerName: new(d.String("layer_name")), VersionNumber: &kept[0]})
			return err
		})
		if err != nil && !d.IsNotFound(err) {
			return err
		}
	}
	return nil
}

func splitVersionARN(_ context.Context, d *lifecycle.Data, in *lambda.GetLayerVersionInput) error {
	if !d.Is("layer_version_arn") {
		return nil
	}
	owner, name, version := aws.SplitLambdaName(d.String("layer_version_arn"))
	number, err := strconv.ParseInt(version, 10, 64)
	if err != nil {
		return fmt.Errorf("layer_version_arn %q does not end in a version", d.String("layer_version_arn"))
	}
	in.LayerName, in.VersionNumber = new(owner+name), &number
	return nil
}

func nameLayer(_ context.Context, d *lifecycle.Data, out *lambda.GetLayerVersionOutput) error {
	if !d.Is("layer_name") {
		d.Parse("{_}:layer:{layer_name}", convert.Val(out.LayerArn))
	}
	d.Set("layer_version_arn", convert.FromPtr(out.LayerVersionArn))
	return nil
}
