package wire

import (
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// encodedNull is a null of any type, in MessagePack.
var encodedNull = []byte{0xc0}

// IsNull reports a Terraform value that is null or absent.
func (m Message) IsNull(name string) bool {
	encoded := m.Child(name).Bytes("msgpack")
	return len(encoded) == 0 || slices.Equal(encoded, encodedNull)
}

// Value decodes a Terraform value.
func (m Message) Value(name string, of cty.Type) (cty.Value, error) {
	if m.IsNull(name) {
		return cty.NullVal(of), nil
	}
	return msgpack.Unmarshal(m.Child(name).Bytes("msgpack"), of)
}

// SetValue encodes a Terraform value.
func (m Message) SetValue(name string, v cty.Value, of cty.Type) error {
	encoded, err := msgpack.Marshal(v, of)
	m.setEncoded(name, encoded)
	return err
}

// SetNull makes a Terraform value null.
func (m Message) SetNull(name string) { m.setEncoded(name, encodedNull) }

func (m Message) setEncoded(name string, encoded []byte) {
	holder := empty(m.field(name).Message())
	holder.SetBytes("msgpack", encoded)
	m.set(name, protoreflect.ValueOfMessage(holder.ProtoReflect()))
}
