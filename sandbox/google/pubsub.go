package google

const (
	kindTopic        = "pubsub/topic"
	kindSubscription = "pubsub/subscription"
)

func init() {
	behaviours["pubsub/v1 Projects.Subscriptions"] = subscriptions
	behaviours["pubsub/v1 Projects.Topics"] = topics
}

var topics = behaviour{deleting: func(r *request, _ object) error {
	for id, subscription := range r.entries(kindSubscription, "") {
		if subscription["topic"] == r.name {
			subscription["topic"] = "_deleted-topic_"
			r.save(kindSubscription, id, subscription)
		}
	}
	return nil
}}

var subscriptions = behaviour{prepare: func(r *request, o, old object) error {
	if topic := text(o, "topic"); old == nil && r.find(kindTopic, topic) == nil {
		return notFound("Resource not found (resource=%s).", lastSegment(topic))
	}
	return nil
}}
