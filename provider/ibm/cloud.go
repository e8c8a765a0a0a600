// Package ibm connects the lifecycle to IBM Cloud: credentials, endpoints, clients, errors, the catalog and tags.
package ibm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"strconv"
	"sync"
	"time"

	"github.com/IBM/go-sdk-core/v5/core"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// cloud is IBM Cloud as one provider block sees it.
type cloud struct {
	settings  *convert.Object
	userAgent string
	network   http.RoundTripper
	tokens    *tokenSource
	file      func() (endpointsFile, error)

	clients lifecycle.Cache[any]
	facts   lifecycle.Cache[any]
	claims  sync.Map // ids of new objects, and the token of the create that owns each
}

// Connect makes no call and reads no file.
func Connect(settings *convert.Object, userAgent string) lifecycle.Cloud {
	network := http.DefaultTransport.(*http.Transport).Clone()
	network.MaxIdleConnsPerHost = 64                                     // Terraform works on many resources at once
	network.HTTP2 = &http.HTTP2Config{SendPingTimeout: 30 * time.Second} // or retries would reuse a dead connection
	c := &cloud{settings: settings, userAgent: userAgent}
	c.network = lifecycle.Transport(lifecycle.JSONReplies(network, holdsObject), requestIDHeaders...)
	c.tokens = newTokenSource(c)
	c.file = sync.OnceValues(func() (endpointsFile, error) {
		return readEndpointsFile(c.setting("endpoints_file_path", "ENDPOINTS_FILE_PATH"))
	})
	return c
}

func cloudOf(d *lifecycle.Data) *cloud { return d.Cloud().(*cloud) }

func (c *cloud) region() string {
	return cmp.Or(c.settings.Setting("region", "IC_REGION", "IBMCLOUD_REGION", "BM_REGION", "BLUEMIX_REGION"), "us-south")
}

func (c *cloud) Variable(ctx context.Context, _ *lifecycle.Data, name string) (string, error) {
	switch {
	case name == "region" && c.settings.Known("region"):
		return c.region(), nil
	case name == "account_id" && c.settings.Known(signInSettings...):
		return c.tokens.account(ctx)
	}
	return "", nil
}

// CheckOwner passes an object that does not name its account. Those live in a service instance, which refuses a stranger.
func (c *cloud) CheckOwner(ctx context.Context, d *lifecycle.Data) error {
	owner := cmp.Or(ParseCRN(d.ID()).Account, ParseCRN(d.String("crn")).Account)
	for _, attribute := range d.Blocks("resource_attributes") {
		if attribute.String("name") == "accountId" {
			owner = attribute.String("value")
		}
	}
	if owner == "" {
		return nil
	}
	account, err := c.tokens.account(ctx)
	if err == nil && account != owner {
		return lifecycle.WrongOwner("account", owner, account)
	}
	return err
}

func (c *cloud) Secrets() []string { return c.tokens.secrets() }

// AccountID returns the account that the provider is signed in to.
func AccountID(ctx context.Context, d *lifecycle.Data) (string, error) {
	return cloudOf(d).tokens.account(ctx)
}

// Client returns a client of any SDK package in IBM's usual shape. Its own retries stay off.
func Client[S, O any](_ context.Context, d *lifecycle.Data, api string, build func(*O) (*S, error)) (*S, error) {
	return clientAt(cloudOf(d), api, placeOf(d.Object), build)
}

func clientAt[S, O any](c *cloud, api string, at place, build func(*O) (*S, error)) (*S, error) {
	client, err := c.clients.Get(fmt.Sprint(api, at), func() (any, error) {
		// The SDKs' options and clients share field names, but no interface.
		options := new(O)
		reflect.ValueOf(options).Elem().FieldByName("Authenticator").Set(reflect.ValueOf(&core.NoAuthAuthenticator{}))
		client, err := build(options)
		if err != nil {
			return nil, err
		}
		base := reflect.ValueOf(client).Elem().FieldByName("Service").Interface().(*core.BaseService)
		return client, c.configure(base, api, at, signer{c.tokens, c.network})
	})
	typed, _ := client.(*S)
	return typed, err
}

func (c *cloud) configure(base *core.BaseService, api string, at place, transport http.RoundTripper) error {
	timeout := cmp.Or(c.setting("ibmcloud_timeout", "TIMEOUT"), "60")
	seconds, err := strconv.Atoi(timeout)
	if err != nil || validTimeout(timeout) != nil {
		return fmt.Errorf("IC_TIMEOUT or IBMCLOUD_TIMEOUT must be a number of seconds from 1 to a day's, not %q", timeout)
	}
	address, err := c.endpoint(api, base.GetServiceURL(), at)
	if err != nil {
		return err
	}
	base.SetDefaultHeaders(http.Header{"User-Agent": {c.userAgent}})
	base.SetHTTPClient(&http.Client{
		Transport:     transport,
		Timeout:       time.Duration(seconds) * time.Second,
		CheckRedirect: lifecycle.NoRedirects,
	})
	return base.SetServiceURL(address)
}

// Reply keeps the result and the error of an SDK call. A reply with no body gives an empty result, never a nil pointer.
func Reply[T any](result T, response *core.DetailedResponse, err error) (T, error) {
	if value := reflect.ValueOf(&result).Elem(); value.Kind() == reflect.Pointer && value.IsNil() {
		value.Set(reflect.New(value.Type().Elem()))
	}
	return result, NoReply(response, err)
}

// NoReply keeps the error of an SDK call that has no result. The older SDK packages leave the refusal out of their
// errors, so it is put back.
func NoReply(response *core.DetailedResponse, err error) error {
	if _, kept := errors.AsType[*core.HTTPProblem](err); kept || err == nil || convert.Val(response).StatusCode < http.StatusMultipleChoices {
		return err
	}
	return &core.HTTPProblem{IBMProblem: &core.IBMProblem{Summary: err.Error()}, Response: response}
}

// Ask makes a side call of a hook, under the rules. Its "not found" is a plain error: it says nothing of the resource.
func Ask[T any](ctx context.Context, d *lifecycle.Data, call string, send func(context.Context) (T, *core.DetailedResponse, error)) (result T, err error) {
	err = d.Call(ctx, call, func(ctx context.Context) (err error) {
		result, err = Reply(send(ctx))
		return err
	})
	if d.IsNotFound(err) {
		return result, errors.New(call + ": " + err.Error())
	}
	return result, err
}

// Once reads what does not change during a run, such as the catalog, a single time for all resources.
func Once[T any](d *lifecycle.Data, key string, read func() (T, error)) (T, error) {
	result, err := cloudOf(d).facts.Get(key, func() (any, error) { return read() })
	typed, _ := result.(T)
	return typed, err
}

// Search looks through what Once has read. It reads again before it believes lifecycle.NotFound, which then becomes a
// plain error: it says nothing of the resource.
func Search[T any](ctx context.Context, d *lifecycle.Data, name string, search func() (T, error)) (result T, err error) {
	err = d.Confirm(ctx, name, func(context.Context) (err error) {
		if result, err = search(); d.IsNotFound(err) {
			cloudOf(d).facts.Clear()
		}
		return err
	})
	if d.IsNotFound(err) {
		return result, errors.New(d.Fault(err).Message)
	}
	return result, err
}
