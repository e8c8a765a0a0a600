// Package value carries values between Terraform and the cloud SDKs.
//
// An Object holds a resource's or a block's values. Generated code takes a Value from it and turns that into an SDK
// type with To, Ptr, Slice and their kin, and goes the other way with the From function of the same name.
package value

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
)

// Value is one Terraform value. It tells unset, zero and cleared apart, which the clouds do too.
type Value struct {
	raw      any // nil, string, int64, float64, bool, []any or map[string]any
	presence presence
}

type presence int

const (
	unset presence = iota
	given
	cleared // had a value before this change, and has none now
)

// Scalar is any SDK type that holds one Terraform string, number or bool.
type Scalar interface {
	~string | ~bool | ~int | ~int32 | ~int64 | ~uint64 | ~float32 | ~float64
}

// IsSet reports whether the value belongs in a request, if only to clear a setting.
func (v Value) IsSet() bool { return v.presence != unset }

// IsZero reports whether the value is absent, empty, false or 0.
func (v Value) IsZero() bool { return isZero(v.raw) }

// Always makes the value part of a request even when nobody set it.
func (v Value) Always() Value { return Value{v.raw, given} }

// UnlessEmpty keeps an empty value out of a request.
func (v Value) UnlessEmpty() Value { return v.Or(Value{}) }

// Or returns fallback in place of an empty value.
func (v Value) Or(fallback Value) Value {
	if v.IsZero() {
		return fallback
	}
	return v
}

// OrIfAbsent returns fallback in place of a value that a reply left out, and keeps a zero that it held.
func (v Value) OrIfAbsent(fallback Value) Value {
	if v.raw == nil || v.raw == "" {
		return fallback
	}
	return v
}

// String returns the value as text; collections come as JSON.
func (v Value) String() string { return text(v.raw) }

func isZero(raw any) bool {
	switch raw := raw.(type) {
	case nil:
		return true
	case []any:
		return len(raw) == 0
	case map[string]any:
		return len(raw) == 0
	}
	return reflect.ValueOf(raw).IsZero()
}

func text(raw any) string {
	switch raw := raw.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(raw, 'f', -1, 64)
	case []any, map[string]any:
		encoded, _ := json.Marshal(raw) // holds only what JSON can
		return string(encoded)
	}
	return fmt.Sprint(raw)
}

// scalar crosses between text, numbers and bools, since APIs and Terraform often disagree on which a value is.
// The schema validates such arguments, so text that is no number only comes from an absent value.
func scalar[T Scalar](raw any) T {
	var result T
	switch target := reflect.ValueOf(&result).Elem(); {
	case target.Kind() == reflect.String:
		target.SetString(text(raw))
	case target.Kind() == reflect.Bool:
		truth, _ := strconv.ParseBool(text(raw))
		target.SetBool(truth)
	case target.CanInt():
		number, _ := strconv.ParseInt(text(raw), 10, target.Type().Bits()) // too large stays too large
		target.SetInt(number)
	case target.CanUint():
		number, _ := strconv.ParseUint(text(raw), 10, 64)
		target.SetUint(number)
	default:
		number, _ := strconv.ParseFloat(text(raw), 64)
		target.SetFloat(number)
	}
	return result
}

func plain[T Scalar](value T) any {
	switch source := reflect.ValueOf(value); {
	case source.Kind() == reflect.String:
		return source.String()
	case source.Kind() == reflect.Bool:
		return source.Bool()
	case source.CanInt():
		return source.Int()
	case source.CanUint():
		return strconv.FormatUint(source.Uint(), 10)
	default:
		return source.Float()
	}
}

func list(raw any) []any {
	items, _ := raw.([]any)
	return items
}

func entries(raw any) map[string]any {
	items, _ := raw.(map[string]any)
	return items
}
