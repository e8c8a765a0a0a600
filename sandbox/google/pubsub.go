package google

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	kindTopic        = "pubsub/topic"
	kindSubscription = "pubsub/subscription"
	day              = 24 * time.Hour
)

var topics = &kind{
	name: kindTopic, wrapper: "topic", fixed: []string{"tags"},
	missing: missingInPubsub, duplicate: duplicateInPubsub, prepare: prepareTopic,
	deleting: func(r *request, _ object) error {
		for id, subscription := range r.entries(kindSubscription, "") {
			if subscription["topic"] == r.name {
				subscription["topic"] = "_deleted-topic_"
				r.save(kindSubscription, id, subscription)
			}
		}
		return nil
	},
	generic: slices.Concat(crud, iamCalls),
}

var subscriptions = &kind{
	name: kindSubscription, wrapper: "subscription", fixed: []string{"topic", "filter", "enableMessageOrdering", "tags"},
	missing: missingInPubsub, duplicate: duplicateInPubsub, prepare: prepareSubscription,
	generic: slices.Concat(crud, iamCalls),
}

func missingInPubsub(id string) *failure {
	return notFound("Resource not found (resource=%s).", lastSegment(id))
}

func duplicateInPubsub(id string) *failure {
	return taken("Resource already exists in the project (resource=%s).", lastSegment(id))
}

var (
	pubsubNameForm = regexp.MustCompile(`^[A-Za-z][\w.~+%-]{2,254}$`)
	topicForm      = regexp.MustCompile(`^projects/[^/]+/topics/[^/]+$`)
)

func prepareInPubsub(r *request, o object) error {
	if short := lastSegment(r.name); !pubsubNameForm.MatchString(short) || strings.HasPrefix(short, "goog") {
		return invalid("Invalid resource name given (name=%s).", r.name)
	}
	if kept := duration(o, "messageRetentionDuration"); kept != 0 && (kept < 10*time.Minute || kept > 31*day) {
		return invalid("The value for message_retention_duration is out of bounds. You passed %s, but it must be between 10m and 744h.", kept)
	}
	o["name"] = r.name
	return checkLabels(o)
}

func prepareTopic(r *request, o, _ object) error {
	const regions = "messageStoragePolicy.allowedPersistenceRegions"
	if has(o, regions) {
		set(o, regions, sortedSet(listOf[string](o, regions)))
	}
	delete(o, "state")
	for name := range child(o, "ingestionDataSourceSettings") {
		if name != "platformLogsSettings" {
			assign(o, object{"state": "ACTIVE", "ingestionDataSourceSettings." + name + ".state": "ACTIVE"})
		}
	}
	return prepareInPubsub(r, o)
}

// subscriptionDefaults holds what the server fills in, keyed by the field whose presence calls for it.
var subscriptionDefaults = map[string]object{
	"topic": {"ackDeadlineSeconds": 10.0, "messageRetentionDuration": "604800s", "pushConfig": object{},
		"expirationPolicy": object{"ttl": "2678400s"}, "state": "ACTIVE"},
	"retryPolicy":                      {"retryPolicy.minimumBackoff": "10s", "retryPolicy.maximumBackoff": "600s"},
	"deadLetterPolicy.deadLetterTopic": {"deadLetterPolicy.maxDeliveryAttempts": 5.0},
	"bigqueryConfig.table":             {"bigqueryConfig.state": "ACTIVE"},
	"cloudStorageConfig.bucket":        {"cloudStorageConfig.state": "ACTIVE", "cloudStorageConfig.maxDuration": "300s"},
}

func prepareSubscription(r *request, o, old object) error {
	if old == nil {
		if !topicForm.MatchString(text(o, "topic")) {
			return invalid("Invalid resource name given (name=%s).", text(o, "topic"))
		}
		if r.find(kindTopic, text(o, "topic")) == nil {
			return missingInPubsub(text(o, "topic"))
		}
	}
	for trigger, defaults := range subscriptionDefaults {
		if has(o, trigger) {
			fill(o, defaults)
		}
	}
	deliveries := slices.DeleteFunc([]string{"pushConfig.pushEndpoint", "bigqueryConfig.table", "cloudStorageConfig.bucket"},
		func(path string) bool { return !has(o, path) })
	ack, ttl := integer(o, "ackDeadlineSeconds"), duration(o, "expirationPolicy.ttl")
	switch {
	case len(deliveries) > 1:
		return invalid("A subscription can have only one of %s.", strings.Join(deliveries, ", "))
	case ack < 10 || ack > 600:
		return invalid("Invalid ack deadline given (ack_deadline=%d). The ack deadline must be between 10 and 600 seconds.", ack)
	case ttl != 0 && ttl < day:
		return invalid("The value for expiration duration is too small. You passed %s in the request, but the minimum value is 24h.", ttl)
	case ttl != 0 && ttl < duration(o, "messageRetentionDuration"):
		return invalid("The subscription's message retention duration cannot be greater than its expiration period.")
	}
	return prepareInPubsub(r, o)
}
