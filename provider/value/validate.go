package value

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Check says what is wrong with a value, without repeating it: it may be a secret. A spec names one with `valid`.
type Check = func(value string) error

// Validate runs checks on an argument. Empty text means unset, so it passes.
func Validate(checks ...Check) schema.SchemaValidateFunc { //nolint:staticcheck // its successor does not name the argument
	return func(raw any, name string) (_ []string, problems []error) {
		for _, check := range checks {
			if value := text(raw); value != "" {
				if err := check(value); err != nil {
					problems = append(problems, fmt.Errorf("%s %w", name, err))
				}
			}
		}
		return nil, problems
	}
}

// ValidateRequired is Validate for text that cannot be unset, and so cannot be empty.
func ValidateRequired(checks ...Check) schema.SchemaValidateFunc { //nolint:staticcheck // as above
	return func(raw any, name string) ([]string, []error) {
		if text(raw) == "" {
			return nil, []error{fmt.Errorf("%s must not be empty", name)}
		}
		return Validate(checks...)(raw, name)
	}
}

func expect(holds bool, format string, args ...any) error {
	return If(!holds, fmt.Errorf(format, args...))
}

// OneOf accepts the listed values.
func OneOf(values ...string) Check {
	return func(value string) error {
		return expect(slices.Contains(values, value), "must be one of %s", strings.Join(values, ", "))
	}
}

// Between accepts numbers in a range.
func Between(low, high int64) Check {
	return func(value string) error {
		number, err := strconv.ParseFloat(value, 64)
		return expect(err == nil && number >= float64(low) && number <= float64(high), "must be a number from %d to %d", low, high)
	}
}

// Length accepts text with that many characters.
func Length(low, high int) Check {
	return func(value string) error {
		length := utf8.RuneCountInString(value)
		return expect(length >= low && length <= high, "must have %d to %d characters, not %d", low, high, length)
	}
}

// Matches accepts text that matches a regular expression.
func Matches(pattern string) Check {
	return func(value string) error {
		return expect(regexp.MustCompile(pattern).MatchString(value), "must match %s", pattern)
	}
}

// ValidInteger accepts a whole number.
func ValidInteger(value string) error {
	_, err := strconv.ParseInt(value, 10, 64)
	return expect(err == nil, "must be a whole number")
}

// ValidJSON accepts a JSON document.
func ValidJSON(value string) error {
	if strings.HasPrefix(value, "\ufeff") {
		return errors.New("starts with a byte order mark, which JSON does not allow: save the file as UTF-8 without one")
	}
	var document json.RawMessage
	err := json.Unmarshal([]byte(value), &document)
	return expect(err == nil, "must be JSON: %v", err)
}

// ValidTime accepts an RFC 3339 timestamp.
func ValidTime(value string) error {
	return expect(parseTime(value) != nil, "must be an RFC 3339 time, such as 2030-01-31T12:00:00Z")
}

// ValidDuration accepts a positive duration.
func ValidDuration(value string) error {
	duration, err := time.ParseDuration(value)
	return expect(err == nil && duration > 0, "must be a positive duration with a unit, such as 90s or 15m")
}

// ValidBase64 accepts standard base64.
func ValidBase64(value string) error {
	_, err := base64.StdEncoding.DecodeString(value)
	return expect(err == nil, "must be base64: %v", err)
}

// ValidCIDR accepts a range of IP addresses.
func ValidCIDR(value string) error {
	_, err := netip.ParsePrefix(value)
	return expect(err == nil, "must be a range of addresses, such as 192.0.2.0/24")
}

// ValidPattern accepts a regular expression.
func ValidPattern(value string) error {
	_, err := regexp.Compile(value)
	return expect(err == nil, "must be a regular expression: %v", err)
}
