package aws_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	s3types "github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"golang.org/x/sync/errgroup"

	"terraform.local/steady/sandbox/sim"
)

func TestTenantsCanUseOneBucketName(t *testing.T) {
	for i := range 2 {
		u, content := newUser(t), bytes.Repeat([]byte{byte(i)}, 3<<20)
		try(u.s3.HeadBucket(u.ctx, &s3.HeadBucketInput{Bucket: new("code")})).refused(t, "NotFound", "")
		try(u.s3.CreateBucket(u.ctx, &s3.CreateBucketInput{Bucket: new("code")})).ok(t)
		try(u.s3.PutObject(u.ctx, &s3.PutObjectInput{Bucket: new("code"), Key: new("code"), Body: bytes.NewReader(content)})).ok(t)
		try(u.s3.CopyObject(u.ctx, &s3.CopyObjectInput{Bucket: new("code"), Key: new("copy"), CopySource: new("code/code")})).ok(t)
		body := try(u.s3.GetObject(u.ctx, &s3.GetObjectInput{Bucket: new("code"), Key: new("copy")})).ok(t).Body
		equal(t, sum(try(io.ReadAll(body)).ok(t)), sum(content))
		try(0, body.Close()).ok(t)
		equal(t, *try(u.s3.ListObjectsV2(u.ctx, &s3.ListObjectsV2Input{Bucket: new("code")})).ok(t).Name, "code")

		var calls []string
		for _, call := range u.Calls() {
			calls = append(calls, call.Call)
		}
		equal(t, calls, []string{"HeadBucket", "CreateBucket", "PutObject", "CopyObject", "GetObject", "ListObjectsV2"})
		equal(t, u.kinds(), []string{"s3/bucket", "s3/object", "s3/object"})
	}
}

func TestObjectsKeepTheirHeadersAndBytes(t *testing.T) {
	u := newUser(t)
	bucket, key, metadata := new("code"), new("key"), map[string]string{"built_by": "ci"}
	tags := []s3types.Tag{{Key: new("team"), Value: new("a")}}
	try(u.s3.CreateBucket(u.ctx, &s3.CreateBucketInput{Bucket: bucket, CreateBucketConfiguration: &s3types.CreateBucketConfiguration{Tags: tags}})).ok(t)
	equal(t, try(u.s3.GetBucketTagging(u.ctx, &s3.GetBucketTaggingInput{Bucket: bucket})).ok(t).TagSet, tags)
	head := func() *s3.HeadObjectOutput {
		return try(u.s3.HeadObject(u.ctx, &s3.HeadObjectInput{Bucket: bucket, Key: key, ChecksumMode: "ENABLED"})).ok(t)
	}

	const form = "application/x-www-form-urlencoded"
	try(u.s3.PutObject(u.ctx, &s3.PutObjectInput{
		Bucket: bucket, Key: key, Body: strings.NewReader("a=b"), Metadata: metadata, ContentType: new(form), ContentEncoding: new("gzip"),
	})).ok(t)
	got := head()
	equal(t, []any{got.Metadata, *got.ContentLength, *got.ContentType, *got.ContentEncoding, got.ServerSideEncryption},
		[]any{metadata, int64(3), form, "gzip", s3types.ServerSideEncryptionAes256})

	upload := try(u.s3.CreateMultipartUpload(u.ctx, &s3.CreateMultipartUploadInput{
		Bucket: bucket, Key: key, Metadata: metadata, WebsiteRedirectLocation: new("/new"), ChecksumAlgorithm: "SHA256",
	})).ok(t).UploadId
	part := try(u.s3.UploadPart(u.ctx, &s3.UploadPartInput{
		Bucket: bucket, Key: key, UploadId: upload, PartNumber: new(int32(1)), Body: strings.NewReader("part"), ChecksumAlgorithm: "SHA256",
	})).ok(t)
	try(u.s3.CompleteMultipartUpload(u.ctx, &s3.CompleteMultipartUploadInput{
		Bucket: bucket, Key: key, UploadId: upload, MultipartUpload: &s3types.CompletedMultipartUpload{
			Parts: []s3types.CompletedPart{{PartNumber: new(int32(1)), ETag: part.ETag, ChecksumSHA256: part.ChecksumSHA256}},
		},
	})).ok(t)
	got, digest := head(), sha256.Sum256([]byte("part"))
	equal(t, []any{got.Metadata, got.WebsiteRedirectLocation, got.ChecksumSHA256}, []any{metadata, new("/new"), new(sum(digest[:]) + "-1")})
}

