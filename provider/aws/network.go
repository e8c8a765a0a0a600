package aws

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	awsmiddleware "github.com/aws/aws-sdk-go-v2/aws/middleware"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"golang.org/x/net/http/httpproxy"

	"terraform.local/steady/provider/remote"
)

// replyTimeout runs from the last byte of a request. Lambda unpacks a zip before it answers.
const replyTimeout = 2 * time.Minute

// longCalls take as long as their object is large, before their reply or in the middle of it.
var longCalls = []string{"CompleteMultipartUpload", "CopyObject", "UploadPartCopy"}

func (c *cloud) httpClient() *awshttp.BuildableClient {
	proxies := httpproxy.FromEnvironment()
	proxies.HTTPProxy = cmp.Or(c.settings.String("http_proxy"), proxies.HTTPProxy)
	proxies.HTTPSProxy = cmp.Or(c.settings.String("https_proxy"), proxies.HTTPSProxy, c.settings.String("http_proxy"))
	proxies.NoProxy = cmp.Or(c.settings.String("no_proxy"), proxies.NoProxy)
	proxyFor := proxies.ProxyFunc()
	return awshttp.NewBuildableClient().WithTransportOptions(func(transport *http.Transport) {
		transport.Proxy = func(request *http.Request) (*url.URL, error) { return proxyFor(request.URL) }
		transport.ResponseHeaderTimeout, transport.MaxIdleConnsPerHost = replyTimeout, remote.IdleConnections
		transport.HTTP2 = remote.CheckedHTTP2()
		transport.TLSClientConfig.InsecureSkipVerify = c.settings.Bool("insecure")
	})
}

// traced names the provider in each request, and shows each reply to the engine.
func (c *cloud) traced(client sdk.HTTPClient) sdk.HTTPClient {
	products := strings.Join(append([]string{c.userAgent}, c.settings.Strings("user_agent")...), " ")
	transport := checkReplies(remote.Transport(awaitReplies(client), "X-Amzn-Requestid", "X-Amz-Request-Id"))
	return smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
		request.Header.Set("User-Agent", products+" "+request.UserAgent()) // not among the signed headers
		if isLong(request) {
			request = request.WithContext(remote.MayPause(request.Context()))
		}
		return transport.RoundTrip(request)
	})
}

func isLong(request *http.Request) bool {
	return slices.Contains(longCalls, awsmiddleware.GetOperationName(request.Context()))
}

// awaitReplies lifts replyTimeout for a long call, and for the resend of one that ran into it. The official provider has
// no such limit, and a proxy may take a large zip at once and pass it on slowly.
func awaitReplies(client sdk.HTTPClient) remote.Send {
	buildable, isOurs := client.(*awshttp.BuildableClient)
	if !isOurs {
		return client.Do
	}
	patient := buildable.WithTransportOptions(func(transport *http.Transport) { transport.ResponseHeaderTimeout = 0 })
	var timedOut sync.Map
	return func(request *http.Request) (*http.Response, error) {
		call := awsmiddleware.GetOperationName(request.Context()) + " " + request.URL.String()
		if _, again := timedOut.LoadAndDelete(call); again || isLong(request) {
			return patient.Do(request)
		}
		response, err := client.Do(request)
		if failed, ok := errors.AsType[*url.Error](err); ok && failed.Timeout() && request.Context().Err() == nil {
			timedOut.Store(call, true)
		}
		return response, err
	}
}

// otherNames are the keys of an endpoints block that mean an SDK package, besides its own name.
var otherNames = map[string][]string{
	"cloudwatchlogs": {"logs", "cloudwatchlog"},
	"eventbridge":    {"events", "cloudwatchevents"},
	"s3":             {"s3api"},
	"sfn":            {"stepfunctions"},
}

func (c *cloud) endpoint(api string) string {
	for _, endpoints := range c.settings.Blocks("endpoints") {
		for _, name := range append([]string{api}, otherNames[api]...) {
			if !endpoints.Declares(name) {
				continue
			}
			if address := endpoints.String(name); strings.Contains(address, "://") {
				return address
			} else if address != "" {
				return "https://" + address
			}
		}
	}
	return ""
}

// pointAtEndpoint sets fields that the Options of all services have, although they share no type.
func (c *cloud) pointAtEndpoint(api string, options any) {
	fields := reflect.ValueOf(options).Elem()
	base := fields.FieldByName("BaseEndpoint")
	if address := cmp.Or(c.endpoint(api), olderEndpoint(api)); address != "" {
		base.Set(reflect.ValueOf(&address))
	}
	if !base.IsNil() { // the SDK refuses to pick a variant of an endpoint that it was given
		fields.FieldByName("EndpointOptions").FieldByName("UseFIPSEndpoint").SetZero()
		fields.FieldByName("EndpointOptions").FieldByName("UseDualStackEndpoint").SetZero()
	}
}
