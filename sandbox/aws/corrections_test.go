package aws_test

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws/middleware"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	s3types "github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	snstypes "github.com/aws/aws-sdk-go-v2/service/sns/types"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"github.com/aws/aws-sdk-go-v2/service/ssm"

	"terraform.local/steady/sandbox/sim"
)

func (u *user) queueAttributes(url *string) map[string]string {
	return try(u.sqs.GetQueueAttributes(u.ctx, &sqs.GetQueueAttributesInput{QueueUrl: url, AttributeNames: []sqstypes.QueueAttributeName{"All"}})).ok(u.t).Attributes
}

func TestUnservedServiceSaysSoInItsOwnProtocol(t *testing.T) {
	u := newUser(t)
	signingFor := func(service string) *http.Client {
		return &http.Client{Transport: resigner(service)}
	}
	try(u.sqs.ListQueues(u.ctx, nil, func(o *sqs.Options) { o.HTTPClient = signingFor("dynamodb") })).refused(t, "NotImplemented", "does not serve dynamodb")
	try(u.lambda.ListFunctions(u.ctx, nil, func(o *lambda.Options) { o.HTTPClient = signingFor("apigateway") })).refused(t, "NotImplemented", "does not serve apigateway")
	try(u.iam.ListRoles(u.ctx, nil, func(o *iam.Options) { o.HTTPClient = signingFor("rds") })).refused(t, "NotImplemented", "does not serve rds")
}

// resigner makes a client pass for that of another service with the same protocol.
type resigner string

func (service resigner) RoundTrip(r *http.Request) (*http.Response, error) {
	scope := strings.Split(r.Header.Get("Authorization"), "/")
	scope[3] = string(service)
	r.Header.Set("Authorization", strings.Join(scope, "/"))
	return http.DefaultTransport.RoundTrip(r)
}

func TestRecreatedLogGroupHasNoOldTags(t *testing.T) {
	u := newUser(t)
	logs, name := cloudwatchlogs.NewFromConfig(u.config), new("app")
	try(logs.CreateLogGroup(u.ctx, &cloudwatchlogs.CreateLogGroupInput{LogGroupName: name, Tags: map[string]string{"old": "1"}})).ok(t)
	try(logs.DeleteLogGroup(u.ctx, &cloudwatchlogs.DeleteLogGroupInput{LogGroupName: name})).ok(t)
	try(logs.CreateLogGroup(u.ctx, &cloudwatchlogs.CreateLogGroupInput{LogGroupName: name, Tags: map[string]string{"new": "1"}})).ok(t)
	arn := try(logs.DescribeLogGroups(u.ctx, nil)).ok(t).LogGroups[0].LogGroupArn
	equal(t, try(logs.ListTagsForResource(u.ctx, &cloudwatchlogs.ListTagsForResourceInput{ResourceArn: arn})).ok(t).Tags, map[string]string{"new": "1"})

	limits := map[string]int{}
	for _, call := range u.Calls() {
		limits[call.Call] = call.Quota.Limit
	}
	equal(t, limits, map[string]int{"CreateLogGroup": 10, "DeleteLogGroup": 10, "DescribeLogGroups": 10, "ListTagsForResource": 5})
}

func TestQueuePolicyIsCleared(t *testing.T) {
	u := newUser(t)
	url := try(u.sqs.CreateQueue(u.ctx, &sqs.CreateQueueInput{QueueName: new("q")})).ok(t).QueueUrl
	for _, policy := range []string{`{"Statement":[{"Action":"sqs:*","Effect":"Allow","Principal":"*"}]}`, ""} {
		try(u.sqs.SetQueueAttributes(u.ctx, &sqs.SetQueueAttributesInput{QueueUrl: url, Attributes: map[string]string{"Policy": policy}})).ok(t)
		equal(t, u.queueAttributes(url)["Policy"], policy)
	}
}

func TestNewQueueIsNoTargetInItsFirstSecond(t *testing.T) {
	u := newUser(t)
	u.SetTiming(sim.Timing{Propagation: time.Hour})
	redriven := &sqs.CreateQueueInput{QueueName: new("q"), Attributes: map[string]string{
		"RedrivePolicy": `{"maxReceiveCount":1,"deadLetterTargetArn":"arn:aws:sqs:us-east-1:` + u.AWSAccount() + `:dead"}`,
	}}
	began := time.Now()
	try(u.sqs.CreateQueue(u.ctx, &sqs.CreateQueueInput{QueueName: new("dead")})).ok(t)
	if early := try(u.sqs.CreateQueue(u.ctx, redriven)); time.Since(began) < time.Second {
		early.refused(t, "InvalidParameterValue", "Dead letter target does not exist")
	}
	time.Sleep(time.Second)
	try(u.sqs.CreateQueue(u.ctx, redriven)).ok(t)
}

func TestEmptyEnvironmentAndNewVersionAsLambdaShowsThem(t *testing.T) {
	u := newUser(t)
	definition := u.definition()
	definition.Environment = &types.Environment{}
	try(u.lambda.CreateFunction(u.ctx, definition)).ok(t)
	equal(t, u.function().Environment, &types.EnvironmentResponse{Variables: map[string]string{}})
	equal(t, try(u.lambda.PublishVersion(u.ctx, &lambda.PublishVersionInput{FunctionName: new("f")})).ok(t).State, types.StateActive)
}

