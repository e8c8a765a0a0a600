// Package aws is the sandbox's AWS. moto serves S3, IAM, STS, SQS, CloudWatch
// Logs, SNS and SSM, corrected where it departs from AWS's documentation.
// Lambda is served here, since moto's has no states, drops most settings and
// accepts duplicates; it takes its code, roles and queues from moto.
package aws

import (
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"terraform.local/steady/sandbox/sim"
)

const (
	// Region is the default region. Every other one works too.
	Region = "us-east-1"
	// SecretKey goes with every access key. Signatures are not checked.
	SecretKey = "sandbox-secret-access-key"

	keyPrefix   = "AKIASANDBOX"
	accountBase = 123456789011
)

// Account is the tenant's account id.
func Account(t *sim.Tenant) string { return strconv.FormatInt(accountBase+int64(t.Number), 10) }

// AccessKey is the access key that signs as the tenant.
func AccessKey(t *sim.Tenant) string { return fmt.Sprintf("%s%09d", keyPrefix, t.Number) }

type cloud struct {
	sim.Config
	moto     *moto
	sessions sync.Map // temporary access key to identity
}

// New builds the cloud. moto starts with the first call that needs it.
func New(config sim.Config) (sim.Cloud, error) {
	return &cloud{Config: config, moto: newMoto(config)}, nil
}

func (c *cloud) Close() error { return c.moto.stop() }

func (c *cloud) Env(t *sim.Tenant) ([]string, error) {
	return []string{
		"AWS_ENDPOINT_URL=" + c.URL,
		"AWS_ACCESS_KEY_ID=" + AccessKey(t),
		"AWS_SECRET_ACCESS_KEY=" + SecretKey,
		"AWS_REGION=" + Region,
		"AWS_DEFAULT_REGION=" + Region,
		// The user's own profile must not win over these.
		"AWS_SESSION_TOKEN=",
		"AWS_PROFILE=",
		"AWS_CONFIG_FILE=" + filepath.Join(c.Dir, "config"),
		"AWS_SHARED_CREDENTIALS_FILE=" + filepath.Join(c.Dir, "credentials"),
	}, nil
}

// identity is who a call is from.
type identity struct {
	tenant  *sim.Tenant
	account string
}

// scope is one account in one region.
type scope struct{ account, region string }

// state is what the layer keeps for a tenant.
type state struct {
	lambda   sim.Store
	versions map[string]int // last number given out, by function or layer ARN; under lambda's lock

	notes   sim.Store // what moto forgets
	buckets sync.Map  // moto's name for a bucket to the tenant's
	written sync.Map  // each place that was written to
}

// place is a service in a scope.
type place struct {
	scope
	service string
}

func stateOf(t *sim.Tenant) *state {
	return sim.StateOf(t, func() *state { return &state{versions: map[string]int{}} })
}

// call is a request with AWS's view of it.
type call struct {
	*sim.Request
	scope
	*state
	cloud *cloud
}

var credentialScope = regexp.MustCompile(`Credential=([^/]*)/\d+/([^/]+)/([^/]+)/aws4_request`)

func (c *cloud) Route(r *sim.Request) (sim.Handler, error) {
	r.ReplyHeader.Set("X-Amzn-Requestid", r.ID)
	r.ReplyHeader.Set("X-Amz-Request-Id", r.ID)

	accessKey, region, signer := "", Region, "sts"
	// The official provider signs some S3 calls for this other name of us-east-1.
	authorization := strings.Replace(r.HTTP.Header.Get("Authorization"), "/aws-global/", "/us-east-1/", 1)
	r.HTTP.Header.Set("Authorization", authorization)
	if found := credentialScope.FindStringSubmatch(authorization); found != nil {
		accessKey, region, signer = found[1], found[2], found[3]
	}
	pathStyle(r.HTTP, c.URL)
	run, err := name(r, signer)
	if err != nil {
		return nil, err
	}
	who, err := c.identify(r, accessKey)
	if err != nil {
		return nil, err
	}
	r.Tenant = who.tenant
	in := &call{Request: r, scope: scope{who.account, region}, state: stateOf(who.tenant), cloud: c}
	r.Quota = in.quota()
	return func(*sim.Request) (*sim.Reply, error) {
		if r.Access == sim.Write {
			in.written.Store(place{in.scope, r.Service}, true)
		}
		return run(in)
	}, nil
}

func (c *cloud) identify(r *sim.Request, accessKey string) (identity, error) {
	if r.Call == "AssumeRoleWithWebIdentity" {
		return c.assumed(c.Tenants.Get(1), form(r).Get("RoleArn")), nil
	}
	if accessKey == "" {
		return identity{}, sim.Errorf(http.StatusForbidden, "MissingAuthenticationToken", "Request is missing Authentication Token")
	}
	if who, ok := c.sessions.Load(accessKey); ok {
		return who.(identity), nil
	}
	if number, err := strconv.Atoi(strings.TrimPrefix(accessKey, keyPrefix)); err == nil {
		if t := c.Tenants.Get(number); t != nil {
			return identity{t, Account(t)}, nil
		}
	}
	return identity{}, unknownKey(r.Service)
}

// assumed is the identity that a role gives: the tenant that owns the role's
// account if one does, or else the caller with a second account.
func (c *cloud) assumed(caller *sim.Tenant, roleARN string) identity {
	account := arnPart(roleARN, arnAccount)
	id, err := strconv.ParseInt(account, 10, 64)
	if err != nil {
		return identity{caller, Account(caller)}
	}
	if owner := c.Tenants.Get(int(id - accountBase)); owner != nil {
		return identity{owner, account}
	}
	return identity{caller, account}
}

func (c *call) quota() *sim.Quota {
	q := &sim.Quota{Key: c.account + " " + c.region + " " + c.Service + " " + c.Call, Per: time.Second}
	q.Refusal = sim.Error{Code: "TooManyRequestsException", Message: "Rate exceeded"}
	switch {
	case c.Service == "cloudwatchlogs" && logsQuotas[c.Call] > 0:
		q.Limit, q.Refusal.Code = logsQuotas[c.Call], "ThrottlingException"
	case c.Service != "lambda":
		return nil
	case c.Call == "GetFunction":
		q.Limit = 100
	case c.Call == "GetPolicy":
		q.Limit = 15
	default:
		q.Limit, q.Key = 15, strings.TrimSuffix(q.Key, c.Call)
	}
	return q
}

func (s scope) partition() string {
	switch {
	case strings.HasPrefix(s.region, "cn-"):
		return "aws-cn"
	case strings.HasPrefix(s.region, "us-gov-"):
		return "aws-us-gov"
	}
	return "aws"
}

func (s scope) arn(service, resource string) string {
	return strings.Join([]string{"arn", s.partition(), service, s.region, s.account, resource}, ":")
}

const (
	arnService = iota + 2
	arnRegion
	arnAccount
	arnResource
)

func arnPart(arn string, part int) string {
	if parts := strings.SplitN(arn, ":", arnResource+1); len(parts) > arnResource && parts[0] == "arn" {
		return parts[part]
	}
	return ""
}
