// Package google simulates Google Cloud. The Go client's discovery documents route, name and check each request, and
// generic methods on one store serve any API. The files in apis/ add server defaults and checks, and Go adds behaviour.
package google

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/genproto/googleapis/rpc/code"

	"terraform.local/steady/sandbox/rules"
	"terraform.local/steady/sandbox/sim"
)

// Cloud serves every API under /NAME/VERSION/ on one port.
type Cloud struct {
	config    sim.Config
	endpoints map[string]string // the stem of each GOOGLE_*_CUSTOM_ENDPOINT variable, to its API
}

// New builds the cloud. It reads no discovery document before one is needed.
func New(config sim.Config) (sim.Cloud, error) {
	c := &Cloud{config: config}
	return c, rules.Load(data, "endpoints.yaml", &c.endpoints)
}

// Close has nothing to release: the sandbox removes the scratch folder.
func (c *Cloud) Close() error { return nil }

// Env points a client at the tenant's ready project.
func (c *Cloud) Env(t *sim.Tenant) ([]string, error) {
	keyFile, err := c.keyFile(t)
	if err != nil {
		return nil, err
	}
	env := []string{"GOOGLE_OAUTH_ACCESS_TOKEN=" + AccessToken(t), "GOOGLE_APPLICATION_CREDENTIALS=" + keyFile,
		"GOOGLE_PROJECT=" + ProjectID, "GOOGLE_REGION=" + Region, "GOOGLE_ORG=" + OrganizationID, "GOOGLE_BILLING_ACCOUNT=" + BillingAccountID}
	for stem, id := range c.endpoints {
		env = append(env, fmt.Sprintf("GOOGLE_%s_CUSTOM_ENDPOINT=%s/%s/", stem, c.config.URL, id))
	}
	slices.Sort(env)
	return env, nil
}

// Route names the call and finds its tenant.
func (c *Cloud) Route(call *sim.Request) (sim.Handler, error) {
	call.ReplyHeader.Set("X-Goog-Request-Id", call.ID)
	if strings.Contains(call.HTTP.URL.Path, "/storage/v1/") {
		call.ReplyHeader.Set("X-Guploader-Uploadid", call.ID)
	}
	if exchange := tokenExchanges[call.HTTP.URL.Path]; exchange != nil {
		return c.routeExchange(call, exchange), nil
	}
	r, err := locate(call)
	if err != nil {
		return nil, asFailure(err).asSim()
	}
	call.Service, call.Call = r.api.id(), r.method.collection+"."+r.method.verb
	call.Target, call.Access = r.target(), r.access()
	if err := c.authenticate(call); err != nil {
		return nil, asFailure(err).asSim()
	}
	call.Quota = r.quota()
	return func(*sim.Request) (*sim.Reply, error) {
		r.world = c.world(call.Tenant)
		reply, err := r.serve()
		if err != nil {
			return nil, asFailure(err).asSim()
		}
		return reply, nil
	}, nil
}

// NotFound words a missing object as its API does.
func (c *Cloud) NotFound(call *sim.Request) *sim.Error {
	r, err := locate(call)
	if err == nil {
		r.world = c.world(call.Tenant)
		r.store.Lock()
		defer r.store.Unlock()
		if err = r.resolve(); err == nil {
			err = r.missing()
		}
	}
	return asFailure(err).asSim()
}

// Render puts an error in the form of the call's API.
func (c *Cloud) Render(call *sim.Request, e *sim.Error) *sim.Reply {
	f := fromSim(call, e)
	body := f.inAnswer(call.Service == "storage/v1" || call.Service == "compute/v1")
	if call.Call == exchangeCall {
		body = object{"error": cmp.Or(f.reason, strings.ToLower(f.code.String())), "error_description": f.message}
	}
	reply := sim.JSON(f.status, body)
	if call.Service == "storage/v1" {
		reply.AdvisePause(f.retryAfter)
	}
	return reply
}

func (f *failure) asSim() *sim.Error {
	return &sim.Error{Status: f.status, Code: f.code.String(), Message: f.message, Details: object{"failure": f}}
}

// reasonStatus is the HTTP status of an injected error that gives only a reason.
var reasonStatus = map[string]int{
	"SERVICE_DISABLED": 403, "accessNotConfigured": 403, "accountDisabled": 403, "forbidden": 403, "IAM_PERMISSION_DENIED": 403,
	"CONCURRENT_OPERATIONS_QUOTA_EXCEEDED": 403, "RATE_LIMIT_EXCEEDED": 429, "rateLimitExceeded": 429,
	"notFound": 404, "conflict": 409, "operationInProgress": 409, "conditionNotMet": 412, "backendError": 503,
}

// fromSim completes an injected error, whose Code is a google.rpc name or number, or else a reason.
func fromSim(call *sim.Request, e *sim.Error) *failure {
	if f, ok := e.Details["failure"].(*failure); ok {
		return f
	}
	f := &failure{status: e.Status, message: e.Message, retryAfter: e.RetryAfter, code: code.Code(code.Code_value[e.Code])}
	if n, err := strconv.ParseInt(e.Code, 10, 32); err == nil {
		f.code = code.Code(n)
	} else if f.code == code.Code_OK && e.Code != "" {
		f.reason, f.status = e.Code, cmp.Or(f.status, reasonStatus[e.Code], http.StatusBadRequest)
	}
	f.status = cmp.Or(f.status, httpStatus[f.code], http.StatusInternalServerError)
	f.code = cmp.Or(f.code, usual[f.status].code, code.Code_UNKNOWN)
	f.message = cmp.Or(f.message, http.StatusText(f.status))
	if f.reason == "SERVICE_DISABLED" {
		name, _, _ := strings.Cut(call.Service, "/")
		f.metadata = object{"service": name + domain, "consumer": "projects/" + ProjectNumber}
		if found := projectInPath.FindStringSubmatch(call.Target); found != nil && found[1] != ProjectID {
			f.metadata["consumer"] = found[0]
		}
	}
	return f
}
