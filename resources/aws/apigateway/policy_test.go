package apigateway

import (
	"testing"

	"terraform.local/steady/provider/value"
)

func TestPolicyIsReadAsItWasWritten(t *testing.T) {
	const want = `{"Resource":"execute-api:/*","Sid":"a\"b"}`
	for _, returned := range []string{`{\"Sid\":\"a\\\"b\",\"Resource\":\"execute-api:\/*\"}`, want} {
		if got := quotedPolicy.Decode(value.From(returned)).String(); got != want {
			t.Errorf("%s reads as %s", returned, got)
		}
	}
}

func TestOnlyTheShortFormStandsForAnARN(t *testing.T) {
	policy := func(resource string) string {
		return `{"Statement":[{"Effect":"Allow","Principal":"*","Action":"execute-api:Invoke","Resource":"` + resource + `"}]}`
	}
	stored := policy("arn:aws:execute-api:us-east-1:111122223333:a1b2c3d4e5/live/*")
	for resource, want := range map[string]bool{
		"execute-api:/live/*": true,
		"execute-api:/*":      false,
		"arn:aws:execute-api:us-east-1:111122223333:f6g7h8i9j0/live/*": false,
	} {
		if samePolicy(stored, policy(resource)) != want || samePolicy(policy(resource), stored) != want {
			t.Errorf("%s: want %v", resource, want)
		}
	}
}
