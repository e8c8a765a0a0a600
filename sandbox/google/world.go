package google

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"
	"sync"
	"time"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// What every tenant starts with. Tenants share these names and nothing else.
const (
	// ProjectID is a project with billing and with every served API enabled. So is OtherProjectID.
	ProjectID          = "sandbox-project"
	ProjectNumber      = "100000000001"
	OtherProjectID     = "sandbox-other"
	OrganizationID     = "200000000001"
	FolderID           = "300000000001"
	BillingAccountID   = "012345-6789AB-CDEF01"
	Region             = "us-central1"
	firstProjectNumber = 100000000001

	// CallerEmail is the service account that the tenant's credentials stand for.
	CallerEmail = "terraform@" + ProjectID + accountDomain
	// ForeignBucket is a bucket name that belongs to somebody else.
	ForeignBucket = "sandbox-taken"
	// AliasDomain is another name of the organisation's domain, example.com. IAM stores members under the latter.
	AliasDomain = "alias.example.com"
)

// private is the field of a stored object that Objects shows and no API does.
const private = "sandbox"

// world is one tenant's Google Cloud. The store's lock guards all of it but uploads.
type world struct {
	store  sim.Store
	tenant *sim.Tenant
	dir    string

	projectIDs   map[string]string    // by number
	busy         map[string]bool      // ids with an operation under way
	propagatedAt map[string]time.Time // when other services learn of a change
	uploads      sync.Map             // resumable sessions by id

	serial, lastGeneration int64
	tokenEpoch             int
	duplicatesInOperation  bool
}

func (c *Cloud) world(t *sim.Tenant) *world {
	return sim.StateOf(t, func() *world {
		w := &world{tenant: t, dir: c.config.Dir, projectIDs: map[string]string{}, busy: map[string]bool{}, propagatedAt: map[string]time.Time{}}
		organization, billing := "organizations/"+OrganizationID, "billingAccounts/"+BillingAccountID
		w.seed(kindOrganization, organization, object{"name": organization, "displayName": "example.com", "lifecycleState": "ACTIVE"})
		w.seed(kindBilling, billing, object{"name": billing, "displayName": "Sandbox", "open": true})
		for _, id := range []string{ProjectID, OtherProjectID} {
			project := object{"projectId": id, "name": id, "parent": object{"type": "organization", "id": OrganizationID},
				private: object{"billingAccount": billing}}
			w.initProject(project, servicesOfReadyProject)
			w.seed(kindProject, id, project)
		}
		w.seed(kindAccount, accountID(CallerEmail), w.newAccount(CallerEmail))
		return w
	})
}

// AnswerDuplicatesInOperation chooses how creating a function that exists is refused: at once
// with HTTP 409, the default, or by an operation that ends with code 6. Google does both.
func (c *Cloud) AnswerDuplicatesInOperation(t *sim.Tenant, on bool) {
	w := c.world(t)
	w.store.Lock()
	defer w.store.Unlock()
	w.duplicatesInOperation = on
}

// FunctionCode returns the SHA-256, in hex, of the archive that a function runs, or "" if it runs none.
func (c *Cloud) FunctionCode(t *sim.Tenant, name string) string {
	w := c.world(t)
	w.store.Lock()
	defer w.store.Unlock()
	return cmp.Or(text(w.find(kindFunction, name), runs+".sha256"), text(w.find(kindFunction2, name), runs+".sha256"))
}

// find returns a copy of an object, or nil.
func (w *world) find(kind, id string) object {
	if o := w.store.Get(kind, id); o != nil {
		return raw.Clone(o.Data)
	}
	return nil
}

// save stores a copy of data. An object that is there keeps its age, and stays a fixture if it is one.
func (w *world) save(kind, id string, data object) {
	o := w.store.Get(kind, id)
	if o == nil {
		o = w.store.Put(kind, id, nil)
		o.Hidden = kind == kindOperation
	}
	o.Data = raw.Clone(data)
	o.State = cmp.Or(text(data, "status"), text(data, "state"), text(data, "lifecycleState"))
}

// seed stores something that no user made.
func (w *world) seed(kind, id string, data object) {
	w.save(kind, id, data)
	w.store.Get(kind, id).Hidden = true
}

// entries yields the id and a copy of each object under a prefix.
func (w *world) entries(kind, prefix string) iter.Seq2[string, object] {
	return func(yield func(string, object) bool) {
		for _, o := range w.store.List(kind, prefix) {
			if !yield(o.ID, raw.Clone(o.Data)) {
				return
			}
		}
	}
}

// under returns the objects that a list call sees, in order of id. They are not copies.
func (r *request) under(kind, prefix string) []object {
	stored := r.store.List(kind, prefix)
	if kind == r.kind.Name {
		stored = sim.Visible(r.call, stored)
	}
	slices.SortFunc(stored, func(a, b *sim.Object) int { return strings.Compare(a.ID, b.ID) })
	found := make([]object, len(stored))
	for i, o := range stored {
		found[i] = o.Data
	}
	return found
}

func (w *world) next() int64 {
	w.serial++
	return w.serial
}

// propagate starts the delay before other services act on a change.
func (w *world) propagate(key string) {
	w.propagatedAt[key] = w.store.Now().Add(w.tenant.Timing().Propagation)
}

func (w *world) propagated(key string) bool { return !w.propagatedAt[key].After(w.store.Now()) }

// public returns a copy of o without what the API never shows.
func public(o object) object {
	o = raw.Clone(o)
	delete(o, private)
	return o
}

// Objects lists what users made in projects that are still active. A policy is listed as its single members.
func (c *Cloud) Objects(_ context.Context, t *sim.Tenant) ([]sim.Object, error) {
	w := c.world(t)
	all := w.store.Alive()
	w.store.Lock()
	defer w.store.Unlock()
	var alive []sim.Object
	for _, o := range all {
		switch project := w.projectOf(o.Kind, o.ID); {
		case project != nil && !active(project) || o.State == "DESTROYED":
		case o.Kind == kindPolicy:
			_, resource, _ := strings.Cut(o.ID, " ")
			for key, grant := range grants(o.Data) {
				if !slices.Contains(listOf[string](o.Data, private+".initial"), key) && !strings.HasPrefix(text(grant, "member"), "deleted:") {
					grant["resource"] = resource
					alive = append(alive, sim.Object{Kind: kindMember, ID: resource + " " + key, Data: grant})
				}
			}
		default:
			raw.Set(o.Data, copies, nil)
			alive = append(alive, o)
		}
	}
	return alive, nil
}

func (w *world) projectOf(kind, id string) object {
	switch kind {
	case kindPolicy:
		kind, id, _ = strings.Cut(id, " ")
		return w.projectOf(kind, id)
	case kindBucket, kindObject, kindNoncurrent:
		bucket, _, _ := strings.Cut(id, "/")
		return w.findProject(text(w.find(kindBucket, bucket), "projectNumber"))
	}
	id, _, _ = strings.Cut(strings.TrimPrefix(id, "projects/"), "/")
	return w.findProject(id)
}
