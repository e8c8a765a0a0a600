package aws

import (
	"cmp"
	"encoding/base64"
	"errors"
	"net/http"
	"strings"

	"github.com/aws/smithy-go/encoding/cbor"

	"terraform.local/steady/sandbox/sim"
)

// epochTag marks a number as a time, in seconds.
const epochTag = 1

func inCBOR(r *sim.Request) bool { return r.HTTP.Header.Get("Smithy-Protocol") == "rpc-v2-cbor" }

// cborToJSON rewrites a CBOR request in the JSON protocol, which the same services speak and moto has.
func cborToJSON(r *sim.Request) error {
	if !inCBOR(r) {
		return nil
	}
	service, operation, _ := strings.Cut(strings.TrimPrefix(r.HTTP.URL.Path, "/service/"), "/operation/")
	r.HTTP.URL.Path = "/"
	r.HTTP.Header.Set("X-Amz-Target", service+"."+operation)
	r.HTTP.Header.Set("Content-Type", "application/x-amz-json-1.0")
	var input cbor.Value = cbor.Map{}
	if len(r.Head) > 0 {
		var err error
		if input, err = cbor.Decode(r.Head); err != nil {
			return refuse("SerializationException", "%v", err)
		}
	}
	r.Head = encode(fromCBOR(input))
	setBody(r.HTTP, r.Head)
	return nil
}

func fromCBOR(value cbor.Value) any {
	switch value := value.(type) {
	case cbor.Map:
		fields := doc{}
		for name, field := range value {
			fields[name] = fromCBOR(field)
		}
		return fields
	case cbor.List:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = fromCBOR(item)
		}
		return list
	case *cbor.Tag:
		return fromCBOR(value.Value)
	case cbor.NegInt:
		return -int64(value)
	case *cbor.Nil, *cbor.Undefined:
		return nil
	}
	return value
}

// jsonToCBOR is the reply to a request that cborToJSON rewrote.
func (c *call) jsonToCBOR(reply *sim.Reply) (*sim.Reply, error) {
	answer, err := c.result(reply, nil)
	if refusal, ok := errors.AsType[*sim.Error](err); ok { // the model's name for the error is not always its code
		refusal.Code = cmp.Or(c.api.shapeOf(member{Shape: refusal.Code}).Error.Code, refusal.Code)
	}
	if err != nil {
		return nil, err
	}
	return cborReply(reply.Status, c.api.toCBOR(c.op.Output, answer)), nil
}

// toCBOR needs the model, since JSON does not tell times, floats and integers apart.
func (s *service) toCBOR(m member, value any) cbor.Value {
	switch shape := s.shapeOf(m); value := value.(type) {
	case doc:
		fields := cbor.Map{}
		for name, field := range value {
			if field != nil {
				fields[name] = s.toCBOR(cmp.Or(shape.Members[name], shape.Value), field)
			}
		}
		return fields
	case []any:
		list := make(cbor.List, len(value))
		for i, item := range value {
			list[i] = s.toCBOR(shape.Member, item)
		}
		return list
	case string:
		if content, err := base64.StdEncoding.DecodeString(value); err == nil && shape.Type == "blob" {
			return cbor.Slice(content)
		}
		return cbor.String(value)
	case bool:
		return cbor.Bool(value)
	case float64:
		switch {
		case shape.Type == "timestamp":
			return &cbor.Tag{ID: epochTag, Value: cbor.Float64(value)}
		case shape.Type == "float":
			return cbor.Float32(value)
		case shape.Type == "double":
			return cbor.Float64(value)
		case value < 0:
			return cbor.NegInt(-value)
		}
		return cbor.Uint(value)
	}
	return &cbor.Nil{}
}

func (s *service) cborError(status int, code, message, blame string) *sim.Reply {
	modelled := code
	for name, shape := range s.Shapes {
		if shape.Error.Code == code && s.Shapes[modelled] == nil {
			modelled = name
		}
	}
	// The models spell the key either way.
	reply := cborReply(status, cbor.Map{"__type": cbor.String(modelled), "message": cbor.String(message), "Message": cbor.String(message)})
	reply.Header.Set("X-Amzn-Query-Error", code+";"+blame)
	return reply
}

func cborReply(status int, body cbor.Value) *sim.Reply {
	return &sim.Reply{Status: status, Header: http.Header{"Content-Type": {"application/cbor"}, "Smithy-Protocol": {"rpc-v2-cbor"}}, Body: cbor.Encode(body)}
}
