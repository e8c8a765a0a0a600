package aws_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	s3types "github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"terraform.local/steady/sandbox/sim"
)

const (
	invalid  = "InvalidParameterValueException"
	conflict = "ResourceConflictException"
	notFound = "ResourceNotFoundException"
)

func TestLayerCodeComesFromTheNamedObjectVersion(t *testing.T) {
	u := newUser(t)
	try(u.s3.CreateBucket(u.ctx, &s3.CreateBucketInput{Bucket: new("code")})).ok(t)
	try(u.s3.PutBucketVersioning(u.ctx, &s3.PutBucketVersioningInput{
		Bucket: new("code"), VersioningConfiguration: &s3types.VersioningConfiguration{Status: "Enabled"},
	})).ok(t)
	put := func(content []byte) *string {
		return try(u.s3.PutObject(u.ctx, &s3.PutObjectInput{Bucket: new("code"), Key: new("a b/é+.zip"), Body: bytes.NewReader(content)})).ok(t).VersionId
	}
	publish := func(bucket, key string, version *string) outcome[*lambda.PublishLayerVersionOutput] {
		return try(u.lambda.PublishLayerVersion(u.ctx, &lambda.PublishLayerVersionInput{
			LayerName: new("libs"), Content: &types.LayerVersionContentInput{S3Bucket: &bucket, S3Key: &key, S3ObjectVersion: version},
		}))
	}
	first, broken := put(u.zip("one")), put([]byte("text"))
	put(u.zip("two"))

	equal(t, *publish("code", "a b/é+.zip", first).ok(t).Content.CodeSha256, sum(u.zip("one")))
	equal(t, *publish("code", "a b/é+.zip", nil).ok(t).Content.CodeSha256, sum(u.zip("two")))
	publish("code", "a b/é+.zip", broken).refused(t, invalid, "Could not unzip")
	publish("code", "a b/é+.zip", new("other")).refused(t, invalid, "S3 Error Code: NoSuchVersion")
	publish("code", "other", nil).refused(t, invalid, "S3 Error Code: NoSuchKey")
	publish("other", "other", nil).refused(t, invalid, "S3 Error Code: NoSuchBucket")
}

func TestLayerVersionsAreNeverReusedAndListNewestFirst(t *testing.T) {
	u := newUser(t)
	u.publishLayer().ok(t)
	try(u.lambda.DeleteLayerVersion(u.ctx, &lambda.DeleteLayerVersionInput{LayerName: new("libs"), VersionNumber: new(int64(1))})).ok(t)
	second := u.publishLayer(types.RuntimePython312).ok(t)
	for range 58 {
		u.publishLayer().ok(t)
	}
	list := func(in lambda.ListLayerVersionsInput) (versions []int64, pages int) {
		in.LayerName = second.LayerArn
		for pager := lambda.NewListLayerVersionsPaginator(u.lambda, &in); pager.HasMorePages(); pages++ {
			for _, item := range try(pager.NextPage(u.ctx)).ok(t).LayerVersions {
				versions = append(versions, item.Version)
			}
		}
		return versions, pages
	}
	all, pages := list(lambda.ListLayerVersionsInput{})
	equal(t, []int64{int64(pages), int64(len(all)), all[0], all[58]}, []int64{2, 59, 60, 2})
	python, _ := list(lambda.ListLayerVersionsInput{CompatibleRuntime: types.RuntimePython312})
	equal(t, python, []int64{2})
	equal(t, try(u.lambda.GetLayerVersionByArn(u.ctx, &lambda.GetLayerVersionByArnInput{Arn: second.LayerVersionArn})).ok(t).Version, 2)

	u.Inject(sim.Fault{Call: "ListLayerVersions", Kind: sim.Missing})
	lagging, _ := list(lambda.ListLayerVersionsInput{})
	equal(t, lagging, all[1:])
}

