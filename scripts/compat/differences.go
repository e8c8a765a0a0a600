package main

import (
	"regexp"
	"strings"
)

// Where two providers are compared.
const (
	inSchema   = "schema"
	inPlan     = "planned value"
	inState    = "value in state"
	inIdentity = "identity"
	inCloud    = "object in the cloud"
	inAction   = "planned action"
	elsewhere  = "switch in another "

	inPermissions = "permissions"
	inUpdated     = "object after an update"
	inMask        = "mask of an update"
	inHeaders     = "request header"
	inOutside     = "change from outside"
	inMixed       = "mixed providers"
	// onRemoval follows inUpdated and inMask where the update only drops arguments.
	onRemoval = " that removes arguments"
)

// generated matches the parts of values that are new with each object.
var generated = regexp.MustCompile(strings.Join([]string{
	`20[2-8]\d-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)`, // times
	`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`, // UUIDs
	`\b\d{16}\b`,             // generations, in ids and links
	`\b10{8}\d{3}\b`,         // project numbers
	`terraform-[0-9a-f]{26}`, // names that a provider makes up
}, "|"))

// generatedFields match, for each cloud, the paths whose whole value is. They must still be set on both sides or on neither.
var generatedFields = map[string]*regexp.Regexp{
	"aws":    regexp.MustCompile(`(?i)^(date|last-?modified(Date)?|creationTime|\w+Timestamp|(unique|role|policy|url)_?id|function_?url)$`),
	"google": regexp.MustCompile(`(?i)(^|\.)(etag|generation|build(Id|Name)?|unique_?id|oauth2ClientId)$`),
}

// offByDefault matches the paths of settings that a cloud shows only if they were sent, even as false or 0.
var offByDefault = regexp.MustCompile(`^(eventBasedHold|temporaryHold|ipFilter.allowCrossOrgVpcs|Cors.AllowCredentials|Cors.MaxAge)$`)

// unordered matches the paths of the clouds' lists that are sets.
var unordered = regexp.MustCompile(`^(Cors\.\w+|Compatible\w+)$`)

// transportHeaders matches the headers that an SDK adds to carry any request, and that ask nothing of the cloud.
var transportHeaders = regexp.MustCompile(`^(Accept(-Encoding)?|Authorization|Content-Length|Expect|User-Agent|Amz-Sdk-.*|X-Amz-(Date|Content-Sha256)|X-Goog-Api-Client)$`)

// difference is one that Steady has on purpose, or cannot help. The guides tell users of those that they can meet.
type difference struct {
	check string
	// of is a pattern for a whole type, or the sandbox's kind of object, and detail one for the start of the finding.
	of, detail string
	why        string
}

