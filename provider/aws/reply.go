package aws

import (
	"bytes"
	"encoding/xml"
	"errors"
	"net/http"
	"slices"
	"strings"

	awsmiddleware "github.com/aws/aws-sdk-go-v2/aws/middleware"
	"github.com/aws/smithy-go/encoding/cbor"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/remote"
)

// objectCalls are the calls to S3 that always answer with an ETag. Their body, if any, is the user's own.
var objectCalls = []string{"GetObject", "HeadObject", "PutObject", "UploadPart"}

// xmlServices speak REST with XML. Their requests do not show it.
var xmlServices = []string{"S3", "S3 Control", "Route 53", "CloudFront"}

// checkReplies turns a success that is not AWS's whole answer into a lost reply. The SDK would decode much of that as a
// result with nothing in it.
func checkReplies(next http.RoundTripper) http.RoundTripper {
	return remote.Send(func(request *http.Request) (*http.Response, error) {
		response, err := next.RoundTrip(request)
		if err != nil {
			return nil, err
		}
		succeeded := response.StatusCode < http.StatusMultipleChoices
		if succeeded && slices.Contains(objectCalls, awsmiddleware.GetOperationName(request.Context())) {
			if response.Header.Get("ETag") == "" && response.Header.Get("X-Amz-Request-Id") == "" {
				return nil, errors.Join(fault.Unreadable("is not S3's"), response.Body.Close())
			}
			return response, nil
		}
		body, err := remote.BufferBody(response)
		if err == nil && succeeded {
			err = checkBody(request, response, body)
		}
		if err != nil {
			return nil, err
		}
		return response, nil
	})
}

func checkBody(request *http.Request, response *http.Response, body []byte) error {
	if request.Header.Get("Smithy-Protocol") == "rpc-v2-cbor" && len(body) > 0 {
		if !isCBORMap(body) {
			return fault.Unreadable("is no whole CBOR map")
		}
		return nil
	}
	service := awsmiddleware.GetServiceID(request.Context())
	inQuery := strings.HasPrefix(request.Header.Get("Content-Type"), "application/x-www-form-urlencoded")
	inXML := inQuery || slices.Contains(xmlServices, service)
	switch body = bytes.TrimSpace(body); {
	case remote.IsHTML(body), request.Method == http.MethodHead && isGatewayPage(response.Header):
		return fault.Unreadable("is a web page")
	case len(body) == 0:
		// In JSON, only the caller knows whether a result is due: see resource.Filled.
		if inXML && response.StatusCode == http.StatusOK && (inQuery || request.Method == http.MethodGet || request.Method == http.MethodPost && service == "S3") {
			return fault.Unreadable("is empty")
		}
	case !inXML, awsmiddleware.GetOperationName(request.Context()) == "GetBucketPolicy":
		if !remote.IsJSONObject(body) {
			return fault.Unreadable("is no whole JSON object")
		}
	case !isXML(body):
		return fault.Unreadable("is no whole XML document")
	}
	return nil
}

func isGatewayPage(header http.Header) bool {
	return strings.HasPrefix(header.Get("Content-Type"), "text/html") && header.Get("X-Amz-Request-Id") == "" && header.Get("X-Amzn-Requestid") == ""
}

func isCBORMap(body []byte) bool {
	decoded, _ := cbor.Decode(body) // nil for what is malformed
	_, isMap := decoded.(cbor.Map)
	return isMap
}

func isXML(body []byte) bool {
	return xml.NewDecoder(bytes.NewReader(body)).Decode(new(struct{})) == nil
}
