package pubsub

// sameAttempts equates 0 with the default that Pub/Sub puts in its place.
func sameAttempts(old, now string) bool { return old == "5" && now == "0" }
