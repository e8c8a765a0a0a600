package aws

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// forward passes the call to moto as it came.
func (c *call) forward() (*sim.Reply, error) { return c.send(c.outgoing()) }

// forwardWith passes the call to moto with another body.
func (c *call) forwardWith(body []byte) (*sim.Reply, error) {
	out := c.outgoing()
	setBody(out, body)
	return c.send(out)
}

func (c *call) outgoing() *http.Request {
	out := c.HTTP.Clone(c.HTTP.Context())
	out.RequestURI = ""
	out.Header.Del("Expect")
	if out.ContentLength == 0 {
		out.Body = nil
	}
	return out
}

func setBody(r *http.Request, body []byte) {
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	if len(body) == 0 {
		r.Body = nil // or it would be sent chunked
	}
}

// lentBody says when its reader has done with it.
type lentBody struct {
	io.Reader
	giveBack func()
}

func (b lentBody) Close() error {
	b.giveBack()
	return nil
}

func (c *call) send(out *http.Request) (*sim.Reply, error) {
	address, err := c.cloud.moto.address()
	if err != nil {
		// Not a 500, which clients would retry.
		return nil, sim.Errorf(http.StatusFailedDependency, "SandboxUnavailable", "%v", err)
	}
	out.URL.Scheme, out.URL.Host, out.Host = "http", address, address
	out.Header.Set("X-Moto-Account-Id", c.account)
	if c.Service != "s3" { // whose uploads last as long as their clients like
		defer c.cloud.moto.takeTurn(c.account, c.Service)()
	}
	if out.Body != nil { // the transport may go on reading after moto's reply, and the server drains what is left
		returned := make(chan struct{})
		out.Body = lentBody{out.Body, sync.OnceFunc(func() { close(returned) })}
		defer func() { <-returned }()
	}
	response, err := c.cloud.moto.transport.RoundTrip(out)
	if err != nil {
		return nil, fmt.Errorf("calling moto: %w", err)
	}
	reply := &sim.Reply{Status: response.StatusCode, Header: response.Header}
	for _, name := range []string{"Connection", "Server", "Date", "Status", "X-Amz-Crc32"} {
		reply.Header.Del(name)
	}
	if c.Call == "GetObject" && succeeded(reply) {
		reply.Stream = response.Body
		return reply, nil
	}
	if out.Method != http.MethodHead {
		reply.Header.Del("Content-Length")
	}
	reply.Body, err = io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return nil, fmt.Errorf("reading moto's reply: %w", err)
	}
	switch {
	case reply.Status == http.StatusInternalServerError:
		// A Python exception: an operation or an input that moto does not handle.
		return nil, notServed(c.Service + " " + c.Call + " with this input: moto failed")
	case c.HideNewest && succeeded(reply):
		reply.Body, err = withoutNewest(reply.Body)
	case c.Service == "sqs":
		reply.Body = bytes.ReplaceAll(reply.Body, []byte("http://"+address), []byte("https://sqs."+c.region+".amazonaws.com"))
	}
	return reply, err
}

func succeeded(reply *sim.Reply) bool { return reply.Status < http.StatusMultipleChoices }

// amend changes a successful JSON reply.
func amend(reply *sim.Reply, change func(doc)) (*sim.Reply, error) {
	if !succeeded(reply) {
		return reply, nil
	}
	body, err := decode(reply.Body)
	if err != nil {
		return nil, err
	}
	change(body)
	reply.Body = encode(body)
	return reply, nil
}

// inner makes a call of the sandbox's own, which is not logged and meets no faults.
func (c *call) inner(service, operation, method, uri string, body []byte) (*call, error) {
	request, err := http.NewRequestWithContext(c.HTTP.Context(), method, uri, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", fmt.Sprintf(
		"AWS4-HMAC-SHA256 Credential=%s/20000101/%s/%s/aws4_request, SignedHeaders=host, Signature=0",
		AccessKey(c.Tenant), c.region, services[service].signer))
	in := *c
	in.Request = &sim.Request{HTTP: request, Head: body, Tenant: c.Tenant, Service: service, Call: operation}
	return &in, nil
}

// prepare builds an inner call to a JSON or query service.
func (c *call) prepare(service, operation string, params doc) (*call, error) {
	api := services[service]
	body, contentType := encode(params), "application/x-amz-json-1.1"
	if api.protocol == query {
		values := url.Values{"Action": {operation}}
		for key, value := range params {
			values.Set(key, fmt.Sprint(value))
		}
		body, contentType = []byte(values.Encode()), "application/x-www-form-urlencoded"
	}
	in, err := c.inner(service, operation, http.MethodPost, "/", body)
	if err != nil {
		return nil, err
	}
	in.HTTP.Header.Set("Content-Type", contentType)
	if api.protocol == awsJSON {
		in.HTTP.Header.Set("X-Amz-Target", api.prefix+"."+operation)
	}
	return in, nil
}

// ask makes an inner call straight to moto. A refusal is a *sim.Error.
func (c *call) ask(service, operation string, params doc) (doc, error) {
	return c.askThrough((*call).forward, service, operation, params)
}

func (c *call) askThrough(run handler, service, operation string, params doc) (doc, error) {
	in, err := c.prepare(service, operation, params)
	if err != nil {
		return nil, err
	}
	body, err := result(run(in))
	if services[service].protocol == query {
		body = raw.Child(body, operation+"Result")
	}
	return body, err
}

func result(reply *sim.Reply, err error) (doc, error) {
	if err != nil {
		return nil, err
	}
	body, err := decode(reply.Body)
	if err != nil || succeeded(reply) {
		return body, err
	}
	code := cmp.Or(raw.Text(body, "Code"), raw.Text(body, "Error", "Code"), raw.Text(body, "__type"))
	return nil, &sim.Error{
		Status:  reply.Status,
		Code:    code[strings.LastIndex(code, "#")+1:],
		Message: cmp.Or(raw.Text(body, "Message"), raw.Text(body, "Error", "Message"), raw.Text(body, "message")),
	}
}

// absent says whether an inner call was refused because its object does not exist.
func absent(err error) bool {
	refusal, ok := errors.AsType[*sim.Error](err)
	return ok && (refusal.Status == http.StatusNotFound || refusal.Status == http.StatusBadRequest)
}
