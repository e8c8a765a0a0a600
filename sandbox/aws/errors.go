package aws

import (
	"cmp"
	"fmt"
	"html"
	"net/http"
	"regexp"
	"strings"

	"terraform.local/steady/sandbox/sim"
)

// statuses holds the codes that do not come with a 400, and that the models leave out.
var statuses = map[string]int{
	"AccessDenied": 403, "ExpiredToken": 403, "ExpiredTokenException": 403, "InvalidClientTokenId": 403,
	"InvalidSignatureException": 403, "UnrecognizedClientException": 403, "InvalidAccessKeyId": 403,
	"NoSuchBucket": 404, "NoSuchKey": 404, "NoSuchVersion": 404, "NoSuchResource": 404, "NotFound": 404,
	"BucketAlreadyExists": 409, "BucketAlreadyOwnedByYou": 409, "BucketNotEmpty": 409, "OperationAborted": 409,
	"TooManyRequestsException": 429, "InternalError": 500, "InternalFailure": 500,
	"ServiceUnavailable": 503, "ServiceUnavailableException": 503, "SlowDown": 503,
}

type protocol int

const (
	query protocol = iota
	ec2Query
	awsJSON
	rpcCBOR
	restJSON
	restXML // as S3 has it; other XML services answer errors as query does
)

// protocol goes by the request where it can, since a service may speak several, or not be known at all.
func (s *service) protocol(r *sim.Request) protocol {
	switch contentType := r.HTTP.Header.Get("Content-Type"); {
	case s.name == "s3":
		return restXML
	case s.Metadata.Protocol == "ec2":
		return ec2Query
	case inCBOR(r):
		return rpcCBOR
	case r.HTTP.Header.Get("X-Amz-Target") != "":
		return awsJSON
	case s.Metadata.Protocol == "rest-xml", !s.isREST() && strings.Contains(contentType, "form"):
		return query
	}
	return restJSON
}

// status is the HTTP status that goes with an error code.
func (s *service) status(code string) int {
	for name, shape := range s.Shapes {
		if cmp.Or(shape.Error.Code, name) == code && shape.Error.HTTPStatusCode != 0 {
			return shape.Error.HTTPStatusCode
		}
	}
	if code == "AccessDeniedException" && s.isREST() {
		return http.StatusForbidden
	}
	return cmp.Or(statuses[code], http.StatusBadRequest)
}

// sqsLegacyCodes gives the second name that SQS sends with a modelled error.
var sqsLegacyCodes = map[string]string{
	"QueueDoesNotExist":    "AWS.SimpleQueueService.NonExistentQueue",
	"QueueDeletedRecently": "AWS.SimpleQueueService.QueueDeletedRecently",
	"QueueNameExists":      "QueueAlreadyExists",
}

func (c *cloud) Render(r *sim.Request, e *sim.Error) *sim.Reply {
	api, _, _ := c.recognise(r) // Route has reported any error
	status := cmp.Or(e.Status, api.status(e.Code))
	code := cmp.Or(e.Code, c.usualCode(r, api, status))
	blame := "Sender"
	if status >= http.StatusInternalServerError {
		blame = "Receiver"
	}
	fields := fmt.Sprintf("<Code>%s</Code><Message>%s</Message>", html.EscapeString(code), html.EscapeString(e.Message))
	requestID := "<RequestId>" + r.ID + "</RequestId>"

	var reply *sim.Reply
	switch api.protocol(r) {
	case restJSON:
		// Lambda's errors spell the key either way, depending on the error.
		reply = sim.JSON(status, doc{"Type": "User", "message": e.Message, "Message": e.Message})
		reply.Header.Set("X-Amzn-Errortype", code)
	case awsJSON:
		for modelled, legacy := range sqsLegacyCodes {
			if code == legacy {
				code = modelled
			}
		}
		reply = sim.JSON(status, doc{"__type": code, "message": e.Message})
		if r.Service == "sqs" {
			reply.Header.Set("X-Amzn-Query-Error", cmp.Or(sqsLegacyCodes[code], code)+";"+blame)
		}
	case rpcCBOR:
		reply = api.cborError(status, code, e.Message, blame)
	case restXML:
		reply = xmlReply(status, "<Error>"+fields+requestID+"</Error>")
	case ec2Query:
		reply = xmlReply(status, "<Response><Errors><Error>"+fields+"</Error></Errors><RequestID>"+r.ID+"</RequestID></Response>")
	case query:
		reply = xmlReply(status, "<ErrorResponse><Error><Type>"+blame+"</Type>"+fields+"</Error>"+requestID+"</ErrorResponse>")
	}
	return reply.AdvisePause(e.RetryAfter)
}

func xmlReply(status int, body string) *sim.Reply {
	return &sim.Reply{Status: status, Header: http.Header{"Content-Type": {"text/xml"}}, Body: []byte(body)}
}

// usualCode is the code for an injected error that gives only a status.
func (c *cloud) usualCode(r *sim.Request, api *service, status int) string {
	switch protocol := api.protocol(r); {
	case status == http.StatusNotFound:
		return c.NotFound(r).Code
	case status == http.StatusTooManyRequests:
		return "TooManyRequestsException"
	case status == http.StatusForbidden && (protocol == restJSON || protocol == awsJSON):
		return "AccessDeniedException"
	case status == http.StatusForbidden:
		return "AccessDenied"
	case status == http.StatusInternalServerError:
		return cmp.Or(api.Internal, "InternalFailure")
	case status == http.StatusBadRequest && api.Invalid != "":
		return api.Invalid
	}
	return strings.ReplaceAll(http.StatusText(status), " ", "")
}

var notFoundCode = regexp.MustCompile(`NotFound|NoSuch|DoesNotExist`)

// NotFound takes its code from the service's file, or else from the errors that the model gives the call.
func (c *cloud) NotFound(r *sim.Request) *sim.Error {
	if _, key := bucketAndKey(r.HTTP.URL.Path); r.Service == "s3" && key != "" {
		return refuse("NoSuchKey", "The specified key does not exist.")
	}
	// The calls for tags serve health checks too, and the path says which kind is meant.
	if r.Service == "route53" && strings.Contains(r.HTTP.URL.Path, "/tags/hostedzone/") {
		return refuse("NoSuchHostedZone", "No hosted zone found with the specified ID.")
	}
	api, op, _ := c.recognise(r) // as in Render
	code := api.NotFound.Code
	for _, e := range cmp.Or(op, &operation{}).Errors {
		if code == "" && notFoundCode.MatchString(e.Shape) {
			code = cmp.Or(api.shapeOf(e).Error.Code, e.Shape)
		}
	}
	return refuse(cmp.Or(code, "NotFound"), "%s", cmp.Or(api.NotFound.Message, "The resource you requested does not exist."))
}

// refuse builds an error whose status follows from its code.
func refuse(code, format string, args ...any) *sim.Error { return sim.Errorf(0, code, format, args...) }

func notServed(what string) *sim.Error {
	return sim.Errorf(http.StatusNotImplemented, "NotImplemented", "the sandbox does not serve %s", what)
}

func unknownKey(protocol protocol) *sim.Error {
	const message = "The security token included in the request is invalid."
	switch protocol {
	case restXML:
		return refuse("InvalidAccessKeyId", "The AWS Access Key Id you provided does not exist in our records.")
	case query:
		return refuse("InvalidClientTokenId", message)
	}
	return refuse("UnrecognizedClientException", message)
}
