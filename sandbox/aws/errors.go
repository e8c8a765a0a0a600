package aws

import (
	"cmp"
	"fmt"
	"html"
	"net/http"
	"strings"

	"terraform.local/steady/sandbox/sim"
)

// statuses holds the codes that do not come with a 400.
var statuses = map[string]int{
	"AccessDenied": 403, "ExpiredToken": 403, "ExpiredTokenException": 403, "InvalidClientTokenId": 403,
	"InvalidSignatureException": 403, "UnrecognizedClientException": 403, "InvalidAccessKeyId": 403,
	"NoSuchBucket": 404, "NoSuchKey": 404, "NoSuchVersion": 404, "NoSuchEntity": 404, "NotFound": 404,
	"BucketAlreadyExists": 409, "BucketAlreadyOwnedByYou": 409, "BucketNotEmpty": 409, "ConcurrentModification": 409,
	"DeleteConflict": 409, "EntityAlreadyExists": 409, "LimitExceeded": 409, "OperationAborted": 409,
	"ResourceConflictException": 409, "PreconditionFailedException": 412, "RequestEntityTooLargeException": 413,
	"TooManyRequestsException": 429, "InternalError": 500, "InternalFailure": 500, "ServiceException": 500,
	"ServiceFailure": 500, "ServiceUnavailable": 503, "ServiceUnavailableException": 503, "SlowDown": 503,
}

// lambdaStatuses holds the codes that other services send with a 400.
var lambdaStatuses = map[string]int{"AccessDeniedException": 403, "ResourceNotFoundException": 404}

// sqsLegacyCodes gives the second name that SQS sends with a modelled error.
var sqsLegacyCodes = map[string]string{
	"QueueDoesNotExist":    "AWS.SimpleQueueService.NonExistentQueue",
	"QueueDeletedRecently": "AWS.SimpleQueueService.QueueDeletedRecently",
	"QueueNameExists":      "QueueAlreadyExists",
}

func (c *cloud) Render(r *sim.Request, e *sim.Error) *sim.Reply {
	status := e.Status
	if r.Service == "lambda" {
		status = cmp.Or(status, lambdaStatuses[e.Code])
	}
	status = cmp.Or(status, statuses[e.Code], http.StatusBadRequest)
	code := cmp.Or(e.Code, usualCode(r.Service, status))
	blame := "Sender"
	if status >= http.StatusInternalServerError {
		blame = "Receiver"
	}
	fields := fmt.Sprintf("<Code>%s</Code><Message>%s</Message>", html.EscapeString(code), html.EscapeString(e.Message))
	requestID := "<RequestId>" + r.ID + "</RequestId>"

	var reply *sim.Reply
	switch protocolOf(r) {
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
	case restXML:
		reply = xmlReply(status, "<Error>"+fields+requestID+"</Error>")
	case query:
		reply = xmlReply(status, "<ErrorResponse><Error><Type>"+blame+"</Type>"+fields+"</Error>"+requestID+"</ErrorResponse>")
	}
	return reply.AdvisePause(e.RetryAfter)
}

// protocolOf goes by the request for a service that is not served, so that its client can read why.
func protocolOf(r *sim.Request) protocol {
	api, served := services[r.Service]
	switch contentType := r.HTTP.Header.Get("Content-Type"); {
	case served:
		return api.protocol
	case r.HTTP.Header.Get("X-Amz-Target") != "":
		return awsJSON
	case strings.Contains(contentType, "form"), strings.Contains(contentType, "xml"), r.Service == "route53", r.Service == "cloudfront":
		return query
	}
	return restJSON
}

func xmlReply(status int, body string) *sim.Reply {
	return &sim.Reply{Status: status, Header: http.Header{"Content-Type": {"text/xml"}}, Body: []byte(body)}
}

// usualCode is the code for an injected error that gives only a status.
func usualCode(service string, status int) string {
	api := services[service]
	switch {
	case status == http.StatusNotFound:
		return api.notFound.Code
	case status == http.StatusTooManyRequests:
		return "TooManyRequestsException"
	case status == http.StatusForbidden && (api.protocol == restJSON || api.protocol == awsJSON):
		return "AccessDeniedException"
	case status == http.StatusForbidden:
		return "AccessDenied"
	case status == http.StatusInternalServerError:
		return cmp.Or(map[string]string{"lambda": "ServiceException", "s3": "InternalError", "iam": "ServiceFailure"}[service], "InternalFailure")
	case status == http.StatusBadRequest && service == "lambda":
		return "InvalidParameterValueException"
	}
	return strings.ReplaceAll(http.StatusText(status), " ", "")
}

func (c *cloud) NotFound(r *sim.Request) *sim.Error {
	if _, key := bucketAndKey(r.HTTP.URL.Path); r.Service == "s3" && key != "" {
		return refuse("NoSuchKey", "The specified key does not exist.")
	}
	return new(services[r.Service].notFound)
}

// refuse builds an error whose status follows from its code.
func refuse(code, format string, args ...any) *sim.Error { return sim.Errorf(0, code, format, args...) }

func notServed(what string) *sim.Error {
	return sim.Errorf(http.StatusNotImplemented, "NotImplemented", "the sandbox does not serve %s", what)
}

func unknownKey(service string) *sim.Error {
	const message = "The security token included in the request is invalid."
	switch services[service].protocol {
	case restXML:
		return refuse("InvalidAccessKeyId", "The AWS Access Key Id you provided does not exist in our records.")
	case query:
		return refuse("InvalidClientTokenId", message)
	}
	return refuse("UnrecognizedClientException", message)
}
