package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/value"
)

// title names the resource by its id, and by its name where there is no id yet or the id does not show it.
func (d *Data) title() string {
	id := cmp.Or(d.ID(), d.Old("id").String(), d.Format(d.resource.ID).String())
	switch name := d.InRole(RoleName); {
	case id != "" && name != "" && !strings.Contains(strings.ToLower(id), strings.ToLower(path.Base(name))):
		return fmt.Sprintf("%s %q (%s)", d.resource.Type, name, id)
	case id != "" || name != "":
		return fmt.Sprintf("%s %q", d.resource.Type, cmp.Or(id, name))
	}
	if key := d.keyArguments(); key != "" {
		return fmt.Sprintf("%s %q", d.resource.Type, key)
	}
	return d.resource.Type
}

// keyArguments tells apart objects that have neither a name nor an id yet: by the arguments that their import id will
// hold, or else by those that name what they belong to.
func (d *Data) keyArguments() string {
	var inID, named []string
	for _, name := range slices.Sorted(maps.Keys(d.schema)) {
		s := d.schema[name]
		if s.Type != schema.TypeString || !value.IsArgument(s) || value.IsSecret(s) || d.String(name) == "" {
			continue
		}
		holds := func(form value.Template) bool { return slices.Contains(form.Names(), name) }
		inherited := slices.ContainsFunc(d.resource.Inherited, func(i Inherited) bool { return i.Name == name })
		if !inherited && slices.ContainsFunc(d.resource.ImportIDs, holds) {
			inID = append(inID, d.String(name))
		} else if s.Required && !inherited || strings.HasSuffix(name, "_name") {
			named = append(named, d.String(name))
		}
	}
	return cmp.Or(strings.Join(inID, ", "), strings.Join(named, ", "))
}

func (d *Data) diagnostics(err error) diag.Diagnostics {
	switch {
	case err != nil:
		return diag.Diagnostics{{Severity: diag.Error, Summary: d.redact(fmt.Sprintf("Cannot %s %s", d.phase, d.title())), Detail: d.explain(err)}}
	case len(d.recoveries) > 0:
		detail := strings.Join(slices.Compact(d.recoveries), "\n")
		return diag.Diagnostics{{Severity: diag.Warning, Summary: d.redact("Recovered " + d.title()), Detail: d.redact(detail)}}
	}
	return nil
}

func (d *Data) explain(err error) string {
	failed, ok := errors.AsType[*failure](err)
	if !ok {
		return d.quote(d.Fault(err), err.Error())
	}
	reason := d.redact(failed.cause.Error())
	var facts strings.Builder
	fact := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&facts, "\n  %-12s %s", name+":", value)
		}
	}
	fact("Call", failed.call)
	if f, isFault := errors.AsType[*fault.Fault](failed.cause); isFault {
		reason = d.quote(f, f.Reason())
		fact("Code", d.redact(codes(f)))
		fact("Request id", f.RequestID)
		if first := failed.first; first != nil && first.Error() != f.Error() {
			fact("First error", d.quote(first, first.Error()))
		}
	}
	fact("Attempts", fmt.Sprint(failed.attempts))
	fact("Time spent", rounded(time.Since(d.began)))
	return strings.TrimSpace(reason + "\n" + facts.String() + "\n\n" + d.redact(failed.verdict))
}

// quote makes the text of a fault, which may be nil, fit to show. It redacts first, since a secret cut in two may no
// longer be recognised.
func (d *Data) quote(f *fault.Fault, text string) string {
	if text = d.redact(text); f != nil && f.QuotesBody {
		return fmt.Sprintf("%.400s", squeeze(text))
	}
	return text
}

func codes(f *fault.Fault) string {
	var notes []string
	for _, alias := range f.Aliases {
		if alias != f.Code {
			notes = append(notes, alias)
		}
	}
	if f.Status != 0 && f.Kind == fault.FailedCall {
		notes = append(notes, fmt.Sprint("HTTP ", f.Status))
	}
	if f.Code == "" || len(notes) == 0 {
		return f.Code + strings.Join(notes, ", ")
	}
	return fmt.Sprintf("%s (%s)", f.Code, strings.Join(notes, ", "))
}

func (d *Data) whyStopped(ctx context.Context) string {
	if errors.Is(ctx.Err(), context.Canceled) {
		return "Terraform was interrupted."
	}
	return fmt.Sprintf("The %s timeout of %s ran out.", d.phase, d.timeout)
}

// recovered adds a sentence to the warning that ends the apply.
func (d *Data) recovered(format string, args ...any) {
	d.noting.Lock()
	defer d.noting.Unlock()
	d.recoveries = append(d.recoveries, fmt.Sprintf(format, args...))
}

// brief quotes a fault in a few words.
func (d *Data) brief(f *fault.Fault) string {
	switch {
	case slices.Contains(f.Aliases, fault.CodeUnreadable):
		return "an unreadable reply"
	case f.Code == fault.CodeNoReply:
		return "a lost connection"
	}
	return fmt.Sprintf("%.160q", d.quote(f, f.Error()))
}

func rounded(duration time.Duration) string {
	if duration < time.Second {
		return duration.Round(time.Millisecond).String()
	}
	return duration.Round(100 * time.Millisecond).String()
}
