package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"golang.org/x/oauth2"
	functionsv1 "google.golang.org/api/cloudfunctions/v1"
	functionsv2 "google.golang.org/api/cloudfunctions/v2"
	"google.golang.org/api/option"
	"google.golang.org/api/storage/v1"

	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox"
	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

const (
	afterPipeline  = "pipeline"
	pipelineObject = "pipeline.zip"
	// pipelineWait outlasts the longest deployment of randomTiming.
	pipelineWait = time.Second
)

// pipeline deploys code to one type of function, behind Terraform's back.
type pipeline struct {
	kind   string // of the function in the sandbox
	source string // the arguments for ignore_changes
	deploy func(ctx context.Context, tenant *sandbox.Tenant, function raw.Object, code []byte) error
}

var pipelines = map[string]pipeline{
	"aws_lambda_function":             {"lambda/function", "s3_key, s3_object_version", deployToLambda},
	"google_cloudfunctions_function":  {"cloudfunctions/function", "source_archive_object", deployToFunction},
	"google_cloudfunctions2_function": {"cloudfunctions2/function", "build_config[0].source", deployToFunction2},
}

// applyAfterPipeline deploys code from outside to the example's function, if it has one. Then the configuration, which
// ignores changes to the source, gets a new description and perhaps a rebuilt zip. The pipeline's code must stay live.
func (t *trial) applyAfterPipeline(ctx context.Context) error {
	held, err := t.dir.Resources()
	addresses := slices.Sorted(maps.Keys(held))
	at := slices.IndexFunc(addresses, func(address string) bool { return pipelines[typeOf(address)].deploy != nil })
	if err != nil || at < 0 {
		return err
	}
	address := addresses[at]
	p := pipelines[typeOf(address)]
	deployed, err := t.deployFromOutside(ctx, p, held[address].Attributes)
	if err != nil {
		return fmt.Errorf("deploying from outside: %w", err)
	}
	t.events = append(t.events, event{afterPipeline, "outside code", "deploys to " + address})

	override := fmt.Sprintf("resource %s {\n  description = \"Deployed by a pipeline\"\n  lifecycle { ignore_changes = [%s] }\n}\n",
		strings.Replace(address, ".", " ", 1), p.source)
	if err := t.dir.WriteFile("pipeline_override.tf", []byte(override)); err != nil {
		return err
	}
	if t.random.IntN(2) == 0 {
		placeholder, err := t.rebuildCode("placeholder")
		if err := errors.Join(err, t.dir.WriteFile("code.zip", placeholder)); err != nil {
			return err
		}
	}
	faults := randomFaults(t.random, t.calm[change].calls)
	if _, err := t.under(afterPipeline, faults, func() error { _, err := t.dir.Apply(ctx); return err }); err != nil {
		return err
	}
	if live, err := liveCode(ctx, t.tenant, p.kind); err != nil || live != deployed {
		return errors.Join(err, fmt.Errorf("%s runs the code %s, not the pipeline's %s", address, live, deployed))
	}
	return t.dir.CheckEmptyPlan(ctx)
}

// deployFromOutside returns the digest of the code that it put live.
func (t *trial) deployFromOutside(ctx context.Context, p pipeline, function raw.Object) (string, error) {
	before, err := liveCode(ctx, t.tenant, p.kind)
	if err != nil {
		return "", err
	}
	code, err := t.rebuildCode("pipeline")
	if err != nil {
		return "", err
	}
	if err := p.deploy(ctx, t.tenant, function, code); err != nil {
		return "", err
	}
	after, err := liveCode(ctx, t.tenant, p.kind)
	if err == nil && after == before {
		err = errors.New("the live code did not change")
	}
	return after, err
}

// rebuildCode packs the example's code with one more line.
func (t *trial) rebuildCode(builder string) ([]byte, error) {
	if err := t.dir.WriteFile("code/built_by.txt", []byte(builder+"\n")); err != nil {
		return nil, err
	}
	return tfcli.Zip(os.DirFS(filepath.Join(t.dir.Path, "code")))
}

