package traits

import (
	"math/rand/v2"
	"strings"
	"testing"

	"terraform.local/steady/provider/value"
)

func TestPolicyIsSentWithVersionFirstAndNothingLost(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{`"Version" : "2012-10-17"`, `"Id": "a \"Version\" <é>"`, `"Statement": [{"Version": 1, "Action": "s3:*"}]`}
	for range 50 {
		random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		written := "\r\n {" + strings.Join(parts, ",\n") + "}\n"
		sent := Policy.Encode(value.From(written)).String()
		if !strings.HasPrefix(sent, `{"Version":"2012-10-17",`) || !value.SameJSON(written, sent) || !SamePolicy(written, sent) {
			t.Fatalf("%s was sent as %s", written, sent)
		}
	}
}

func TestSamePolicy(t *testing.T) {
	const bare = `{"Statement":[{"Action":"s3:*"}]}`
	for other, want := range map[string]bool{
		`{"Statement":{"Action":["s3:*"]}}`:                        true,
		`{"Version":"2008-10-17","Statement":[{"Action":"s3:*"}]}`: true,
		`{"Version":"2012-10-17","Statement":[{"Action":"s3:*"}]}`: false,
		`{"Statement":[{"Action":"s3:Get*"}]}`:                     false,
		`{"Statement":[null]}`:                                     false,
		`{`:                                                        false,
		``:                                                         false,
	} {
		if SamePolicy(bare, other) != want || SamePolicy(other, bare) != want {
			t.Errorf("SamePolicy with %q should be %t", other, want)
		}
	}
}

func TestValidPolicyNamesTheCause(t *testing.T) {
	for document, cause := range map[string]string{
		"\ufeff{}":                        "byte order mark",
		`[]`:                              "does not start with {",
		`{} {}`:                           "must be a JSON object",
		`{"Statement":[],"Statement":[]}`: `"Statement" twice`,
		`{"Statement":[{},null]}`:         "null",
	} {
		if err := ValidPolicy(document); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("ValidPolicy(%q) = %v, want mention of %s", document, err, cause)
		}
	}
}