var deliberate = []difference{
	{inSchema, `google_storage_bucket`, `.(encryption.default_kms_key_name|website.\w+). is computed optional string \(official: optional string\)`,
		"Only a computed argument can be cleared when the configuration drops it, yet keep a value that was set from outside."},
	{inAction, `google_storage_bucket_object`, `source: official "replace", Steady "update"`,
		"A new path uploads in place, so a mistyped one leaves the object intact."},
	{inAction, `aws_lambda_layer_version`, `(to \w+|compatible_\w+|description|filename|license_info|s3_\w+|skip_destroy|source_code_hash): official "replace", Steady "update"`, layerReason},
	{inAction, `aws_lambda_layer_version_permission`, `skip_destroy: official "replace", Steady "update"`,
		"Asking to keep a permission must not remove it first."},
	{inAction, `aws_s3_bucket_versioning`, `to full: official "update", Steady "nothing"`, mfaDeleteReason},
	{inState, `aws_s3_bucket_versioning`, `versioning_configuration.0.mfa_delete: official "", Steady "Disabled"`, mfaDeleteReason},
	{inState, `data.aws_lambda_function`, `reserved_concurrent_executions: official ""`, "It gives the function's own, also when a version is read."},
	{inPlan, `google_storage_bucket_object`, `detect_md5hash: official "", Steady "different hash"`, "The placeholder is also planned beside source_md5hash."},
	{inState, `google_cloudfunctions2_function`, `build_config.0.source.0.storage_source.0.generation: official "\*", Steady ""`,
		"A generation that the configuration does not set would pin the function to old code."},
	{inState, `google_cloudfunctions_function`, `event_trigger.0.resource: official "projects/.*/` + shortName, spellingReason},
	{inState, `google_cloudfunctions_function_iam_member`, `cloud_function: official "projects/.*/` + shortName, spellingReason},
	{inState, `google_pubsub_subscription`, `topic: official "projects/.*/` + shortName, spellingReason},
	{inState, `google_storage_bucket_iam_member`, `bucket: official "b/` + shortName, spellingReason},
	{inState, `google_secret_manager_secret_version`, `project: official ""`, "It is also filled in when the secret's full name gives it."},
	{inCloud, `s3/object`, `X-Amz-Sdk-Checksum-Algorithm: official "", Steady "CRC32"`, checksumReason},
	{inPermissions, `google_service_account`, `the official provider fails: got pending status "Field 'display_name'`,
		"The official provider cannot change disabled along with another argument. Each is compared alone."},
	{inHeaders, `aws_s3_(bucket_)?object`, `s3 PutObject sends X-Amz-Sdk-Checksum-Algorithm$`, checksumReason},
	{inUpdated, `aws_s3_(bucket_)?object`, `s3/object X-Amz-Sdk-Checksum-Algorithm: official "", Steady "CRC32"`, checksumReason},
	{inUpdated, `aws_lambda_layer_version`, `lambda/layer-version exists: official "", Steady "true"`, layerReason},
	{inUpdated, `aws_sqs_queue`, `sqs/queue KmsDataKeyReusePeriodSeconds: official "300", Steady "600"`,
		"The cloud holds what is written. The official provider drops a reuse period that comes with a queue's first key."},
	{inUpdated, `google_storage_bucket`, `storage/bucket encryption.defaultKmsKeyName: .*, Steady ""$`, removalReason},

	{inUpdated + onRemoval, `aws_s3_(bucket_)?object`, `s3/object X-Amz-Sdk-Checksum-Algorithm: official "", Steady "CRC32"`, checksumReason},
	{inUpdated + onRemoval, `aws_lambda_layer_version`, `lambda/layer-version exists: official "", Steady "true"`, layerReason},
	{inUpdated + onRemoval, `aws_s3_(bucket_)?object`, `s3/object (Content-Type|X-Amz-Storage-Class):`, removalReason},
	{inUpdated + onRemoval, `aws_lambda_function`, `lambda/function(-version)? (EphemeralStorage|LoggingConfig)\.`, removalReason},
	{inUpdated + onRemoval, `aws_sqs_queue`, `sqs/queue (DeduplicationScope|FifoThroughputLimit):`, removalReason},
	{inUpdated + onRemoval, `google_cloudfunctions_function`, `cloudfunctions/function (maxInstances|vpcConnectorEgressSettings):`, removalReason},
	{inMask + onRemoval, `google_cloudfunctions_function`, `.* names (eventTrigger(.failurePolicy.retry)?|maxInstances|vpcConnector|vpcConnectorEgressSettings);`, removalReason},
	{inUpdated + onRemoval, `google_pubsub_topic`, `pubsub/topic messageStoragePolicy\.`, removalReason},
	{inMask + onRemoval, `google_pubsub_topic`, `.* names messageStoragePolicy;`, removalReason},
	{inUpdated + onRemoval, `google_storage_bucket`, `storage/bucket (iamConfiguration|ipFilter|softDeletePolicy|versioning|website)\.`, removalReason},
	{inMask + onRemoval, `google_storage_bucket`, `.* names (iamConfiguration|ipFilter|softDeletePolicy|versioning|website);`, removalReason},

	{inOutside, `aws_lambda_function_url`, `lambda/permission exists: official leaves "true"`,
		"The unrelated change makes the URL private, so the public statements that Steady added for it go."},
	{inOutside, `aws_s3_(bucket_)?object`, `fails: this change uploads \S+ \S+ again, which would empty it`,
		"With no source and no content, the official provider would replace someone else's bytes with none."},
}

const (
	shortName = `steady-test-\w+", Steady "steady-test-\w+"`

	layerReason     = "A changed layer publishes a version and keeps the old ones."
	checksumReason  = "An upload names its checksum, which a default retention needs."
	removalReason   = "The cloud holds what is written, so an argument that the configuration drops is cleared."
	spellingReason  = "An argument keeps its configured spelling, which is what its dependents were planned with."
	mfaDeleteReason = "MFA delete that was never set is off, so saying so is no change."
)

// excuse finds the deliberate difference that covers a finding.
func excuse(check, of, detail string) (difference, bool) {
	for _, d := range deliberate {
		if d.check == check && regexp.MustCompile("^("+d.of+")$").MatchString(of) && regexp.MustCompile("^"+d.detail).MatchString(detail) {
			return d, true
		}
	}
	return difference{}, false
}
