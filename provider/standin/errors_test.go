package standin

import (
	"fmt"
	"testing"

	"terraform.local/steady/provider/standin/wire"
	"terraform.local/steady/provider/standin/workspace"
)

func TestFaultsAreReadFromTheOfficialProvidersWords(t *testing.T) {
	const (
		aws, google, ibm = "hashicorp/aws", "hashicorp/google", "ibm-cloud/ibm"
		reply            = "https response error StatusCode: "
	)
	for _, test := range []struct {
		source      workspace.Source
		text, want  string
		madeNothing bool
	}{
		{aws, "creating IAM Group (g): operation error IAM: CreateGroup, " + reply + "403, RequestID: 1, api error AccessDenied: no: never",
			"403 AccessDenied [] iam CreateGroup: no: never", true},
		{aws, "putting S3 Bucket (b) Policy\noperation error S3: PutBucketPolicy, " + reply + "409, RequestID: 1, HostID: a/b=, OperationAborted: wait",
			"409 OperationAborted [] s3 PutBucketPolicy: wait", true},
		{aws, "creating X: operation error CloudWatch Logs: CreateLogGroup, exceeded maximum number of attempts, 25, " + reply + "503, RequestID: , api error Throttling: slow",
			"503 Throttling [] cloudwatchlogs CreateLogGroup: slow", true},
		{aws, "creating X: operation error IAM: CreateGroup, " + reply + "500, RequestID: 1, api error InternalFailure: oops", "500 InternalFailure [] iam CreateGroup: oops", false},
		{aws, "creating X: operation error IAM: GetGroup, " + reply + "403, RequestID: 1, api error AccessDenied: no", "403 AccessDenied [] iam GetGroup: no", false},
		{aws, "waiting for X (x) create: unexpected state 'Failed', wanted target 'Active'. last error: SubnetOutOfIPAddresses: full", "0 SubnetOutOfIPAddresses [Failed]  : full", false},
		{aws, `creating X: operation error IAM: CreateGroup, ` + reply + `0, RequestID: , request send failed, Post "u": EOF`, "", false},
		{google, "Error creating Schema: googleapi: Error 400: Service account a does not exist., badRequest", "400 badRequest []  : Service account a does not exist.", true},
		{google, "Error creating Job: googleapi: Error 403: Not in use.\nDetails:\n[\n  {\n    \"reason\": \"SERVICE_DISABLED\"\n  }\n]\n, accessNotConfigured",
			"403 PERMISSION_DENIED [7 accessNotConfigured SERVICE_DISABLED]  : Not in use.", true},
		{google, "Error waiting to create Job: Error waiting for Creating Job: Error code 9, message: not yet", "400 FAILED_PRECONDITION [9]  : not yet", true},
		{google, "Error waiting for Creating Job: error while retrieving operation: googleapi: Error 403: no", "403 PERMISSION_DENIED [7]  : no", false},
		{google, "Request \"Create IAM Members\" returned error: Error reading Job: googleapi: Error 403: no", "403 PERMISSION_DENIED [7]  : no", false},
		{google, "Error creating Job: googleapi: got HTTP response code 502 with body: <html>", "502  []  : <html>", false},
		{ibm, "status_code: 429\nerror_code: too_many", "429 too_many []  : status_code: 429\nerror_code: too_many", true},
		{ibm, "something else", "0  []  : something else", false},
	} {
		r := &recovery{proxy: &proxy{cloud: CloudOf(test.source)}, response: wire.Apply.Response()}
		r.response.Report(wire.Error, test.text, "")
		f := r.fault()
		if got := fmt.Sprintf("%d %s %v %s %s: %s", f.Status, f.Code, f.Aliases, r.site.API, r.site.Call, f.Message); test.want != "" && got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.text, got, test.want)
		}
		if r.madeNothing(f) != test.madeNothing {
			t.Errorf("%s: made nothing is %t", test.text, !test.madeNothing)
		}
	}
}