func TestQueueAttributesAndCooldown(t *testing.T) {
	u := newUser(t)
	want := map[string]string{
		"Policy":             `{"Statement":[{"Action":"sqs:SendMessage","Effect":"Allow","Principal":"*","Resource":"*"}],"Version":"2012-10-17"}`,
		"RedriveAllowPolicy": `{"redrivePermission":"denyAll"}`,
	}
	create := &sqs.CreateQueueInput{QueueName: new("jobs"), Attributes: want}
	address := try(u.sqs.CreateQueue(u.ctx, create)).ok(t).QueueUrl
	equal(t, *address, "https://sqs.us-east-1.amazonaws.com/"+u.AWSAccount()+"/jobs")
	set := func(name, value string) outcome[*sqs.SetQueueAttributesOutput] {
		return try(u.sqs.SetQueueAttributes(u.ctx, &sqs.SetQueueAttributesInput{QueueUrl: address, Attributes: map[string]string{name: value}}))
	}
	set("KmsMasterKeyId", "alias/key").ok(t)
	set("DelaySeconds", "901").refused(t, "InvalidAttributeValue", "DelaySeconds")
	want["SqsManagedSseEnabled"] = "false"
	equal(t, try(u.sqs.GetQueueAttributes(u.ctx, &sqs.GetQueueAttributesInput{
		QueueUrl: address, AttributeNames: []sqstypes.QueueAttributeName{"Policy", "RedriveAllowPolicy", "SqsManagedSseEnabled"},
	})).ok(t).Attributes, want)

	u.SetTiming(sim.Timing{Cooldown: time.Hour})
	try(u.sqs.DeleteQueue(u.ctx, &sqs.DeleteQueueInput{QueueUrl: address})).ok(t)
	try(u.sqs.CreateQueue(u.ctx, create)).refused(t, "AWS.SimpleQueueService.QueueDeletedRecently", "60 seconds")
}

func TestLogGroupSettings(t *testing.T) {
	u := newUser(t)
	logs := cloudwatchlogs.NewFromConfig(u.config)
	try(logs.CreateLogGroup(u.ctx, &cloudwatchlogs.CreateLogGroupInput{LogGroupName: new("/a"), DeletionProtectionEnabled: new(true)})).ok(t)
	try(logs.AssociateKmsKey(u.ctx, &cloudwatchlogs.AssociateKmsKeyInput{LogGroupName: new("/a"), KmsKeyId: new("key")})).ok(t)
	group := try(logs.DescribeLogGroups(u.ctx, nil)).ok(t).LogGroups[0]
	equal(t, []string{*group.Arn, *group.KmsKeyId, string(group.LogGroupClass)}, []string{"arn:aws:logs:us-east-1:" + u.AWSAccount() + ":log-group:/a:*", "key", "STANDARD"})
	try(logs.DeleteLogGroup(u.ctx, &cloudwatchlogs.DeleteLogGroupInput{LogGroupName: new("/a")})).refused(t, "ValidationException", "deletion protection")
}

func TestAssumedRolesStayWithTheirTenant(t *testing.T) {
	u := newUser(t)
	u.config.Credentials = stscreds.NewAssumeRoleProvider(sts.NewFromConfig(u.config), "arn:aws:iam::999988887777:role/deploy")
	equal(t, *try(sts.NewFromConfig(u.config).GetCallerIdentity(u.ctx, nil)).ok(t).Account, "999988887777")
	equal(t, len(u.Calls()), 2)
}

func TestPoliciesComeAndGoSideBySide(t *testing.T) {
	u := newUser(t)
	u.definition()
	const allow = `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}`
	var group errgroup.Group
	group.SetLimit(64)
	for i := range 300 {
		group.Go(func() error {
			made, err := u.iam.CreatePolicy(u.ctx, &iam.CreatePolicyInput{PolicyName: new(fmt.Sprint("p", i)), PolicyDocument: new(allow)})
			if err != nil {
				return err
			}
			arn := made.Policy.Arn
			return errors.Join(
				try(u.iam.AttachRolePolicy(u.ctx, &iam.AttachRolePolicyInput{RoleName: new("run"), PolicyArn: arn})).err,
				try(u.iam.DetachRolePolicy(u.ctx, &iam.DetachRolePolicyInput{RoleName: new("run"), PolicyArn: arn})).err,
				try(u.iam.DeletePolicy(u.ctx, &iam.DeletePolicyInput{PolicyArn: arn})).err,
			)
		})
	}
	try(0, group.Wait()).ok(t)
}

func TestObjectsCoverEveryService(t *testing.T) {
	u := newUser(t)
	u.definition()
	const allow = `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}`
	try(u.iam.CreatePolicy(u.ctx, &iam.CreatePolicyInput{PolicyName: new("read"), PolicyDocument: new(allow)})).ok(t)
	try(u.iam.PutRolePolicy(u.ctx, &iam.PutRolePolicyInput{RoleName: new("run"), PolicyName: new("read"), PolicyDocument: new(allow)})).ok(t)
	try(u.iam.AttachRolePolicy(u.ctx, &iam.AttachRolePolicyInput{
		RoleName: new("run"), PolicyArn: new("arn:aws:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole"),
	})).ok(t)
	try(u.sqs.CreateQueue(u.ctx, &sqs.CreateQueueInput{QueueName: new("jobs")}, func(o *sqs.Options) { o.Region = "eu-west-1" })).ok(t)
	try(cloudwatchlogs.NewFromConfig(u.config).CreateLogGroup(u.ctx, &cloudwatchlogs.CreateLogGroupInput{LogGroupName: new("/a")})).ok(t)
	try(sns.NewFromConfig(u.config).CreateTopic(u.ctx, &sns.CreateTopicInput{Name: new("news")})).ok(t)
	try(ssm.NewFromConfig(u.config).PutParameter(u.ctx, &ssm.PutParameterInput{Name: new("/a"), Value: new("1"), Type: "String"})).ok(t)
	equal(t, u.kinds(), []string{
		"cloudwatchlogs/log-group", "iam/policy", "iam/role", "iam/role-policy", "iam/role-policy-attachment", "sns/topic", "sqs/queue", "ssm/parameter",
	})
	equal(t, newUser(t).kinds(), nil)
}
