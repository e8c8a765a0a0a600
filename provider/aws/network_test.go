package aws

import (
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"terraform.local/steady/provider/fault"
)

// The server is also the proxy, so it sees which host a request was for, and nothing leaves it.
func TestWhichHostIsCalled(t *testing.T) {
	for host, test := range map[string]struct {
		block     values
		variables map[string]string
	}{
		"sqs.eu-west-1.amazonaws.com:443":      {block: values{}},
		"sqs-fips.us-east-1.amazonaws.com:443": {block: values{"region": "us-east-1", "use_fips_endpoint": true}},
		"sqs.eu-west-1.api.aws:443":            {block: values{"use_dualstack_endpoint": true}},
		"sqs.cn-north-1.amazonaws.com.cn:443":  {block: values{"region": "cn-north-1"}},
		"bare.test:443":                        {block: values{"endpoints": []values{{"sqs": "bare.test"}}}},
		"all.test":                             {values{"region": "auto", "skip_region_validation": true}, map[string]string{"AWS_ENDPOINT_URL": "http://all.test"}},
		"one.test":                             {values{}, map[string]string{"AWS_ENDPOINT_URL": "http://all.test", "AWS_ENDPOINT_URL_SQS": "http://one.test"}},
		"block.test": {
			values{"use_fips_endpoint": true, "endpoints": []values{{"ec2": "unused"}, {"sqs": "http://block.test"}}},
			map[string]string{"AWS_ENDPOINT_URL_SQS": "http://one.test"},
		},
	} {
		t.Run(host, func(t *testing.T) {
			s := isolate(t)
			for name, value := range test.variables {
				t.Setenv(name, value)
			}
			if test.block["endpoints"] == nil {
				test.block["endpoints"] = nil
			}
			err := call(t, s.connect(t, withKeys(test.block)))
			equal(t, err != nil, strings.HasSuffix(host, ":443")) // the proxy opens no tunnel
			equal(t, s.last().host, host)
		})
	}
}

func TestS3Addressing(t *testing.T) {
	for host, block := range map[string]values{
		"files.s3.us-east-1.amazonaws.com:443": {},
		"s3.us-east-1.amazonaws.com:443":       {"s3_use_path_style": true},
		"files.s3.amazonaws.com:443":           {"s3_us_east_1_regional_endpoint": "legacy"},
		"files.store.test:443":                 {"endpoints": []values{{"s3api": "store.test"}}},
	} {
		s := isolate(t)
		client, err := clientIn(t.Context(), s.connect(t, withKeys(block)), "us-east-1", "s3", s3.NewFromConfig)
		must(t, err)
		_, err = client.HeadBucket(t.Context(), &s3.HeadBucketInput{Bucket: new("files")})
		fails(t, err, "Forbidden")
		equal(t, s.last().host, host)
	}
}

func TestBlockProxyBeatsTheEnvironment(t *testing.T) {
	own, ambient := isolate(t), isolate(t)
	must(t, call(t, ambient.connect(t, withKeys(values{"http_proxy": own.URL, "user_agent": []string{"team/1"}, "endpoints": []values{{"sqs": "http://a.test"}}}))))
	equal(t, strings.HasPrefix(own.last().agent, "steady/test team/1 aws-sdk-go"), true)
	fails(t, call(t, ambient.connect(t, withKeys(values{"https_proxy": own.URL, "endpoints": []values{{"sqs": "b.test"}}}))), "Forbidden")
	equal(t, own.last().host, "b.test:443")
	equal(t, len(ambient.seen()), 0)

	request := httptest.NewRequest(http.MethodGet, "http://direct.test", nil)
	proxy, err := ambient.connect(t, values{"no_proxy": "direct.test"}).httpClient().GetTransport().Proxy(request)
	must(t, err)
	equal(t, proxy, nil)
}

func TestTrust(t *testing.T) {
	s := isolate(t)
	secure := httptest.NewUnstartedServer(s)
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	defer secure.Close()
	bundle := s.write(t, "ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw})))
	try := func(block values) error {
		block["endpoints"] = []values{{"sqs": secure.URL}}
		return call(t, s.connect(t, withKeys(block)))
	}
	fails(t, try(values{}), "certificate")
	must(t, try(values{"insecure": true}))
	must(t, try(values{"custom_ca_bundle": bundle}))
	t.Setenv("AWS_CA_BUNDLE", bundle)
	must(t, try(values{}))
}

func TestFaults(t *testing.T) {
	s := isolate(t)
	t.Setenv("AWS_MAX_ATTEMPTS", "5")
	c := s.connect(t, withKeys(values{}))

	s.refuseNext(500, "<html>down</html>", "X-Amzn-Requestid", "r-1")
	f := c.Fault(call(t, c))
	equal(t, f.Status, 500)
	equal(t, f.RequestID, "r-1")
	equal(t, len(s.seen()), 1) // the SDK sent nothing again

	s.refuseNext(200, `{"QueueUrls": 7}`)
	equal(t, c.Fault(call(t, c)).Code, fault.CodeNoReply)

	for _, headers := range [][]string{nil, {"X-Amzn-Query-Error", "AWS.SimpleQueueService.NonExistentQueue;Sender"}} {
		s.refuseNext(400, `{"__type": "com.amazonaws.sqs#QueueDoesNotExist", "message": "gone"}`, headers...)
		f = c.Fault(call(t, c))
		equal(t, slices.Equal(f.Aliases, sqsCodes[0]), true)
		equal(t, f.Message, "gone")
	}

	client, err := clientIn(t.Context(), c, "", "lambda", lambda.NewFromConfig)
	must(t, err)
	s.refuseNext(429, "{}", "X-Amzn-Errortype", "TooManyRequestsException", "Retry-After", "7")
	_, err = client.ListLayers(t.Context(), nil)
	equal(t, c.Fault(err).RetryAfter, 7*time.Second)
	equal(t, c.Fault(io.EOF), nil)
}
