package iam

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// document is a policy. The order and the form in which its parts are written are those of the official provider,
// since a difference in the text would show as a change wherever the text is used.
type document struct {
	Version    string     `json:",omitempty"`
	ID         string     `json:"Id,omitempty"`
	Statements statements `json:"Statement,omitempty"`
}

type statement struct {
	Sid          string     `json:",omitempty"`
	Effect       string     `json:",omitempty"`
	Action       *terms     `json:",omitempty"`
	NotAction    *terms     `json:",omitempty"`
	Resource     *terms     `json:",omitempty"`
	NotResource  *terms     `json:",omitempty"`
	Principal    principals `json:",omitempty"`
	NotPrincipal principals `json:",omitempty"`
	Condition    conditions `json:",omitempty"`
}

// merge lays the documents over one another, in order.
func merge(documents []document) (merged document) {
	places := map[string]int{}
	for _, next := range documents {
		merged.Version = max(merged.Version, next.Version)
		if next.ID != "" {
			merged.ID = next.ID
		}
		for _, s := range next.Statements {
			if place, taken := places[s.Sid]; taken && s.Sid != "" {
				merged.Statements[place] = s
				continue
			}
			places[s.Sid] = len(merged.Statements)
			merged.Statements = append(merged.Statements, s)
		}
	}
	return merged
}

// checkSids refuses a repeat, by which one statement would silently replace another of the same rank.
func checkSids(documents ...document) error {
	seen := map[string]bool{}
	for _, next := range documents {
		for _, s := range next.Statements {
			if seen[s.Sid] {
				return fmt.Errorf("the Sid %q occurs twice; rename or remove one", s.Sid)
			}
			seen[s.Sid] = s.Sid != ""
		}
	}
	return nil
}

// asList brackets a lone value, which the policy language allows wherever it takes a list.
func asList(encoded []byte) (list []byte, lone bool) {
	if bytes.HasPrefix(encoded, []byte("[")) || string(encoded) == "null" {
		return encoded, false
	}
	return slices.Concat([]byte("["), encoded, []byte("]")), true
}

type statements []statement

func (s *statements) UnmarshalJSON(encoded []byte) error {
	list, _ := asList(encoded)
	return json.Unmarshal(list, (*[]statement)(s))
}

// terms are the values of one key.
type terms struct {
	items []string
	lone  bool // written without brackets
}

func termsOf(items []string) terms { return terms{items, len(items) == 1} }

func (t terms) then(more terms) terms { return terms{items: slices.Concat(t.items, more.items)} }

func descending(items []string) []string {
	sorted := slices.Sorted(slices.Values(items))
	slices.Reverse(sorted)
	return sorted
}

func (t terms) MarshalJSON() ([]byte, error) {
	if t.lone {
		return json.Marshal(t.items[0])
	}
	return json.Marshal(append([]string{}, t.items...))
}

// UnmarshalJSON takes numbers and booleans as their text, which means the same to IAM.
func (t *terms) UnmarshalJSON(encoded []byte) error {
	var values []json.RawMessage
	if encoded, t.lone = asList(encoded); json.Unmarshal(encoded, &values) != nil || values == nil {
		return fmt.Errorf("%s stands where text or a list of text belongs", encoded)
	}
	for _, value := range values {
		item := string(value)
		switch value[0] {
		case '{', '[', 'n':
			return fmt.Errorf("%s stands where text belongs", value)
		case '"':
			if err := json.Unmarshal(value, &item); err != nil {
				return err
			}
		}
		t.items = append(t.items, item)
	}
	return nil
}

// principals are identifiers by their type.
type principals map[string]terms

const anyone = "*"

// MarshalJSON leaves {"AWS": "*"} alone: a trust policy takes that, but not the bare star.
func (p principals) MarshalJSON() ([]byte, error) {
	if len(p) == 1 && slices.Equal(p[anyone].items, []string{anyone}) {
		return json.Marshal(anyone)
	}
	return json.Marshal(map[string]terms(p))
}

func (p *principals) UnmarshalJSON(encoded []byte) error {
	var text string
	if encoded[0] == '"' && json.Unmarshal(encoded, &text) == nil {
		if text != anyone {
			return fmt.Errorf(`the principal %s needs its type, as in {"AWS": %[1]s}`, encoded)
		}
		*p = principals{anyone: termsOf([]string{anyone})}
		return nil
	}
	err := json.Unmarshal(encoded, (*map[string]terms)(p))
	for kind, identifiers := range *p {
		(*p)[kind] = terms{descending(identifiers.items), identifiers.lone}
	}
	return err
}

// conditions are values by operator and key.
type conditions map[string]map[string]terms

func (c conditions) add(operator, key string, values []string) {
	if c[operator] == nil {
		c[operator] = map[string]terms{}
	}
	c[operator][key] = termsOf(append(c[operator][key].items, values...))
}

func (c *conditions) UnmarshalJSON(encoded []byte) error {
	var written map[string]map[string]terms
	err := json.Unmarshal(encoded, &written)
	*c = conditions{}
	for operator, keys := range written {
		for key, values := range keys {
			c.add(operator, key, values.items)
		}
	}
	return err
}
