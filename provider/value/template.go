package value

import (
	"fmt"
	"regexp"
	"strings"
)

// Template is text with placeholders, such as "projects/{project}/topics/{name}". It formats and parses ids.
//
// {name} stands for one path segment, {name...} for any text, and {_} for a segment to skip when parsing.
// A part in [brackets] is left out when its placeholders are empty.
type Template string

var (
	placeholder  = regexp.MustCompile(`\{(\w+(?:\.\w+)*(?:\|\w+)?)(\.\.\.)?\}`)
	templatePart = regexp.MustCompile(placeholder.String() + `|\[[^\[\]]*\{[^\[\]]*\]`)
)

// Names returns the placeholders' names, in order.
func (t Template) Names() (names []string) {
	for _, match := range placeholder.FindAllStringSubmatch(string(t), -1) {
		if match[1] != "_" {
			names = append(names, match[1])
		}
	}
	return names
}

// Lone returns the name of the placeholder that is the whole template, or "".
func (t Template) Lone() string {
	if match := placeholder.FindStringSubmatch(string(t)); match != nil && match[0] == string(t) {
		return match[1]
	}
	return ""
}

// Format fills in a template. The result is unset if a placeholder outside brackets is empty.
// Inside a block, names that the block lacks are the resource's.
func (o *Object) Format(t Template) Value {
	complete := true
	result := templatePart.ReplaceAllStringFunc(string(t), func(part string) string {
		if part[0] == '[' {
			return o.Format(Template(part[1 : len(part)-1])).String()
		}
		name, owner := Template(part).Lone(), o
		if o.schema[RootName(name)] == nil {
			owner = o.Root()
		}
		value := owner.String(If(name != "_", name))
		complete = complete && value != ""
		return value
	})
	return If(complete, From(result))
}

// Parse is the reverse of Format: it stores the parts of text, and reports whether it has the template's form.
func (o *Object) Parse(t Template, text string) bool {
	match := regexp.MustCompile(`(?s)^` + t.pattern() + `$`).FindStringSubmatch(text)
	if match == nil {
		return false
	}
	for i, name := range t.Names() {
		name, _, _ = strings.Cut(name, "|")
		o.Fill(name, From(match[i+1]))
	}
	return true
}

// Split stores the parts of a reply's value, and empties them if it has another form.
func (o *Object) Split(t Template, v Value) {
	if !o.Parse(t, v.String()) {
		for _, name := range t.Names() {
			o.Set(name, Value{})
		}
	}
}

func (t Template) pattern() string {
	var pattern strings.Builder
	end, segment := 0, `[^/]+?`
	if strings.Contains(string(t), " ") { // spaces then separate parts too
		segment = `[^/ ]+?`
	}
	for _, at := range templatePart.FindAllStringIndex(string(t), -1) {
		pattern.WriteString(regexp.QuoteMeta(string(t[end:at[0]])))
		switch part := t[at[0]:at[1]]; {
		case part[0] == '[':
			fmt.Fprintf(&pattern, "(?:%s)?", part[1:len(part)-1].pattern())
		case part == "{_}":
			pattern.WriteString(segment)
		case strings.HasSuffix(string(part), "...}"):
			pattern.WriteString(`(.+?)`)
		default:
			pattern.WriteString("(" + segment + ")")
		}
		end = at[1]
	}
	return pattern.String() + regexp.QuoteMeta(string(t[end:]))
}

// Qualify puts a prefix before a short name, and leaves a full path alone.
func (o *Object) Qualify(prefix Template, v Value) Value {
	return v.mapText(func(name string) string {
		if strings.Contains(name, "/") {
			return name
		}
		return o.Format(prefix).String() + name
	})
}
