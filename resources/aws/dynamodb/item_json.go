package dynamodb

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"math/big"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"terraform.local/steady/provider/value"
)

// item is DynamoDB JSON, in which each value is an object whose one key names its type.
type item map[string]attribute

type attribute struct {
	S    *string     `json:",omitzero"`
	N    *string     `json:",omitzero"`
	B    []byte      `json:",omitzero"`
	BOOL *bool       `json:",omitzero"`
	NULL *bool       `json:",omitzero"`
	SS   []string    `json:",omitzero"`
	NS   []string    `json:",omitzero"`
	BS   [][]byte    `json:",omitzero"`
	L    []attribute `json:",omitzero"`
	M    item        `json:",omitzero"`
}

var errNotAnItem = errors.New(`must be DynamoDB JSON, in which each value has one type, as in {"id": {"S": "a"}}`)

func (a *attribute) UnmarshalJSON(text []byte) error {
	type fields attribute // without this method
	var byType map[string]json.RawMessage
	if json.Unmarshal(text, &byType) != nil || len(byType) != 1 || json.Unmarshal(text, (*fields)(a)) != nil || a.toAPI() == nil {
		return errNotAnItem
	}
	return nil
}

func parseItem(document string) (parsed item, _ error) {
	if json.Unmarshal([]byte(document), &parsed) != nil {
		return nil, errNotAnItem
	}
	return parsed, nil
}

func validItem(document string) error {
	_, err := parseItem(document)
	return err
}

// sameItem ignores what DynamoDB does not keep: the order of keys and of sets, and how a number is spelt.
func sameItem(a, b string) bool {
	first, firstErr := parseItem(a)
	second, secondErr := parseItem(b)
	return firstErr == nil && secondErr == nil && first.canonical() == second.canonical()
}

func (i item) canonical() string { return value.FromJSON(attribute{M: i}.normalized()).String() }

func (a attribute) normalized() attribute {
	if a.N != nil {
		a.N = new(normalNumber(*a.N))
	}
	a.SS, a.NS, a.BS = slices.Clone(a.SS), mapSlice(a.NS, normalNumber), slices.Clone(a.BS)
	slices.Sort(a.SS)
	slices.Sort(a.NS)
	slices.SortFunc(a.BS, bytes.Compare)
	a.L, a.M = mapSlice(a.L, attribute.normalized), mapValues(a.M, attribute.normalized)
	return a
}

func normalNumber(text string) string {
	if number, ok := new(big.Rat).SetString(strings.TrimSpace(text)); ok {
		return number.RatString()
	}
	return text
}

// keyText spells a key, which is text, a number or bytes.
func (a attribute) keyText() string {
	return value.Val(a.S) + value.Val(a.N) + base64.StdEncoding.EncodeToString(a.B)
}

func (i item) toAPI() map[string]types.AttributeValue { return mapValues(i, attribute.toAPI) }

func (a attribute) toAPI() types.AttributeValue {
	switch {
	case a.S != nil:
		return &types.AttributeValueMemberS{Value: *a.S}
	case a.N != nil:
		return &types.AttributeValueMemberN{Value: *a.N}
	case a.B != nil:
		return &types.AttributeValueMemberB{Value: a.B}
	case a.BOOL != nil:
		return &types.AttributeValueMemberBOOL{Value: *a.BOOL}
	case a.NULL != nil:
		return &types.AttributeValueMemberNULL{Value: *a.NULL}
	case a.SS != nil:
		return &types.AttributeValueMemberSS{Value: a.SS}
	case a.NS != nil:
		return &types.AttributeValueMemberNS{Value: a.NS}
	case a.BS != nil:
		return &types.AttributeValueMemberBS{Value: a.BS}
	case a.L != nil:
		return &types.AttributeValueMemberL{Value: mapSlice(a.L, attribute.toAPI)}
	case a.M != nil:
		return &types.AttributeValueMemberM{Value: a.M.toAPI()}
	}
	return nil
}

// itemFromAPI and attributeFromAPI never leave a collection nil, which would lose the type of an empty one.
func itemFromAPI(attributes map[string]types.AttributeValue) item {
	if attributes == nil {
		return item{}
	}
	return mapValues(attributes, attributeFromAPI)
}

func attributeFromAPI(v types.AttributeValue) (a attribute) {
	switch v := v.(type) {
	case *types.AttributeValueMemberS:
		a.S = &v.Value
	case *types.AttributeValueMemberN:
		a.N = &v.Value
	case *types.AttributeValueMemberB:
		a.B = append([]byte{}, v.Value...)
	case *types.AttributeValueMemberBOOL:
		a.BOOL = &v.Value
	case *types.AttributeValueMemberNULL:
		a.NULL = &v.Value
	case *types.AttributeValueMemberSS:
		a.SS = v.Value
	case *types.AttributeValueMemberNS:
		a.NS = v.Value
	case *types.AttributeValueMemberBS:
		a.BS = v.Value
	case *types.AttributeValueMemberL:
		a.L = append([]attribute{}, mapSlice(v.Value, attributeFromAPI)...)
	case *types.AttributeValueMemberM:
		a.M = itemFromAPI(v.Value)
	}
	return a
}

// mapSlice and mapValues keep nil and empty apart.
func mapSlice[A, B any](items []A, convert func(A) B) []B {
	converted := make([]B, len(items))
	for i := range items {
		converted[i] = convert(items[i])
	}
	return value.If(items != nil, converted)
}

func mapValues[A, B any](entries map[string]A, convert func(A) B) map[string]B {
	converted := make(map[string]B, len(entries))
	for key, entry := range entries {
		converted[key] = convert(entry)
	}
	return value.If(entries != nil, converted)
}
