package aws

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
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

// watchedBody says when its reader has done with it.
type watchedBody struct {
	io.Reader
	onClose func()
}

func (b watchedBody) Close() error {
	b.onClose()
	return nil
}

func (c *call) send(out *http.Request) (*sim.Reply, error) {
	address, err := c.cloud.moto.address()
	if err != nil {
		return nil, err
	}
	out.URL.Scheme, out.URL.Host, out.Host = "http", address, address
	out.Header.Set("X-Moto-Account-Id", c.account)
	out.Header.Set("X-Sandbox-Service", c.Service) // for sitecustomize.py
	if c.Service != "s3" {                         // whose uploads last as long as their clients like
		defer c.cloud.moto.lock(c.account, c.Service)()
	}
	if out.Body != nil { // the transport may go on reading after moto's reply, and the server drains what is left
		returned := make(chan struct{})
		out.Body = watchedBody{out.Body, sync.OnceFunc(func() { close(returned) })}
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
		return nil, notServed(c.Service + " " + c.Call + " with this input: moto failed: " + string(reply.Body))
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
func (c *call) inner(signer, operation, method, uri string, body []byte) (*call, error) {
	request, err := http.NewRequestWithContext(c.HTTP.Context(), method, uri, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", fmt.Sprintf(
		"AWS4-HMAC-SHA256 Credential=%s/20000101/%s/%s/aws4_request, SignedHeaders=host, Signature=0", AccessKey(c.Tenant), c.region, signer))
	in := *c
	in.Request = &sim.Request{HTTP: request, Head: body, Tenant: c.Tenant, Service: signer, Call: operation}
	return &in, nil
}

// prepare builds an inner call in its service's protocol. In a REST service it can only be a read.
func (c *call) prepare(api *service, op *operation, input doc) (*call, error) {
	uri, body, contentType := op.HTTP.RequestURI, encode(input), "application/x-amz-json-"+api.Metadata.JSONVersion
	values, members := url.Values{}, api.shapeOf(op.Input).Members
	switch {
	case api.isREST():
		for name, value := range input {
			if m, text := members[name], fmt.Sprint(value); m.Location == "uri" {
				uri = strings.NewReplacer("{"+m.LocationName+"}", url.PathEscape(text), "{"+m.LocationName+"+}", text).Replace(uri)
			} else {
				values.Set(cmp.Or(m.LocationName, name), text)
			}
		}
		path, marker, _ := strings.Cut(uri, "?")
		uri, contentType = path+"?"+strings.Trim(marker+"&"+values.Encode(), "&"), "application/json"
		if op.HTTP.Method == http.MethodGet {
			body = nil
		}
	case api.Metadata.TargetPrefix == "":
		values = url.Values{"Action": {op.Name}, "Version": {api.Metadata.APIVersion}}
		for name, value := range input {
			values.Set(name, fmt.Sprint(value))
		}
		body, contentType = []byte(values.Encode()), "application/x-www-form-urlencoded"
	}
	in, err := c.inner(api.signer(), op.Name, op.HTTP.Method, uri, body)
	if err != nil {
		return nil, err
	}
	in.api, in.op, in.sent, in.Service, in.Access = api, op, raw.Clone(input), api.name, api.access(op)
	in.HTTP.Header.Set("Content-Type", contentType)
	if api.Metadata.TargetPrefix != "" {
		in.HTTP.Header.Set("X-Amz-Target", api.Metadata.TargetPrefix+"."+op.Name)
	}
	return in, nil
}

// ask makes an inner call straight to moto, in the service of this call. A refusal is a *sim.Error.
func (c *call) ask(operation string, input doc) (doc, error) {
	return c.askThrough((*call).forward, c.api, operation, input)
}

// askOf asks another service, whose name is also the one that it signs with.
func (c *call) askOf(name, operation string, input doc) (doc, error) {
	services, err := c.cloud.moto.services(name)
	if i := slices.IndexFunc(services, func(s *service) bool { return s.name == name }); i >= 0 {
		return c.askThrough((*call).forward, services[i], operation, input)
	}
	return nil, cmp.Or(err, error(notServed(name)))
}

func (c *call) askThrough(run handler, api *service, operation string, input doc) (doc, error) {
	in, err := c.prepare(api, api.Operations[operation], input)
	if err != nil {
		return nil, err
	}
	return in.result(run(in))
}

// result decodes the call's reply, or turns it into an error.
func (c *call) result(reply *sim.Reply, err error) (doc, error) {
	if err != nil {
		return nil, err
	}
	body, err := decode(reply.Body)
	if wrapped, ok := body[c.Call+"Result"]; ok { // as query services do
		body, _ = wrapped.(doc)
	}
	if err != nil || succeeded(reply) {
		return body, err
	}
	code := cmp.Or(raw.Text(body, "Code"), raw.Text(body, "Error", "Code"), raw.Text(body, "__type"), reply.Header.Get("X-Amzn-Errortype"))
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
