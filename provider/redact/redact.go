// Package redact keeps secrets out of logs and diagnostics.
package redact

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
)

const (
	// Mask stands in a message where a secret did.
	Mask = "(hidden)"
	// Hiding shorter text would garble messages, and show where the secret stands by doing so.
	shortestSecret = 4
	// shortestPart is how much of a longer secret gives it away: one of its lines, or its start if the rest was cut off.
	shortestPart = 16
)

// span is a range of bytes in a text.
type span struct{ start, end int }

// Secrets hides them however their characters are escaped and their white space is squeezed.
// It must run before the text is shortened.
func Secrets(text string, secrets []string) string {
	var forms []string
	for _, secret := range secrets {
		forms = append(forms, echoes(secret)...)
	}
	var found []span
	for _, reading := range readingsOf(text) {
		for _, form := range forms {
			found = append(found, reading.find(form)...)
		}
	}
	slices.SortFunc(found, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var shown strings.Builder
	end := 0
	for _, secret := range found {
		if secret.start >= end {
			shown.WriteString(text[end:secret.start] + Mask)
		}
		end = max(end, secret.end)
	}
	return shown.String() + text[end:]
}

// echoes lists the encodings in which a cloud may repeat a secret, and single lines of a key.
func echoes(secret string) []string {
	if len(secret) < shortestSecret || Squeeze(secret) == "" {
		return nil
	}
	forms := []string{
		Squeeze(secret), url.QueryEscape(secret),
		base64.RawStdEncoding.EncodeToString([]byte(secret)), base64.RawURLEncoding.EncodeToString([]byte(secret)),
	}
	for line := range strings.Lines(secret) {
		if line = Squeeze(line); len(line) >= shortestPart {
			forms = append(forms, line)
		}
	}
	return forms
}

// Squeeze makes one space of each run of white space.
func Squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// find returns the places in the original text that hold a secret, or the start of it.
func (r reading) find(secret string) (found []span) {
	start := secret[:min(len(secret), shortestPart)]
	for from := 0; ; {
		at := strings.Index(r.text[from:], start)
		if at < 0 {
			return found
		}
		at += from
		end := at + len(start)
		for end-at < len(secret) && end < len(r.text) && r.text[end] == secret[end-at] {
			end++
		}
		found, from = append(found, span{r.origins[at].start, r.origins[end-1].end}), at+1
	}
}
