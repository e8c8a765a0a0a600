package bind

import (
	"fmt"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/spec"
)

// plan prints the hooks of a plan: its clauses as one function, then the hand-written ones that end the list.
func (r *Resource) plan() string {
	clauses, hooks := r.Spec.Plan, []string(nil)
	for len(clauses) > 0 {
		last := clauses[len(clauses)-1]
		if !last.Hook.Given() || len(last.When) > 0 || effects(last) > 1 {
			hooks = slices.Insert(hooks, 0, r.clauses(clauses, plans, r.prefix+"Plan"))
			break
		}
		clauses, hooks = clauses[:len(clauses)-1], slices.Insert(hooks, 0, r.hook(last.Hook, hookSignature(nil, "error")))
	}
	return golang.List("[]resource.Hook", hooks)
}

// then prints the function with a step's clauses, and returns its name; "" if there are none.
func (s *step) then() string {
	if len(s.spec.Then) == 0 {
		return ""
	}
	if s.spec.Call.Given() {
		return s.clauses(s.spec.Then, s.role, s.goNames("After"+goWord(s.method()))...)
	}
	job := "CheckValues"
	if i := slices.IndexFunc(s.spec.Then, func(c *spec.Clause) bool { return len(c.Set) > 0 }); i >= 0 {
		job = "Set" + goWord(s.spec.Then[i].Set[0].Key.Value)
	}
	return s.clauses(s.spec.Then, s.role, s.goNames(job)...)
}

// clauses prints a function that runs them in order, and returns which of the names it has.
func (r *Resource) clauses(clauses []*spec.Clause, in role, names ...string) string {
	function := r.code.Add(&golang.Function{Params: hookParams, Results: "error", Return: "nil"})
	for _, clause := range clauses {
		if code := r.effect(clause, in); len(clause.When) > 0 {
			function.Do("if %s {\n%s\n}", r.anyOf(clause.When, testing{inPlan: in == plans}), code)
		} else {
			r.need(clause.Pos, !clause.Fail.Given() && !clause.Missing.Given(), "when")
			function.Do("%s", code)
		}
	}
	if !golang.Mentions(function.Lines(), "ctx") {
		function.Params = strings.Replace(function.Params, "ctx", "_", 1)
	}
	return r.code.Settle(function, "clauses", names...)
}

func effects(c *spec.Clause) int {
	given := []bool{c.Fail.Given(), c.Missing.Given(), c.Replace.Given(), c.Hook.Given(), len(c.Set) > 0}
	return len(slices.DeleteFunc(given, func(is bool) bool { return !is }))
}

func (r *Resource) effect(c *spec.Clause, in role) string {
	switch {
	case effects(c) != 1:
		r.Add(c.Pos, "a clause has exactly one of fail, missing, set, replace and hook")
	case c.Missing.Given() && in != reads:
		r.Add(c.Missing.Pos, "missing is for the clauses of a read step")
	case c.Replace.Given() && (in != plans || r.IsDataSource()):
		r.Add(c.Replace.Pos, "replace is for the clauses of a resource's plan")
	case c.Fail.Given():
		return "return " + r.code.Import("fmt", "fmt") + ".Errorf(" + r.message(c.Fail) + ")"
	case c.Missing.Given():
		return "return fault.NotFound(" + r.message(c.Missing) + ")"
	case c.Replace.Given():
		if f := find(r.Fields, c.Replace.Value); f == nil || f.Output {
			r.Unknown("argument", c.Replace, names(r.Fields))
		}
		return fmt.Sprintf("d.PlanReplace(%q)", strings.ReplaceAll(c.Replace.Value, ".", ".0."))
	case c.Hook.Given():
		return fmt.Sprintf("if err := %s(ctx, d); err != nil {\nreturn err\n}", r.hook(c.Hook, hookSignature(nil, "error")))
	}
	return strings.Join(each(c.Set, func(entry spec.Entry[spec.Text]) string {
		for _, f := range r.attributes([]spec.Text{entry.Key}) {
			if in == plans && !f.Computed() {
				r.Add(entry.Key.Pos, "a plan cannot set %s, which is not computed", f.Name)
			}
		}
		return fmt.Sprintf("d.Set(%q, %s)", entry.Key.Value, valueOf(r.template(entry.Value)))
	}), "\n")
}

// message prints a template as a format and its arguments. Unlike an id, it survives an empty placeholder.
func (r *Resource) message(text spec.Text) string {
	r.need(text.Pos, text.Value != "", "the message")
	template := r.template(text)
	format, values := strings.ReplaceAll(string(template), "%", "%%"), ""
	for _, name := range template.Names() {
		format = strings.NewReplacer("{"+name+"}", "%s", "{"+name+"...}", "%s").Replace(format)
		values += fmt.Sprintf(", d.String(%q)", name)
	}
	return fmt.Sprintf("%q%s", format, values)
}
