package bind

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/spec"
)

var comparison = regexp.MustCompile(`^(!?)([\w.|]+)(?: (==|!=|=~|!~) (.+))?$`)

// testing is where a condition is tested.
type testing struct {
	block  *Field // whose fields its names are; nil for the resource's
	inPlan bool   // a value may be unknown, and then reads as empty
}

// condition prints a function that holds if any of the conditions does, "" if there are none.
func (r *Resource) condition(conditions []spec.Text) string {
	if len(conditions) == 0 {
		return ""
	}
	return "func(d *resource.Data) bool { return " + r.anyOf(conditions, testing{}) + " }"
}

// anyOf prints an expression that holds if any of the conditions does.
func (r *Resource) anyOf(conditions []spec.Text, at testing) string {
	return strings.Join(each(conditions, func(condition spec.Text) string { return r.allOf(condition, at) }), " || ")
}

func (r *Resource) allOf(condition spec.Text, at testing) string {
	source, prefix := onData, ""
	if at.block != nil {
		source, prefix = onBlock, at.block.Path()+"."
	}
	var tests, lacking []string
	for test := range strings.SplitSeq(condition.Value, "&&") {
		parts := comparison.FindStringSubmatch(strings.TrimSpace(test))
		if parts == nil || parts[1] != "" && parts[3] != "" {
			r.Add(condition.Pos, "a condition is name, !name, or a name with ==, !=, =~ or !~ and a value, joined by &&")
			return "false"
		}
		not, name, operator, value := parts[1], parts[2], parts[3], parts[4]
		r.checkName(spec.Text{Pos: condition.Pos, Value: prefix + name})
		switch operator {
		case "":
			tests = append(tests, fmt.Sprintf("%s%s.Is(%q)", not, source.receiver, name))
		case "==", "!=":
			tests = append(tests, fmt.Sprintf("%s.String(%q) %s %q", source.receiver, name, operator, value))
		default:
			pattern := r.pattern(spec.Text{Pos: condition.Pos, Value: value})
			tests = append(tests, fmt.Sprintf("%s%s.Matches(%q, %q)", strings.Trim(operator, "=~"), source.receiver, name, pattern))
		}
		if strings.HasPrefix(not+operator, "!") && !strings.Contains(name, "|") && !slices.Contains(lacking, name) {
			lacking = append(lacking, name)
		}
	}
	if at.inPlan && len(lacking) > 0 {
		tests = slices.Insert(tests, 0, "d.Known("+golang.Args(lacking...)+")")
	}
	return strings.Join(tests, " && ")
}
