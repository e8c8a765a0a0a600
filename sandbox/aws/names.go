package aws

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

type protocol int

const (
	query protocol = iota
	awsJSON
	restJSON
	restXML
)

type handler func(*call) (*sim.Reply, error)

// service is one API, under the name of its Go SDK package.
type service struct {
	signer   string
	protocol protocol
	prefix   string // of X-Amz-Target
	notFound sim.Error
}

var services = map[string]service{
	"lambda":    {"lambda", restJSON, "", sim.Error{Code: "ResourceNotFoundException", Message: "The resource you requested does not exist."}},
	"s3":        {"s3", restXML, "", sim.Error{Code: "NoSuchBucket", Message: "The specified bucket does not exist"}},
	"s3control": {"s3", query, "", sim.Error{Status: http.StatusNotFound, Code: "NoSuchResource", Message: "The specified resource doesn't exist."}},
	"iam":       {"iam", query, "", sim.Error{Code: "NoSuchEntity", Message: "The entity cannot be found."}},
	"sts":       {"sts", query, "", sim.Error{Status: http.StatusNotFound, Code: "NotFound"}},
	"sns":       {"sns", query, "", sim.Error{Code: "NotFound", Message: "Topic does not exist"}},
	"sqs":       {"sqs", awsJSON, "AmazonSQS", sim.Error{Code: "QueueDoesNotExist", Message: "The specified queue does not exist."}},
	"ssm":       {"ssm", awsJSON, "AmazonSSM", sim.Error{Code: "ParameterNotFound"}},

	"cloudwatchlogs": {"logs", awsJSON, "Logs_20140328", sim.Error{Code: "ResourceNotFoundException", Message: "The specified log group does not exist."}},
}

// name fills in what the call is, and returns what serves it.
func name(r *sim.Request, signer string) (handler, error) {
	switch {
	case signer == "logs":
		r.Service = "cloudwatchlogs"
	case signer == "s3" && strings.HasPrefix(r.HTTP.URL.Path, s3ControlRoot):
		r.Service = "s3control"
	default:
		r.Service = signer
	}
	api, ok := services[r.Service]
	if !ok {
		return nil, notServed(signer)
	}

	var run handler
	switch {
	case r.Service == "lambda":
		run = routeLambda(r)
	case r.Service == "s3":
		r.Call, r.Target, run = nameS3(r.HTTP), strings.Trim(r.HTTP.URL.Path, "/"), serveS3
	case r.Service == "s3control":
		r.Call, run = s3ControlCalls[r.HTTP.Method], serveS3Control
	case api.protocol == query:
		params := form(r)
		r.Call, r.Target = params.Get("Action"), target(params.Get)
	default:
		_, r.Call, _ = strings.Cut(r.HTTP.Header.Get("X-Amz-Target"), ".")
		body := headJSON(r)
		r.Target = target(func(key string) string { return raw.Text(body, key) })
	}
	r.Access = access(r.Service, r.Call)
	if run == nil {
		run = corrected(r.Service, r.Call)
	}
	return run, nil
}

func corrected(service, operation string) handler {
	corrections := map[string]map[string]handler{"iam": iamCorrections, "sqs": sqsCorrections, "cloudwatchlogs": logsCorrections, "sns": snsCorrections}
	if service == "sts" {
		return serveSTS
	}
	if run := corrections[service][operation]; run != nil {
		return run
	}
	return (*call).forward
}

func access(service, operation string) sim.Access {
	has := func(prefix string) bool { return strings.HasPrefix(operation, prefix) }
	switch {
	case service == "sts":
		return sim.Other
	case has("Get") || has("Head") || has("List") && strings.Contains(operation, "Tags"):
		return sim.Get
	case has("List") || has("Describe"):
		return sim.List
	}
	return sim.Write
}

func target(param func(string) string) (found string) {
	for _, key := range []string{
		"RoleName", "PolicyArn", "PolicyName", "RoleArn", "QueueName", "QueueUrl", "logGroupName", "logGroupNamePrefix",
		"TopicArn", "Name", "ResourceArn", "resourceArn", "ResourceId",
	} {
		found = cmp.Or(found, param(key))
	}
	return found
}

// form and headJSON return what can be made of the body. Whoever serves the
// call refuses a malformed one.
func form(r *sim.Request) url.Values {
	params, _ := url.ParseQuery(string(r.Head))
	return params
}

func headJSON(r *sim.Request) doc {
	var body doc
	if json.Unmarshal(r.Head, &body) != nil || body == nil {
		return doc{}
	}
	return body
}

const s3ControlRoot = "/v20180820/"

var s3ControlCalls = map[string]string{
	http.MethodGet: "ListTagsForResource", http.MethodPost: "TagResource", http.MethodDelete: "UntagResource",
}

// s3Subresources gives the noun in an operation's name for each query key.
var s3Subresources = map[string]string{
	"abac": "Abac", "accelerate": "AccelerateConfiguration", "acl": "Acl", "attributes": "Attributes", "cors": "Cors",
	"encryption": "Encryption", "legal-hold": "LegalHold", "lifecycle": "LifecycleConfiguration", "location": "Location",
	"logging": "Logging", "notification": "NotificationConfiguration", "ownershipControls": "OwnershipControls",
	"policy": "Policy", "policyStatus": "PolicyStatus", "replication": "Replication", "requestPayment": "RequestPayment",
	"retention": "Retention", "tagging": "Tagging", "versioning": "Versioning", "website": "Website",
}

// s3Irregular names the operations that are not verb, level and subresource.
var s3Irregular = map[string]string{
	"PutBucket": "CreateBucket", "GetBucket": "ListObjects", "GetBucket?list-type": "ListObjectsV2",
	"GetBucket?versions": "ListObjectVersions", "GetBucket?uploads": "ListMultipartUploads",
	"PostBucket?delete": "DeleteObjects", "DeleteBucket?lifecycle": "DeleteBucketLifecycle",
	"GetBucket?object-lock": "GetObjectLockConfiguration", "PutBucket?object-lock": "PutObjectLockConfiguration",
	"GetBucket?publicAccessBlock": "GetPublicAccessBlock", "PutBucket?publicAccessBlock": "PutPublicAccessBlock",
	"DeleteBucket?publicAccessBlock": "DeletePublicAccessBlock", "PostObject?uploads": "CreateMultipartUpload",
	"PostObject?uploadId": "CompleteMultipartUpload", "PutObject?uploadId": "UploadPart",
	"DeleteObject?uploadId": "AbortMultipartUpload", "GetObject?uploadId": "ListParts",
}

func nameS3(r *http.Request) string {
	params := r.URL.Query()
	bucket, key := bucketAndKey(r.URL.Path)
	operation := r.Method[:1] + strings.ToLower(r.Method[1:])
	switch {
	case params.Has("x-id"):
		return params.Get("x-id")
	case bucket == "":
		return "ListBuckets"
	case key == "":
		operation += "Bucket"
	default:
		operation += "Object"
	}
	for param := range params {
		if irregular := s3Irregular[operation+"?"+param]; irregular != "" {
			return irregular
		}
		if noun := s3Subresources[param]; noun != "" {
			return operation + noun
		}
	}
	return cmp.Or(s3Irregular[operation], operation)
}

func bucketAndKey(path string) (bucket, key string) {
	bucket, key, _ = strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return bucket, key
}
