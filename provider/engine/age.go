package engine

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"time"

	"terraform.local/steady/provider/retry"
)

// age is how an object's creation stands to a write's first send, by the cloud's clock.
type age int

const (
	ageUnknown age = iota
	older
	newer
)

const (
	// clockSlack allows for the servers of one API disagreeing on the time.
	clockSlack = 100 * time.Millisecond
	clockPoll  = 100 * time.Millisecond
)

// cloudSendTime returns the earliest that the cloud's clock can have stood at the first send, going by the latest
// reply. That can be a second too early, since a Date header has no fractions. It is zero if there is no such header.
func cloudSendTime(w *writer) time.Time {
	date, err := http.ParseTime(w.ReplyHeader().Get("Date"))
	if err != nil {
		return time.Time{}
	}
	return date.Add(-time.Since(w.firstSend))
}

// cloudTime returns the object's creation time or, failing that, the time of its latest change.
func cloudTime(o *object) string {
	return o.String(cmp.Or(o.Resource.CreatedAt, o.Resource.ModifiedAt))
}

func ageAt(w *writer, stamped string, sent time.Time) age {
	stamp, precision := parseCloudTime(stamped)
	switch sent = sent.Add(-clockSlack); {
	case stamp.IsZero() || sent.Year() <= 1:
	case stamp.Add(precision).Before(sent):
		return older
	case !stamp.Before(sent) && w.Resource.CreatedAt != "":
		return newer
	}
	return ageUnknown
}

// measureAge is ageAt for an object that may have been made just before the send. It reads until the Date header
// moves on, which gives the cloud's time to within one poll.
func measureAge(ctx context.Context, w *writer, found *object) age {
	sent := cloudSendTime(w)
	if first := ageAt(w, cloudTime(found), sent); sent.IsZero() || first == ageAt(w, cloudTime(found), sent.Add(time.Second)) {
		return first
	}
	date := w.ReplyHeader().Get("Date")
	for began := time.Now(); w.ReplyHeader().Get("Date") == date && time.Since(began) <= time.Second && retry.Sleep(ctx, clockPoll); {
		_ = found.clone().readFirst(ctx) // an error has a date too
		if later := cloudSendTime(w); later.After(sent) {
			sent = later
		}
	}
	return ageAt(w, cloudTime(found), sent)
}

// parseCloudTime reads a date, or Unix seconds or milliseconds. It also returns how much may have been cut off.
func parseCloudTime(text string) (stamp time.Time, precision time.Duration) {
	const leastMillis = 1e11 // as seconds, the year 5138
	if number, err := strconv.ParseFloat(text, 64); err == nil && number >= leastMillis {
		stamp = time.UnixMilli(int64(number))
	} else if err == nil && number > 0 {
		stamp = time.UnixMilli(int64(number * 1000))
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700"} {
		if parsed, err := time.Parse(layout, text); err == nil {
			stamp = parsed
		}
	}
	if stamp.Nanosecond() == 0 {
		precision = time.Second
	}
	return stamp, precision
}
