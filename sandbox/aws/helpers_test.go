package aws_test

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/smithy-go"
	"github.com/google/go-cmp/cmp"

	"terraform.local/steady/sandbox"
)

const lambdaTrust = `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"lambda.amazonaws.com"},"Action":"sts:AssumeRole"}]}`

var shared *sandbox.Sandbox

func TestMain(m *testing.M) {
	var err error
	if shared, err = sandbox.Start(context.Background(), sandbox.Options{}); err != nil {
		log.Fatal(err)
	}
	code := m.Run()
	if err := shared.Close(); err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

// user is a new tenant with real SDK clients that never retry.
type user struct {
	*sandbox.Tenant
	t      *testing.T
	ctx    context.Context
	config aws.Config
	lambda *lambda.Client
	s3     *s3.Client
	iam    *iam.Client
	sqs    *sqs.Client
}

func newUser(t *testing.T) *user {
	tenant := shared.NewTenant()
	key, secret := tenant.AWSCredentials()
	config := aws.Config{
		Region:       sandbox.AWSRegion,
		BaseEndpoint: new(shared.URL("aws")),
		Credentials:  credentials.NewStaticCredentialsProvider(key, secret, ""),
		Retryer:      func() aws.Retryer { return aws.NopRetryer{} },
	}
	return &user{tenant, t, t.Context(), config, lambda.NewFromConfig(config), s3.NewFromConfig(config), iam.NewFromConfig(config), sqs.NewFromConfig(config)}
}

// outcome lets a test write try(call()).ok(t) or try(call()).refused(t, ...).
type outcome[T any] struct {
	value T
	err   error
}

func try[T any](value T, err error) outcome[T] { return outcome[T]{value, err} }

func (o outcome[T]) ok(t *testing.T) T {
	t.Helper()
	if o.err != nil {
		t.Fatal(o.err)
	}
	return o.value
}

func (o outcome[T]) refused(t *testing.T, code, message string) {
	t.Helper()
	refusal, ok := errors.AsType[smithy.APIError](o.err)
	if !ok || refusal.ErrorCode() != code || !strings.Contains(refusal.ErrorMessage(), message) {
		t.Errorf("got %v, want %s with %q", o.err, code, message)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	unexported := func(p cmp.Path) bool { return p.Last().String() == ".noSmithyDocumentSerde" }
	if diff := cmp.Diff(want, got, cmp.FilterPath(unexported, cmp.Ignore())); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func (u *user) zip(content string) []byte {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	try(try(archive.Create("index.py")).ok(u.t).Write([]byte(content))).ok(u.t)
	try(0, archive.Close()).ok(u.t)
	return buffer.Bytes()
}

func sum(content []byte) string {
	digest := sha256.Sum256(content)
	return base64.StdEncoding.EncodeToString(digest[:])
}

// definition makes a role, and returns the least that creates the function "f".
func (u *user) definition() *lambda.CreateFunctionInput {
	role := try(u.iam.CreateRole(u.ctx, &iam.CreateRoleInput{RoleName: new("run"), AssumeRolePolicyDocument: new(lambdaTrust)})).ok(u.t)
	return &lambda.CreateFunctionInput{
		FunctionName: new("f"), Role: role.Role.Arn, Runtime: types.RuntimePython312, Handler: new("index.main"),
		Code: &types.FunctionCode{ZipFile: u.zip("one")},
	}
}

func (u *user) function() *types.FunctionConfiguration {
	u.t.Helper()
	return try(u.lambda.GetFunction(u.ctx, &lambda.GetFunctionInput{FunctionName: new("f")})).ok(u.t).Configuration
}

func (u *user) publishLayer(runtimes ...types.Runtime) outcome[*lambda.PublishLayerVersionOutput] {
	return try(u.lambda.PublishLayerVersion(u.ctx, &lambda.PublishLayerVersionInput{
		LayerName: new("libs"), CompatibleRuntimes: runtimes, Content: &types.LayerVersionContentInput{ZipFile: u.zip("lib")},
	}))
}

func (u *user) kinds() (kinds []string) {
	u.t.Helper()
	for _, o := range try(u.Objects(u.ctx)).ok(u.t) {
		kinds = append(kinds, o.Kind)
	}
	return kinds
}
