package aws_test

import (
	"errors"
	"testing"
	"time"

	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/sts"

	"terraform.local/steady/sandbox"
	"terraform.local/steady/sandbox/sim"
)

func TestEverySDKDecodesAnInjectedError(t *testing.T) {
	u := newUser(t)
	for name, send := range map[[2]string]func() error{
		{"lambda", "ListLayers"}: func() error { return try(u.lambda.ListLayers(u.ctx, nil)).err },
		{"iam", "ListRoles"}:     func() error { return try(u.iam.ListRoles(u.ctx, nil)).err },
		{"sqs", "ListQueues"}:    func() error { return try(u.sqs.ListQueues(u.ctx, nil)).err },
		{"sns", "ListTopics"}:    func() error { return try(sns.NewFromConfig(u.config).ListTopics(u.ctx, nil)).err },
		{"s3", "GetBucketVersioning"}: func() error {
			return try(u.s3.GetBucketVersioning(u.ctx, &s3.GetBucketVersioningInput{Bucket: new("code")})).err
		},
		{"sts", "GetCallerIdentity"}:  func() error { return try(sts.NewFromConfig(u.config).GetCallerIdentity(u.ctx, nil)).err },
		{"ssm", "DescribeParameters"}: func() error { return try(ssm.NewFromConfig(u.config).DescribeParameters(u.ctx, nil)).err },
		{"cloudwatchlogs", "DescribeLogGroups"}: func() error {
			return try(cloudwatchlogs.NewFromConfig(u.config).DescribeLogGroups(u.ctx, nil)).err
		},
	} {
		u.Inject(sim.Fault{Service: name[0], Call: name[1], Kind: sim.Refuse, Status: 409, Code: "Odd", Message: `<a & "b">`, RetryAfter: time.Second})
		err := send()
		try(0, err).refused(t, "Odd", `<a & "b">`)
		if response, ok := errors.AsType[*awshttp.ResponseError](err); !ok || response.RequestID == "" || response.Response.Header.Get("Retry-After") != "1" {
			t.Errorf("%v: no request id or retry hint in %v", name, err)
		}
	}
}

func TestSQSErrorsHaveBothNames(t *testing.T) {
	u := newUser(t)
	const legacy = "AWS.SimpleQueueService.NonExistentQueue"
	for _, code := range []string{"QueueDoesNotExist", legacy, ""} {
		if u.ClearFaults(); code != "" {
			u.Inject(sim.Fault{Kind: sim.Refuse, Code: code})
		}
		got := try(u.sqs.GetQueueUrl(u.ctx, &sqs.GetQueueUrlInput{QueueName: new("none")}))
		got.refused(t, legacy, "")
		if _, ok := errors.AsType[*sqstypes.QueueDoesNotExist](got.err); !ok {
			t.Errorf("%q: %v is not the modelled error", code, got.err)
		}
	}
}

func TestOnlyALostCallRuns(t *testing.T) {
	for kind, want := range map[sim.Kind][]string{sim.Lost: {"lambda/layer-version"}, sim.Drop: nil} {
		u := newUser(t)
		fault := u.Inject(sim.Fault{Target: "libs", Kind: kind})
		if u.publishLayer().err == nil || fault.Fired() != 1 {
			t.Errorf("%s did not break the call once", kind)
		}
		equal(t, u.kinds(), want)
	}
}

func TestReadsCanLag(t *testing.T) {
	u := newUser(t)
	try(u.lambda.CreateFunction(u.ctx, u.definition())).ok(t)
	u.function()
	try(u.lambda.UpdateFunctionConfiguration(u.ctx, &lambda.UpdateFunctionConfigurationInput{FunctionName: new("f"), Timeout: new(int32(9))})).ok(t)
	u.Inject(sim.Fault{Call: "GetFunction", Kind: sim.Stale, Skip: 1, Times: 1})
	equal(t, []int32{*u.function().Timeout, *u.function().Timeout, *u.function().Timeout}, []int32{9, 3, 9})

	try(u.iam.CreateRole(u.ctx, &iam.CreateRoleInput{RoleName: new("second"), AssumeRolePolicyDocument: new(lambdaTrust)})).ok(t)
	u.Inject(sim.Fault{Service: "iam", Kind: sim.Missing})
	try(u.iam.GetRole(u.ctx, &iam.GetRoleInput{RoleName: new("run")})).refused(t, "NoSuchEntity", "")
	roles := try(u.iam.ListRoles(u.ctx, nil)).ok(t).Roles
	equal(t, []any{len(roles), *roles[0].RoleName}, []any{1, "run"})
}

func TestUnknownKeyIsRefused(t *testing.T) {
	u := newUser(t)
	u.config.Credentials = credentials.NewStaticCredentialsProvider("AKIAOTHER", "secret", "")
	try(sts.NewFromConfig(u.config).GetCallerIdentity(u.ctx, nil)).refused(t, "InvalidClientTokenId", "invalid")
}

func TestMissingMotoIsExplained(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	sb := try(sandbox.Start(t.Context(), sandbox.Options{})).ok(t)
	t.Cleanup(func() { try(0, sb.Close()).ok(t) })
	config := newUser(t).config
	key, secret := sb.DefaultTenant().AWSCredentials()
	config.BaseEndpoint, config.Credentials = new(sb.URL("aws")), credentials.NewStaticCredentialsProvider(key, secret, "")
	try(iam.NewFromConfig(config).ListRoles(t.Context(), nil)).refused(t, "SandboxUnavailable", "moto_server on PATH")
}
