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

// Or returns the first of the value and its fallbacks that is not empty, or else the last.
func (v Value) Or(fallbacks ...Value) Value {
	if v.IsZero() && len(fallbacks) > 0 {
		return fallbacks[0].Or(fallbacks[1:]...)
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

// scalar converts between text, numbers and bools, since APIs and Terraform often disagree on which a value is.
// An absent value and empty text are zero.
func scalar[T Scalar](raw any) (result T) {
	given := text(raw)
	check := func(err error, wanted string) {
		if err != nil {
			Failf("%.40q is not %s", given, wanted)
		}
	}
	switch target := reflect.ValueOf(&result).Elem(); {
	case given == "":
	case target.Kind() == reflect.String:
		target.SetString(given)
	case target.Kind() == reflect.Bool:
		truth, err := strconv.ParseBool(given)
		check(err, "true or false")
		target.SetBool(truth)
	case target.CanInt():
		number, err := strconv.ParseInt(given, 10, target.Type().Bits())
		check(err, "a whole number in the range that the API takes")
		target.SetInt(number)
	case target.CanUint():
		number, err := strconv.ParseUint(given, 10, 64)
		check(err, "a whole number from 0 up")
		target.SetUint(number)
	default:
		number, err := strconv.ParseFloat(given, 64)
		check(err, "a number")
		target.SetFloat(number)
	}
	return result
}