func TestTopicIsCreatedAgainOnlyAsItIs(t *testing.T) {
	u := newUser(t)
	create := func(display, signature, team string) outcome[*sns.CreateTopicOutput] {
		return try(sns.NewFromConfig(u.config).CreateTopic(u.ctx, &sns.CreateTopicInput{
			Name: new("t"), Attributes: map[string]string{"DisplayName": display, "SignatureVersion": signature}, Tags: []snstypes.Tag{{Key: new("team"), Value: &team}},
		}))
	}
	equal(t, create("a", "2", "a").ok(t).TopicArn, create("a", "2", "a").ok(t).TopicArn)
	create("b", "2", "a").refused(t, "InvalidParameter", "different attributes")
	create("a", "1", "a").refused(t, "InvalidParameter", "different attributes")
	create("a", "2", "b").refused(t, "InvalidParameter", "different tags")
}

func TestUpdateRoleKeepsWhatItDoesNotName(t *testing.T) {
	u, name := newUser(t), new("run")
	try(u.iam.CreateRole(u.ctx, &iam.CreateRoleInput{RoleName: name, AssumeRolePolicyDocument: new(lambdaTrust), Description: new("kept")})).ok(t)
	try(u.iam.UpdateRole(u.ctx, &iam.UpdateRoleInput{RoleName: name, MaxSessionDuration: new(int32(7200))})).ok(t)
	role := try(u.iam.GetRole(u.ctx, &iam.GetRoleInput{RoleName: name})).ok(t).Role
	equal(t, []any{role.Description, role.MaxSessionDuration}, []any{new("kept"), new(int32(7200))})
}

func TestPolicyListsItsHoldersAmongManyRoles(t *testing.T) {
	u := newUser(t)
	const roles = 101 // one more than a page of ListRoles
	document := `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"logs:PutLogEvents","Resource":"*"}]}`
	policy := try(u.iam.CreatePolicy(u.ctx, &iam.CreatePolicyInput{PolicyName: new("logs"), PolicyDocument: &document})).ok(t).Policy.Arn
	for i := range roles {
		name := new("role-" + strconv.Itoa(i))
		try(u.iam.CreateRole(u.ctx, &iam.CreateRoleInput{RoleName: name, AssumeRolePolicyDocument: new(lambdaTrust)})).ok(t)
		try(u.iam.AttachRolePolicy(u.ctx, &iam.AttachRolePolicyInput{RoleName: name, PolicyArn: policy})).ok(t)
	}
	holders := 0
	for pages := iam.NewListEntitiesForPolicyPaginator(u.iam, &iam.ListEntitiesForPolicyInput{PolicyArn: policy}); pages.HasMorePages(); {
		holders += len(try(pages.NextPage(u.ctx)).ok(t).PolicyRoles)
	}
	equal(t, holders, roles)
}

func TestTimesAreTrue(t *testing.T) {
	u, began := newUser(t), time.Now().Truncate(time.Second)
	logs, parameters, name := cloudwatchlogs.NewFromConfig(u.config), ssm.NewFromConfig(u.config), new("name")
	try(logs.CreateLogGroup(u.ctx, &cloudwatchlogs.CreateLogGroupInput{LogGroupName: name})).ok(t)
	try(parameters.PutParameter(u.ctx, &ssm.PutParameterInput{Name: name, Value: name, Type: "String"})).ok(t)
	role := try(u.iam.CreateRole(u.ctx, &iam.CreateRoleInput{RoleName: name, AssumeRolePolicyDocument: new(lambdaTrust)})).ok(t)
	queue := u.queueAttributes(try(u.sqs.CreateQueue(u.ctx, &sqs.CreateQueueInput{QueueName: name})).ok(t).QueueUrl)
	answered, _ := middleware.GetServerTime(role.ResultMetadata)
	for what, at := range map[string]time.Time{
		"Date header": answered,
		"role":        *role.Role.CreateDate,
		"queue":       time.Unix(try(strconv.ParseInt(queue["CreatedTimestamp"], 10, 64)).ok(t), 0),
		"log group":   time.UnixMilli(*try(logs.DescribeLogGroups(u.ctx, nil)).ok(t).LogGroups[0].CreationTime),
		"parameter":   *try(parameters.GetParameter(u.ctx, &ssm.GetParameterInput{Name: name})).ok(t).Parameter.LastModifiedDate,
	} {
		if at.Before(began) || at.After(time.Now()) {
			t.Errorf("the time of the %s is %v, but the test began at %v", what, at, began)
		}
	}
}

func TestStandardQueueTakesNoFIFOAttribute(t *testing.T) {
	u := newUser(t)
	try(u.sqs.CreateQueue(u.ctx, &sqs.CreateQueueInput{QueueName: new("q"), Attributes: map[string]string{"ContentBasedDeduplication": "false"}})).
		refused(t, "InvalidAttributeName", "ContentBasedDeduplication")
}

func TestLifecycleFilterTakesOneElement(t *testing.T) {
	u, bucket := newUser(t), new("files")
	try(u.s3.CreateBucket(u.ctx, &s3.CreateBucketInput{Bucket: bucket})).ok(t)
	put := func(filter *s3types.LifecycleRuleFilter) outcome[*s3.PutBucketLifecycleConfigurationOutput] {
		rule := s3types.LifecycleRule{Status: "Enabled", Filter: filter, Expiration: &s3types.LifecycleExpiration{Days: new(int32(7))}}
		return try(u.s3.PutBucketLifecycleConfiguration(u.ctx, &s3.PutBucketLifecycleConfigurationInput{
			Bucket: bucket, LifecycleConfiguration: &s3types.BucketLifecycleConfiguration{Rules: []s3types.LifecycleRule{rule}},
		}))
	}
	put(&s3types.LifecycleRuleFilter{}).ok(t)
	put(nil).refused(t, "MalformedXML", "")
	put(&s3types.LifecycleRuleFilter{Prefix: new(""), ObjectSizeGreaterThan: new(int64(500))}).refused(t, "MalformedXML", "")
}
