package lambda

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"net/http"

	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/content"
	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// notePublishedSoFar marks where a version from a publish with a lost reply could start.
func notePublishedSoFar(ctx context.Context, d *lifecycle.Data, _ *lambda.PublishLayerVersionInput) error {
	if d.Is("lowest_new_version") {
		return nil
	}
	if !d.Is("filename", "s3_key") {
		return errors.New("there is no code to publish: set filename, or s3_bucket and s3_key")
	}
	client, err := aws.Client(ctx, d, "lambda", lambda.NewFromConfig)
	if err != nil {
		return err
	}
	newest, err := lifecycle.First(layerVersions(ctx, d, client), func(types.LayerVersionsListItem) bool { return true })
	if f := d.Fault(err); err != nil && !d.IsNotFound(err) && (f == nil || f.Status != http.StatusForbidden) {
		return err // a caller that may not list can still publish, though it cannot recover a lost reply
	}
	d.Set("lowest_new_version", convert.From(max(newest.Version, d.Int("version"))+1))
	return nil
}

// findPublished looks among the versions since then for one with our settings and our bytes.
func findPublished(ctx context.Context, d *lifecycle.Data) error {
	client, err := aws.Client(ctx, d, "lambda", lambda.NewFromConfig)
	if err != nil {
		return err
	}
	var candidates []int64
	if err := layerVersions(ctx, d, client).Each(func(item types.LayerVersionsListItem) bool {
		isNew := d.Is("lowest_new_version") && item.Version >= d.Int("lowest_new_version")
		if isNew && hasOurSettings(d, item) {
			candidates = append(candidates, item.Version)
		}
		return isNew
	}); err != nil {
		return err
	}
	for _, version := range candidates {
		out, err := client.GetLayerVersion(ctx, &lambda.GetLayerVersionInput{LayerName: new(d.String("layer_name")), VersionNumber: &version})
		if err != nil {
			return err
		}
		ours, err := sentDigest(ctx, d)
		if err != nil {
			return err
		}
		if content.SHA256.Hex(convert.Val(convert.Val(out.Content).CodeSha256)) == ours {
			keepVersion(d, version)
			d.Set("version", convert.From(version))
			d.Set("arn", convert.FromPtr(out.LayerVersionArn))
			return nil
		}
	}
	return lifecycle.NotFound("no new version has this code")
}

func hasOurSettings(d *lifecycle.Data, item types.LayerVersionsListItem) bool {
	listed := d.Clone()
	listed.Set("description", convert.FromPtr(item.Description))
	listed.Set("license_info", convert.FromPtr(item.LicenseInfo))
	listed.Set("compatible_runtimes", convert.FromSlice(item.CompatibleRuntimes))
	listed.Set("compatible_architectures", convert.FromSlice(item.CompatibleArchitectures))
	return d.Mismatch(listed, listed.Written(), false) == ""
}

// sentDigest returns the SHA-256 of the code that was sent. S3 does not know it, so an object is read to find out.
func sentDigest(ctx context.Context, d *lifecycle.Data) (string, error) {
	if d.Is("filename") {
		return d.String(lifecycle.ContentHash), nil
	}
	client, err := aws.Client(ctx, d, "s3", s3.NewFromConfig)
	if err != nil {
		return "", err
	}
	object, err := client.GetObject(ctx, &s3.GetObjectInput{
		Bucket: new(d.String("s3_bucket")), Key: new(d.String("s3_key")),
		VersionId: convert.If(d.Is("s3_object_version"), new(d.String("s3_object_version"))),
	})
	if err != nil {
		return "", err
	}
	defer func() { _ = object.Body.Close() }()
	sum := sha256.New()
	_, err = io.Copy(sum, object.Body)
	return hex.EncodeToString(sum.Sum(nil)), err
}
