package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
)

// hidden stands for what is new with each object. It must still be set on both sides or on neither.
const hidden = "*"

// generated matches the parts of values whose form shows that they are new with each object.
var generated = regexp.MustCompile(strings.Join([]string{
	`20[2-8]\d-\d\d-\d\d[T ][\d:.]+(Z|[+-][\d:]+)?`, // times
	`\w{3}, \d\d \w{3} 20\d\d [\d:]+ GMT`,           // times in HTTP
	`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`,     // UUIDs
	`\b\d{16}\b`,             // generations, in ids and links
	`\b10{8}\d{3}\b`,         // project numbers
	`terraform-[0-9a-f]{26}`, // names that a provider makes up
}, "|"))

// The clouds name their fields by convention, so the name and the form of the value tell what the cloud chose.
var (
	idField, opaqueID  = regexp.MustCompile(`(^|_)(id|uu?id)$|I[dD]$`), regexp.MustCompile(`^[\w-]{6,}$`)
	urlField, idInHost = regexp.MustCompile(`(?i)(ur[li]s?|endpoint)$`), regexp.MustCompile(`^https://(?:[a-z0-9-]*-)?([a-z0-9]{10,})[.-]`)
	timeField, epoch   = regexp.MustCompile(`(?i)date|time|modified|created|updated|_at$`), regexp.MustCompile(`^\d{10}(\d{3}|\.\d+)?$`)
	// words matches an id that somebody named, such as a statement's.
	words = regexp.MustCompile(`^([A-Z]+[a-z]{2,}){2,}$`)
	// S3's etag is no such field: it is a digest of the content.
	googleRevision = regexp.MustCompile(`(?i)^(etag|generation|observed_?generation)$`)
)

// fieldRules are what a cloud's excuses add to the conventions.
type fieldRules struct {
	cloud                string
	chosen, zeroIsAbsent map[string]string
}

// fieldRulesOf takes those of all the cloud's subjects, so that a type compares alike alone and among others.
func fieldRulesOf(cloud string, all []*subject) fieldRules {
	rules := fieldRules{cloud, map[string]string{}, map[string]string{}}
	for _, s := range all {
		maps.Copy(rules.chosen, s.excuses.Chosen)
		maps.Copy(rules.zeroIsAbsent, s.excuses.ZeroIsAbsent)
	}
	return rules
}

// chosenID returns the id that the cloud made up for a field, or "".
func (r fieldRules) chosenID(field, value string) string {
	if found := idInHost.FindStringSubmatch(value); found != nil && urlField.MatchString(field) && strings.ContainsAny(found[1], "0123456789") {
		return found[1]
	}
	if (idField.MatchString(field) || r.chosen[field] != "") && opaqueID.MatchString(value) && !words.MatchString(value) && !anyName.MatchString(value) {
		return value
	}
	return ""
}

func (r fieldRules) hidesWhole(field, value string) bool {
	return r.chosen[field] != "" || timeField.MatchString(field) && epoch.MatchString(value) || r.cloud == "google" && googleRevision.MatchString(field)
}

// mask hides what two runs of one provider would not have in common either.
type mask struct {
	fieldRules
	// ids replaces the account, and the ids that the cloud chose, also inside other values such as ARNs.
	ids *strings.Replacer
}

func newMask(rules fieldRules, account string, ids []string) mask {
	pairs := []string{account, "ACCOUNT"}
	slices.SortFunc(ids, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, id := range ids {
		pairs = append(pairs, id, hidden)
	}
	return mask{rules, strings.NewReplacer(pairs...)}
}

func (m mask) text(text string) string {
	return generated.ReplaceAllString(m.ids.Replace(text), hidden)
}

// document masks a JSON document, and sorts each list in it whose order does not count.
func (m mask) document(field string, value any, ordered orderedLists) any {
	switch value := value.(type) {
	case nil:
		return nil
	case map[string]any:
		masked := map[string]any{}
		for key, item := range value {
			if item = m.document(key, item, ordered); m.text(key) == key {
				masked[key] = item
			} else { // the keys are ids, so the entries are a set
				others, _ := masked[m.text(key)].([]any)
				masked[m.text(key)] = sortedByValue(append(others, item))
			}
		}
		return masked
	case []any:
		var masked []any
		for _, item := range value {
			masked = append(masked, m.document(field, item, ordered))
		}
		if ordered[plainName(field)] {
			return masked
		}
		return sortedByValue(masked)
	}
	text := textOf(value)
	var policy map[string]any
	if strings.HasSuffix(field, "policy") && json.Unmarshal([]byte(text), &policy) == nil {
		return m.document(field, policy, ordered) // the order of keys means nothing
	}
	if text != "" && text != "0" && m.hidesWhole(field, text) {
		return hidden
	}
	return m.text(text)
}

func textOf(value any) string {
	if number, is := value.(float64); is {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

// sortedByValue goes by what is set, since one side may write out an empty or false value that the other leaves out.
func sortedByValue(items []any) []any {
	key := func(item any) string {
		v := valuesOf(item)
		maps.DeleteFunc(v, func(_, text string) bool { return isZero(text) })
		return fmt.Sprint(v)
	}
	slices.SortStableFunc(items, func(a, b any) int { return strings.Compare(key(a), key(b)) })
	return items
}

func isZero(text string) bool { return text == "false" || text == "0" }

// orderedLists holds the names that the official schema gives to lists. A cloud's other arrays are taken for sets.
type orderedLists map[string]bool

// plainName lets "layers" in a schema meet "Layers" in an API, and "rule" meet "Rules".
func plainName(name string) string {
	return strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(name, "_", "")), "s")
}

func orderedListsOf(block *tfjson.SchemaBlock) orderedLists {
	ordered := orderedLists{}
	for name, a := range block.Attributes {
		ordered.addType(name, a.AttributeType)
	}
	for name, nested := range block.NestedBlocks {
		maps.Copy(ordered, orderedListsOf(nested.Block))
		if nested.NestingMode == tfjson.SchemaNestingModeList && nested.MaxItems != 1 {
			ordered[plainName(name)] = true
		}
	}
	return ordered
}

func (o orderedLists) addType(name string, t cty.Type) {
	if t.IsListType() {
		o[plainName(name)] = true
	}
	if t.IsCollectionType() && t.ElementType().IsObjectType() {
		for part, partType := range t.ElementType().AttributeTypes() {
			o.addType(part, partType)
		}
	}
}
