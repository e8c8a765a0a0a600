package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// title names the resource as well as we can before it has an id.
func (d *Data) title() string {
	name := cmp.Or(d.ID(), d.Old("id").String(), d.Format(d.resource.ID).String())
	for _, form := range d.resource.ImportIDs {
		for _, part := range form.Names() {
			if s := d.schema[part]; name == "" && s != nil && s.Required {
				name = d.String(part)
			}
		}
	}
	if name = cmp.Or(name, d.String("name")); name == "" {
		return d.resource.Type
	}
	return fmt.Sprintf("%s %q", d.resource.Type, name)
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
		return d.redact(err.Error())
	}
	reason := failed.cause.Error()
	var facts strings.Builder
	fact := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&facts, "\n  %-12s %s", name+":", value)
		}
	}
	fact("Call", failed.call)
	if f, isFault := errors.AsType[*Fault](failed.cause); isFault {
		reason = f.reason()
		fact("Code", codes(f))
		fact("Request id", f.RequestID)
		if first := failed.first; first != nil && first.Error() != f.Error() {
			fact("First error", d.redact(first.Error()))
		}
	}
	fact("Attempts", fmt.Sprint(failed.attempts))
	fact("Time spent", rounded(time.Since(d.began)))
	return strings.TrimSpace(d.redact(reason) + "\n" + facts.String() + "\n\n" + d.redact(failed.verdict))
}

func codes(f *Fault) string {
	var notes []string
	for _, alias := range f.Aliases {
		if alias != f.Code {
			notes = append(notes, alias)
		}
	}
	if f.Status != 0 && f.Kind == FailedCall {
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

// brief quotes a fault in a few words. It redacts first, since a secret cut in two would no longer be recognised.
func (d *Data) brief(f *Fault) string {
	if f.Code == CodeNoReply {
		return "a lost connection"
	}
	return fmt.Sprintf("%.160q", d.redact(f.Error()))
}

func rounded(duration time.Duration) string {
	if duration < time.Second {
		return duration.Round(time.Millisecond).String()
	}
	return duration.Round(100 * time.Millisecond).String()
}
