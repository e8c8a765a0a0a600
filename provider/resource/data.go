package resource

import (
	"cmp"
	"net/http"
	"sync"
	"time"

	"github.com/google/uuid"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/value"
)

type phase string

const (
	planning   phase = "plan"
	creating   phase = "create"
	refreshing phase = "read"
	updating   phase = "update"
	deleting   phase = "delete"
)

// Data is one resource during one plan, create, read, update or delete: its values, and the way to its cloud.
type Data struct {
	*value.Object
	*task
	statuses []Status
	complete bool // all read steps have run
}

// task is what a Data shares with the copies that reads fill.
type task struct {
	resource *Resource
	schema   value.Schema
	session  *Session
	phase    phase
	began    time.Time
	timeout  time.Duration

	step       *Step
	operation  *Operation
	seen       *Data             // the latest read since the latest write
	replied    map[string]bool   // attributes from a write's reply, which a lagging read must not undo
	answers    sync.Map          // the shared reads that it has asked for
	place      *place            // in the queue of its lock, while it writes
	owner      map[string]string // provider settings in the identity in state
	token      string
	scratch    sync.Map
	baseline   *int64
	replies    replyLog
	recoveries []string
	noting     sync.Mutex // parts of an upload recover side by side
	plan       planner
}

// Cloud returns the resource's cloud, for its package to narrow.
func (d *Data) Cloud() Cloud { return d.session.clouds[d.resource.Policy.Cloud]() }

// ID returns the id, which is empty until the object exists.
func (d *Data) ID() string { return d.String("id") }

// Creating reports whether this is the create of a new object, or its plan.
func (d *Data) Creating() bool { return d.Old("id").IsZero() && d.phase != refreshing }

// Refreshing reports whether this is a refresh, an import or a data source's read, and so not the read after a write.
func (d *Data) Refreshing() bool { return d.phase == refreshing }

// MayHaveMade reports, during a write that is sent again, whether an earlier attempt can have made an object that has
// this creation time and is above the baseline, although no find showed it.
func (d *Data) MayHaveMade(createdAt string) bool {
	if d.place == nil {
		return false
	}
	w := d.place.writer
	return w.sends == ambiguous && w.name == nameFree && w.ageOf(createdAt, w.cloudSendTime()) != older
}

// Baseline returns the number that a find noted when it looked ahead of the first send, if it did.
func (d *Data) Baseline() (number int64, noted bool) {
	return value.Val(d.baseline), d.baseline != nil
}

// SetBaseline notes the highest number that the cloud had given out before this write.
func (d *Data) SetBaseline(number int64) { d.baseline = &number }

// Began returns when this operation started.
func (d *Data) Began() time.Time { return d.began }

// Token returns an idempotency token that stays the same across the resends of a write.
func (d *Data) Token() string {
	d.token = cmp.Or(d.token, uuid.NewString())
	return d.token
}

// ReplyHeader returns the headers of the latest reply, such as an ETag that the SDK does not pass on.
func (d *Data) ReplyHeader() http.Header { return d.replies.latest().header }

// Fault translates an error, and returns nil if it did not come from the cloud or the way there.
func (d *Data) Fault(err error) *fault.Fault {
	if err == nil {
		return nil
	}
	f := faultOf(d.Cloud(), err)
	if f != nil && f.Status != 0 && f.Kind == fault.FailedCall {
		latest, filled := d.replies.latest(), *f // a copy: shared reads share their faults too
		filled.RequestID, filled.RetryAfter = cmp.Or(f.RequestID, latest.requestID), max(f.RetryAfter, latest.retryAfter())
		return &filled
	}
	return f
}

func (d *Data) fork() *Data { return &Data{Object: d.Clone(), task: d.task} }