func TestFunctionSettingsAreKeptUntilCleared(t *testing.T) {
	u := newUser(t)
	in := u.definition()
	in.Environment = &types.Environment{Variables: map[string]string{"A": "1"}}
	in.DeadLetterConfig = &types.DeadLetterConfig{TargetArn: new("arn:aws:sqs:us-east-1:123456789012:dead")}
	in.LoggingConfig = &types.LoggingConfig{LogFormat: "JSON"}
	in.Layers = []string{*u.publishLayer().ok(t).LayerVersionArn}
	equal(t, try(u.lambda.CreateFunction(u.ctx, in)).ok(t).State, "Pending")
	try(u.lambda.CreateFunction(u.ctx, in)).refused(t, conflict, "Function already exist")

	update := func(change lambda.UpdateFunctionConfigurationInput) outcome[*lambda.UpdateFunctionConfigurationOutput] {
		change.FunctionName = new("f")
		return try(u.lambda.UpdateFunctionConfiguration(u.ctx, &change))
	}
	equal(t, update(lambda.UpdateFunctionConfigurationInput{Timeout: new(int32(9))}).ok(t).LastUpdateStatus, "InProgress")
	got := u.function()
	equal(t, []any{*got.Timeout, got.Environment.Variables, got.DeadLetterConfig, *got.Layers[0].Arn}, []any{int32(9), in.Environment.Variables, in.DeadLetterConfig, in.Layers[0]})
	equal(t, got.LoggingConfig, &types.LoggingConfig{LogFormat: "JSON", LogGroup: new("/aws/lambda/f"), ApplicationLogLevel: "INFO", SystemLogLevel: "INFO"})

	update(lambda.UpdateFunctionConfigurationInput{Environment: &types.Environment{Variables: map[string]string{"KEY": strings.Repeat("secret", 700)}}}).
		refused(t, invalid, `String measured: {"KEY":"secretsecret`)
	update(lambda.UpdateFunctionConfigurationInput{
		Environment: &types.Environment{Variables: map[string]string{}}, DeadLetterConfig: &types.DeadLetterConfig{TargetArn: new("")}, Layers: []string{},
	}).ok(t)
	if got := u.function(); len(got.Environment.Variables) != 0 || got.DeadLetterConfig != nil || got.Layers != nil {
		t.Errorf("settings were not cleared: %+v", got)
	}
}

func TestTimingMakesRolesLagAndFunctionsBusy(t *testing.T) {
	u := newUser(t)
	u.SetTiming(sim.Timing{Propagation: time.Hour})
	try(u.lambda.CreateFunction(u.ctx, u.definition())).refused(t, invalid, "cannot be assumed by Lambda")

	u = newUser(t)
	try(u.lambda.CreateFunction(u.ctx, u.definition())).ok(t)
	u.SetTiming(sim.Timing{Deployment: time.Hour})
	change := &lambda.UpdateFunctionCodeInput{FunctionName: new("f"), ZipFile: u.zip("two")}
	try(u.lambda.UpdateFunctionCode(u.ctx, change)).ok(t)
	try(u.lambda.UpdateFunctionCode(u.ctx, change)).refused(t, conflict, "An update is in progress")
}

func TestStateFaults(t *testing.T) {
	u := newUser(t)
	in := u.definition()
	u.Inject(sim.Fault{Call: "CreateFunction", Kind: sim.State, Code: "InsufficientRolePermissions", Times: 1})
	try(u.lambda.CreateFunction(u.ctx, in)).ok(t)
	equal(t, []any{u.function().State, u.function().StateReasonCode}, []any{types.StateFailed, types.StateReasonCodeInsufficientRolePermissions})
	try(u.lambda.DeleteFunction(u.ctx, &lambda.DeleteFunctionInput{FunctionName: new("f")})).ok(t)
	try(u.lambda.CreateFunction(u.ctx, in)).ok(t)

	change := &lambda.UpdateFunctionCodeInput{FunctionName: new("f"), ZipFile: u.zip("two")}
	u.Inject(sim.Fault{Call: "UpdateFunctionCode", Kind: sim.State, Code: "InternalError", Times: 1})
	try(u.lambda.UpdateFunctionCode(u.ctx, change)).ok(t)
	got := u.function()
	equal(t, []string{string(got.State), string(got.LastUpdateStatus), *got.CodeSha256}, []string{"Active", "Failed", sum(u.zip("one"))})

	u.Inject(sim.Fault{Call: "UpdateFunctionCode", Kind: sim.State, State: "Warming", Delay: time.Hour})
	try(u.lambda.UpdateFunctionCode(u.ctx, change)).ok(t)
	equal(t, u.function().LastUpdateStatus, "Warming")
}

