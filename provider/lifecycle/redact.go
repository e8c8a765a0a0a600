package lifecycle

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
)

const (
	// Redacted stands in a message where a secret did.
	Redacted = "(hidden)"
	// Hiding shorter text would garble messages, and show where the secret stands by doing so.
	shortestSecret = 4
	shortestLine   = 16
)

// redact removes secrets from text on its way to a log or a diagnostic.
func (d *Data) redact(text string) string {
	return hide(text, append(d.Secrets(), d.Cloud().Secrets()...))
}

func hide(text string, secrets []string) string {
	var forms []string
	for _, secret := range secrets {
		if len(secret) >= shortestSecret {
			forms = append(forms, echoes(secret)...)
		}
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, form := range forms {
		text = strings.ReplaceAll(text, form, Redacted)
	}
	return text
}

// echoes lists the forms in which a cloud may repeat a secret, among them single lines of a key.
func echoes(secret string) []string {
	quoted, _ := json.Marshal(secret)
	forms := []string{
		secret, string(quoted[1 : len(quoted)-1]), url.QueryEscape(secret), url.PathEscape(secret),
		base64.RawStdEncoding.EncodeToString([]byte(secret)), base64.RawURLEncoding.EncodeToString([]byte(secret)),
	}
	for line := range strings.Lines(secret) {
		if line = strings.TrimSpace(line); len(line) >= shortestLine {
			forms = append(forms, line)
		}
	}
	return forms
}
