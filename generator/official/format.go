package official

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// Format returns the type's file: sorted, with one line for each attribute, so that a new release reads well as a diff.
func (t *Type) Format() ([]byte, error) {
	content, err := json.Marshal(t)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	format(&out, content, "\n")
	return append(out.Bytes(), '\n'), nil
}

// format prints an object that holds objects over several lines, its plain members first, and all else on one line.
func format(out *bytes.Buffer, value json.RawMessage, newline string) {
	var members map[string]json.RawMessage
	_ = json.Unmarshal(value, &members) // fails for what is no object, which then has no members
	var plain, objects []string
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if members[key][0] == '{' {
			objects = append(objects, key)
		} else {
			plain = append(plain, key)
		}
	}
	if len(objects) == 0 {
		out.Write(value)
		return
	}
	separator := "{"
	for _, key := range append(plain, objects...) {
		fmt.Fprintf(out, "%s%s  %q: ", separator, newline, key)
		format(out, members[key], newline+"  ")
		separator = ","
	}
	out.WriteString(newline + "}")
}
