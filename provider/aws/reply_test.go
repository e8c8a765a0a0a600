package aws

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
)

func errorOf[T any](_ T, err error) error { return err }

func TestASuccessThatIsNotAWSsAnswerIsUnreadable(t *testing.T) {
	s, ctx, name := isolate(t), t.Context(), new("files")
	c := s.connect(t, withKeys(values{"s3_use_path_style": true, "endpoints": []values{{"s3": s.URL, "iam": s.URL, "sqs": s.URL}}}))
	store, err := clientIn(ctx, c, "", "s3", s3.NewFromConfig)
	must(t, err)
	roles, err := clientIn(ctx, c, "", "iam", iam.NewFromConfig)
	must(t, err)
	queues, err := clientIn(ctx, c, "", "sqs", sqs.NewFromConfig)
	must(t, err)
	const page = "<html><body>Wait</body></html>"
	for _, test := range []struct {
		call      func() error
		good, bad []string
	}{
		{func() error { return errorOf(queues.DeleteQueue(ctx, &sqs.DeleteQueueInput{QueueUrl: name})) }, []string{"", "{}"}, []string{page, "null", `{"a`}},
		{func() error { return errorOf(roles.DeleteRole(ctx, &iam.DeleteRoleInput{RoleName: name})) }, []string{"<R/>"}, []string{page, "", "{}", "<R><Id>"}},
		{func() error { return errorOf(store.CreateBucket(ctx, &s3.CreateBucketInput{Bucket: name})) }, []string{""}, []string{page}},
		{func() error {
			return errorOf(store.GetBucketVersioning(ctx, &s3.GetBucketVersioningInput{Bucket: name}))
		}, []string{"<V/>"}, []string{page, "", "null"}},
		{func() error { return errorOf(store.HeadObject(ctx, &s3.HeadObjectInput{Bucket: name, Key: name})) }, nil, []string{""}},
	} {
		for _, body := range test.good {
			s.refuseNext(http.StatusOK, body)
			must(t, test.call())
		}
		for _, body := range test.bad {
			s.refuseNext(http.StatusOK, body)
			fails(t, test.call(), "the reply reports success, but")
		}
	}
	s.refuseNext(http.StatusOK, page, "ETag", `"1"`)
	object, err := store.GetObject(ctx, &s3.GetObjectInput{Bucket: name, Key: name})
	must(t, err)
	must(t, object.Body.Close())
}

func TestSlowCallsAreWaitedFor(t *testing.T) {
	s, name := isolate(t), new("files")
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(300 * time.Millisecond)
		_, _ = strings.NewReader("<Result/>").WriteTo(w)
	}))
	defer slow.Close()
	hasty := awshttp.NewBuildableClient().WithTransportOptions(func(transport *http.Transport) { transport.ResponseHeaderTimeout = time.Millisecond })
	store := s3.New(s3.Options{Region: "eu-west-1", BaseEndpoint: &slow.URL, RetryMaxAttempts: 1, HTTPClient: s.connect(t, values{}).traced(hasty)})

	must(t, errorOf(store.CompleteMultipartUpload(t.Context(), &s3.CompleteMultipartUploadInput{
		Bucket: name, Key: name, UploadId: name, MultipartUpload: &types.CompletedMultipartUpload{},
	})))
	fails(t, errorOf(store.CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: name})), "timeout awaiting response headers")
	must(t, errorOf(store.CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: name})))
}
