package aws_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// answer is a reply to a call that is made by hand, so that these tests link no further SDK.
type answer struct {
	status int
	text   string
	body   raw.Object
}

// send takes "METHOD /path" for a REST service, and otherwise the X-Amz-Target.
func (u *user) send(signer, operation, body string) answer {
	u.t.Helper()
	method, path, isREST := strings.Cut(operation, " ")
	if !isREST {
		method, path = http.MethodPost, "/"
	}
	request := try(http.NewRequestWithContext(u.ctx, method, shared.URL("aws")+path, strings.NewReader(body))).ok(u.t)
	key, _ := u.AWSCredentials()
	request.Header.Set("Authorization", fmt.Sprintf("AWS4-HMAC-SHA256 Credential=%s/20260101/us-east-1/%s/aws4_request, SignedHeaders=host, Signature=0", key, signer))
	request.Header.Set("Content-Type", "application/json")
	if !isREST {
		request.Header.Set("X-Amz-Target", operation)
	} else if strings.HasPrefix(body, "Action=") {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	response := try(http.DefaultClient.Do(request)).ok(u.t)
	content := try(io.ReadAll(response.Body)).ok(u.t)
	try(0, response.Body.Close()).ok(u.t)
	a := answer{status: response.StatusCode, text: response.Header.Get("X-Amzn-Errortype") + string(content)}
	_ = json.Unmarshal(content, &a.body) // XML is only read as text
	return a
}

func (a answer) get(t *testing.T, path string) any {
	t.Helper()
	if a.status >= 300 {
		t.Fatalf("HTTP %d: %s", a.status, a.text)
	}
	return raw.Get(a.body, path)
}

func (a answer) fails(t *testing.T, status int, text string) {
	t.Helper()
	if a.status != status || !strings.Contains(a.text, text) {
		t.Errorf("got %d %s, want %d with %q", a.status, a.text, status, text)
	}
}

func TestCallsAreNamedAndRefusedFromTheModels(t *testing.T) {
	for _, test := range []struct {
		signer, operation, body string
		want                    sim.Call
		refusal                 string
	}{
		{"states", "AWSStepFunctions.DescribeStateMachine", `{"stateMachineArn": "m"}`, sim.Call{Service: "sfn", Call: "DescribeStateMachine", Target: "m", Access: sim.Get}, `"__type":"Odd"`},
		{"events", "AWSEvents.PutTargets", `{"Rule": "r", "EventBusName": "b"}`, sim.Call{Service: "eventbridge", Call: "PutTargets", Target: "r"}, `"__type":"Odd"`},
		{"apigateway", "GET /restapis", "", sim.Call{Service: "apigateway", Call: "GetRestApis", Access: sim.List}, "Odd{"},
		{"apigateway", "POST /restapis?mode=import", "{}", sim.Call{Service: "apigateway", Call: "ImportRestApi"}, "Odd{"},
		{"apigateway", "DELETE /v2/apis/a/cors", "", sim.Call{Service: "apigatewayv2", Call: "DeleteCorsConfiguration", Target: "a"}, "Odd{"},
		{"lambda", "GET /2017-03-31/tags/f", "", sim.Call{Service: "lambda", Call: "ListTags", Target: "f", Access: sim.Get}, "Odd{"},
		{"s3", "GET /b?lifecycle", "", sim.Call{Service: "s3", Call: "GetBucketLifecycleConfiguration", Target: "b", Access: sim.Get}, "<Error><Code>Odd"},
		{"route53", "GET /2013-04-01/hostedzone/z", "", sim.Call{Service: "route53", Call: "GetHostedZone", Target: "z", Access: sim.Get}, "<ErrorResponse>"},
		{"rds", "POST /", "Action=DescribeDBInstances&Version=2014-10-31", sim.Call{Service: "rds", Call: "DescribeDBInstances", Access: sim.List}, "<ErrorResponse>"},
	} {
		u := newUser(t)
		u.Inject(sim.Fault{Service: test.want.Service, Call: test.want.Call, Kind: sim.Refuse, Code: "Odd"})
		u.send(test.signer, test.operation, test.body).fails(t, 400, test.refusal)
		got := u.Calls()[0]
		equal(t, sim.Call{Service: got.Service, Call: got.Call, Target: got.Target, Access: got.Access}, test.want)
	}
}

func TestAServiceWithNoFileIsListedAndFaulted(t *testing.T) {
	u := newUser(t)
	const secret = `{"SecretId": "key"}`
	call := func(name, body string) answer { return u.send("secretsmanager", "secretsmanager."+name, body) }
	call("CreateSecret", `{"Name": "key", "Description": "old", "SecretString": "s", "ClientRequestToken": "00000000-0000-0000-0000-000000000001"}`).get(t, "ARN")
	call("DescribeSecret", secret)
	call("UpdateSecret", `{"SecretId": "key", "Description": "new", "SecretString": "t", "ClientRequestToken": "00000000-0000-0000-0000-000000000002"}`).get(t, "ARN")
	stored := try(u.Objects(u.ctx)).ok(t)[0]
	equal(t, []any{stored.Kind, stored.Data["Description"], stored.Data["SecretString"]}, []any{"secretsmanager/secret", "new", "t"})

	u.Inject(sim.Fault{Kind: sim.Stale, Times: 1})
	equal(t, call("DescribeSecret", secret).get(t, "Description"), "old")
	u.Inject(sim.Fault{Kind: sim.Missing, Times: 2})
	call("DescribeSecret", secret).fails(t, 400, "ResourceNotFoundException")
	equal(t, call("ListSecrets", "{}").get(t, "SecretList.0"), nil)

	u.Inject(sim.Fault{Kind: sim.Lost, Status: 500})
	call("DeleteSecret", `{"SecretId": "key", "ForceDeleteWithoutRecovery": true}`).fails(t, 500, "InternalFailure")
	equal(t, u.kinds(), nil)
}

func TestATableTakesOneIndexAtATime(t *testing.T) {
	u := newUser(t)
	call := func(name, body string, args ...any) answer {
		return u.send("dynamodb", "DynamoDB_20120810."+name, `{"TableName": "things"`+fmt.Sprintf(body, args...)+"}")
	}
	const (
		defines = `, "AttributeDefinitions": [{"AttributeName": "%s", "AttributeType": "S"}]`
		keyed   = `"KeySchema": [{"AttributeName": "%s", "KeyType": "HASH"}]`
		create  = `{"Create": {"IndexName": "%s", ` + keyed + `, "Projection": {"ProjectionType": "ALL"}}}`
		remove  = `{"Delete": {"IndexName": "by-a"}}`
		updates = `, "GlobalSecondaryIndexUpdates": [`
	)
	equal(t, call("CreateTable", defines+`, "BillingMode": "PAY_PER_REQUEST", `+keyed, "id", "id").get(t, "TableDescription.TableStatus"), "CREATING")
	call("UpdateTable", updates+create+"]", "by-a", "a").fails(t, 400, "not defined in AttributeDefinitions")
	call("UpdateTable", defines+updates+create+"]", "a", "by-a", "a").get(t, "")
	equal(t, call("DescribeTable", "").get(t, "Table.AttributeDefinitions.1.AttributeName"), "id")
	call("UpdateTable", defines+updates+remove+","+create+"]", "b", "by-b", "b").fails(t, 400, "LimitExceededException")
	call("UpdateTable", updates+remove+"]").get(t, "")
	equal(t, call("DescribeTable", "").get(t, "Table.AttributeDefinitions.1"), nil)
	call("UpdateTimeToLive", `, "TimeToLiveSpecification": {"AttributeName": "at", "Enabled": false}`).fails(t, 400, "already disabled")

	fault := u.Inject(sim.Fault{Call: "UpdateTable", Kind: sim.State, Times: 1})
	call("UpdateTable", `, "TableClass": "STANDARD"`).get(t, "")
	equal(t, []any{fault.Fired(), call("DescribeTable", "").get(t, "Table.TableStatus")}, []any{1, "INACCESSIBLE_ENCRYPTION_CREDENTIALS"})

	u.SetTiming(sim.Timing{Operation: time.Hour})
	call("UpdateTable", defines+updates+create+"]", "b", "by-b", "b").get(t, "")
	table := call("DescribeTable", "")
	equal(t, []any{table.get(t, "Table.TableStatus"), table.get(t, "Table.GlobalSecondaryIndexes.0.IndexStatus")}, []any{"UPDATING", "CREATING"})
	call("DeleteTable", "").fails(t, 400, "ResourceInUseException")
}

func TestARestAPIIsPatchedAndImported(t *testing.T) {
	u := newUser(t)
	created := u.send("apigateway", "POST /restapis", `{"name": "a", "description": "d", "binaryMediaTypes": ["image/png"]}`)
	path := fmt.Sprint(" /restapis/", created.get(t, "id"))
	patch := func(op, field, value string) answer {
		return u.send("apigateway", "PATCH"+path, fmt.Sprintf(`{"patchOperations": [{"op": %q, "path": %q, "value": %q}]}`, op, field, value))
	}
	equal(t, patch("add", "/binaryMediaTypes/image~1gif", "").get(t, "binaryMediaTypes"), any([]any{"image/png", "image/gif"}))
	equal(t, patch("replace", "/disableExecuteApiEndpoint", "false").get(t, "disableExecuteApiEndpoint"), false)
	equal(t, patch("replace", "/policy", `{"a":"b/c"}`).get(t, "policy"), `{\"a\":\"b\/c\"}`)
	patch("add", "/minimumCompressionSize", "1").fails(t, 400, "Must be one of: [replace]")
	patch("replace", "/minimumCompressionSize", "-1").fails(t, 400, "between 0 and 10485760")

	put := u.send("apigateway", "PUT"+path+"?mode=overwrite", "swagger: '2.0'\ninfo: {title: b}\npaths: {/items: {get: {x-amazon-apigateway-integration: {type: mock}}}}")
	equal(t, []any{put.get(t, "name"), put.get(t, "description"), put.get(t, "policy")}, []any{"b", nil, nil})
	resources := u.send("apigateway", "GET"+path+"/resources", "")
	equal(t, []any{resources.get(t, "item.0.id"), resources.get(t, "item.1.path")}, []any{created.get(t, "rootResourceId"), "/items"})

	u.send("apigateway", "DELETE"+path, "").get(t, "")
	u.send("apigateway", "DELETE"+path, "").fails(t, 404, "NotFoundException")
}

func TestABusAndARuleOfOneNameKeepTheirOwnTags(t *testing.T) {
	u := newUser(t)
	call := func(name, body string) answer { return u.send("events", "AWSEvents."+name, body) }
	call("CreateEventBus", `{"Name": "same", "Tags": [{"Key": "is", "Value": "bus"}]}`).get(t, "")
	call("UpdateEventBus", `{"Name": "same", "Description": "new"}`).get(t, "")
	call("UpdateEventBus", `{"Name": "none"}`).fails(t, 400, "ResourceNotFoundException")
	call("PutRule", `{"Name": "same", "EventBusName": "same", "EventPattern": "{\"source\": [\"a\"]}", "Tags": [{"Key": "is", "Value": "rule"}]}`).get(t, "")
	call("PutTargets", `{"Rule": "same", "EventBusName": "same", "Targets": [{"Id": "t", "Arn": "arn:aws:sqs:us-east-1:1:q"}]}`).get(t, "")
	call("DeleteEventBus", `{"Name": "same"}`).fails(t, 400, "since it has rules")
	var got []string
	for _, o := range try(u.Objects(u.ctx)).ok(t) {
		got = append(got, fmt.Sprintln(o.Kind, o.Data["Tags"], o.Data["Description"]))
	}
	equal(t, got, []string{"eventbridge/event-bus map[is:bus] new\n", "eventbridge/rule map[is:rule] <nil>\n", "eventbridge/target <nil> <nil>\n"})
}