func TestVersionsAliasesAndPermissions(t *testing.T) {
	u := newUser(t)
	in := u.definition()
	in.Publish = true
	equal(t, *try(u.lambda.CreateFunction(u.ctx, in)).ok(t).Version, "1")
	publish := &lambda.PublishVersionInput{FunctionName: new("f")}
	equal(t, *try(u.lambda.PublishVersion(u.ctx, publish)).ok(t).Version, "1")
	try(u.lambda.UpdateFunctionCode(u.ctx, &lambda.UpdateFunctionCodeInput{FunctionName: new("f"), ZipFile: u.zip("two")})).ok(t)
	equal(t, *try(u.lambda.PublishVersion(u.ctx, publish)).ok(t).Version, "2")

	alias := &lambda.CreateAliasInput{
		FunctionName: new("f"), Name: new("live"), FunctionVersion: new("1"),
		RoutingConfig: &types.AliasRoutingConfiguration{AdditionalVersionWeights: map[string]float64{"2": 0.1}},
	}
	live := try(u.lambda.CreateAlias(u.ctx, alias)).ok(t)
	equal(t, live.RoutingConfig, alias.RoutingConfig)
	try(u.lambda.CreateAlias(u.ctx, alias)).refused(t, conflict, "Alias already exists")
	equal(t, *try(u.lambda.GetFunction(u.ctx, &lambda.GetFunctionInput{FunctionName: live.AliasArn})).ok(t).Configuration.CodeSha256, sum(u.zip("one")))

	grant := &lambda.AddPermissionInput{
		FunctionName: live.AliasArn, StatementId: new("s"), Action: new("lambda:InvokeFunction"), Principal: new("111122223333"), InvokedViaFunctionUrl: new(true),
	}
	equal(t, *try(u.lambda.AddPermission(u.ctx, grant)).ok(t).Statement,
		`{"Action":"lambda:InvokeFunction","Condition":{"Bool":{"lambda:InvokedViaFunctionUrl":"true"}},"Effect":"Allow",`+
			`"Principal":{"AWS":"arn:aws:iam::111122223333:root"},"Resource":"`+*live.AliasArn+`","Sid":"s"}`)
	try(u.lambda.AddPermission(u.ctx, grant)).refused(t, conflict, "provided already exists")
	try(u.lambda.GetPolicy(u.ctx, &lambda.GetPolicyInput{FunctionName: new("f")})).refused(t, notFound, "")

	address := &lambda.CreateFunctionUrlConfigInput{FunctionName: new("f"), Qualifier: new("live"), AuthType: "NONE", Cors: &types.Cors{MaxAge: new(int32(5))}}
	equal(t, try(u.lambda.CreateFunctionUrlConfig(u.ctx, address)).ok(t).Cors, address.Cors)
	try(u.lambda.CreateFunctionUrlConfig(u.ctx, address)).refused(t, conflict, "exists")

	try(u.lambda.DeleteFunction(u.ctx, &lambda.DeleteFunctionInput{FunctionName: new("f")})).ok(t)
	equal(t, u.kinds(), []string{"iam/role"})
}

func TestMappings(t *testing.T) {
	u := newUser(t)
	try(u.lambda.CreateFunction(u.ctx, u.definition())).ok(t)
	in := &lambda.CreateEventSourceMappingInput{
		FunctionName: new("f"), EventSourceArn: new("arn:aws:sqs:us-east-1:" + u.AWSAccount() + ":jobs"),
		ScalingConfig: &types.ScalingConfig{MaximumConcurrency: new(int32(2))},
	}
	try(u.lambda.CreateEventSourceMapping(u.ctx, in)).refused(t, invalid, "NonExistentQueue")
	try(u.sqs.CreateQueue(u.ctx, &sqs.CreateQueueInput{QueueName: new("jobs")})).ok(t)
	made := try(u.lambda.CreateEventSourceMapping(u.ctx, in)).ok(t)
	equal(t, []any{*made.State, *made.BatchSize, made.ScalingConfig}, []any{"Creating", int32(10), in.ScalingConfig})
	try(u.lambda.CreateEventSourceMapping(u.ctx, in)).refused(t, conflict, "existing mapping with UUID "+*made.UUID)

	try(u.lambda.UpdateEventSourceMapping(u.ctx, &lambda.UpdateEventSourceMappingInput{UUID: made.UUID, Enabled: new(false), ScalingConfig: &types.ScalingConfig{}})).ok(t)
	read := &lambda.GetEventSourceMappingInput{UUID: made.UUID}
	got := try(u.lambda.GetEventSourceMapping(u.ctx, read)).ok(t)
	equal(t, []any{*got.State, got.ScalingConfig == nil}, []any{"Disabled", true})
	try(u.lambda.DeleteEventSourceMapping(u.ctx, &lambda.DeleteEventSourceMappingInput{UUID: made.UUID})).ok(t)
	try(u.lambda.GetEventSourceMapping(u.ctx, read)).refused(t, notFound, "")
}