func liveCode(ctx context.Context, tenant *sandbox.Tenant, kind string) (string, error) {
	objects, err := tenant.Objects(ctx)
	if at := slices.IndexFunc(objects, func(object sim.Object) bool { return object.Kind == kind }); at >= 0 {
		return codeOf(objects[at]), err
	}
	return "", errors.Join(err, errors.New("there is no "+kind))
}

func deployToLambda(ctx context.Context, tenant *sandbox.Tenant, function raw.Object, code []byte) error {
	key, secret := tenant.AWSCredentials()
	client := lambda.New(lambda.Options{
		Region: sandbox.AWSRegion, BaseEndpoint: new(tenant.Getenv("AWS_ENDPOINT_URL")), Credentials: credentials.NewStaticCredentialsProvider(key, secret, ""),
	})
	_, err := client.UpdateFunctionCode(ctx, &lambda.UpdateFunctionCodeInput{FunctionName: new(raw.Text(function, "function_name")), ZipFile: code})
	time.Sleep(pipelineWait)
	return err
}

func deployToFunction(ctx context.Context, tenant *sandbox.Tenant, function raw.Object, code []byte) error {
	client, err := functionsv1.NewService(ctx, googleOptions(ctx, tenant, "CLOUD_FUNCTIONS", "v1/")...)
	if err != nil {
		return err
	}
	bucket := raw.Text(function, "source_archive_bucket")
	return whileStaged(ctx, tenant, bucket, code, func() error {
		patch := &functionsv1.CloudFunction{SourceArchiveUrl: "gs://" + bucket + "/" + pipelineObject}
		_, err := client.Projects.Locations.Functions.Patch(raw.Text(function, "id"), patch).UpdateMask("sourceArchiveUrl").Context(ctx).Do()
		return err
	})
}

func deployToFunction2(ctx context.Context, tenant *sandbox.Tenant, function raw.Object, code []byte) error {
	client, err := functionsv2.NewService(ctx, googleOptions(ctx, tenant, "CLOUDFUNCTIONS2", "v2/")...)
	if err != nil {
		return err
	}
	source := function
	for _, block := range []string{"build_config", "source", "storage_source"} {
		source = raw.Items[raw.Object](source, block)[0]
	}
	bucket := raw.Text(source, "bucket")
	return whileStaged(ctx, tenant, bucket, code, func() error {
		patch := &functionsv2.Function{BuildConfig: &functionsv2.BuildConfig{
			Source: &functionsv2.Source{StorageSource: &functionsv2.StorageSource{Bucket: bucket, Object: pipelineObject}},
		}}
		_, err := client.Projects.Locations.Functions.Patch(raw.Text(function, "id"), patch).UpdateMask("buildConfig.source").Context(ctx).Do()
		return err
	})
}

// whileStaged keeps the code in a bucket for as long as its deployment takes.
func whileStaged(ctx context.Context, tenant *sandbox.Tenant, bucket string, code []byte, deploy func() error) error {
	client, err := storage.NewService(ctx, googleOptions(ctx, tenant, "STORAGE", "")...)
	if err != nil {
		return err
	}
	if _, err := client.Objects.Insert(bucket, &storage.Object{Name: pipelineObject}).Media(bytes.NewReader(code)).Context(ctx).Do(); err != nil {
		return err
	}
	err = deploy()
	time.Sleep(pipelineWait)
	return errors.Join(err, client.Objects.Delete(bucket, pipelineObject).Context(ctx).Do())
}

// googleOptions takes the version off an endpoint, for a client that adds it.
func googleOptions(ctx context.Context, tenant *sandbox.Tenant, api, version string) []option.ClientOption {
	token := oauth2.StaticTokenSource(&oauth2.Token{AccessToken: tenant.Google().AccessToken})
	endpoint := strings.TrimSuffix(tenant.Getenv("GOOGLE_"+api+"_CUSTOM_ENDPOINT"), version)
	return []option.ClientOption{option.WithHTTPClient(oauth2.NewClient(ctx, token)), option.WithEndpoint(endpoint)}
}
