package aws

import (
	"crypto/sha1"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/sts"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/value"
)

const role = "arn:aws:iam::111111111111:role/"

func TestWhoseCredentialsWin(t *testing.T) {
	for name, test := range map[string]struct {
		block values
		story string
	}{
		"environment":     {values{}, "ListQueues by variable"},
		"keys":            {withKeys(values{"profile": "team"}), "ListQueues by block"},
		"profile":         {values{"profile": "team"}, "ListQueues by team"},
		"profile's role":  {values{"profile": "admin"}, "AssumeRole by team, ListQueues by admin"},
		"own file":        {values{"profile": "team", "shared_credentials_files": []string{"$HOME/mes clés"}}, "ListQueues by other"},
		"empty role":      {values{"assume_role": []values{{"role_arn": ""}}}, "ListQueues by variable"},
		"chain":           {values{"assume_role": []values{{"role_arn": role + "a"}, {"role_arn": role + "b"}}}, "AssumeRole by variable, AssumeRole by a, ListQueues by b"},
		"single sign-on":  {values{"profile": "portal"}, " by , ListQueues by sso"},
		"allowed account": {values{"allowed_account_ids": []string{"111111111111"}}, "GetCallerIdentity by variable, ListQueues by variable"},
		"keys and a web identity": {
			withKeys(values{"assume_role_with_web_identity": []values{{"role_arn": role + "web", "web_identity_token": "jwt-text"}}}),
			"ListQueues by block",
		},
		"web identity": {
			values{"assume_role_with_web_identity": []values{{"role_arn": role + "web", "web_identity_token": "jwt-text"}}, "assume_role": []values{{"role_arn": role + "a"}}},
			"AssumeRoleWithWebIdentity by , AssumeRole by web, ListQueues by a",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := isolate(t)
			t.Setenv("AWS_ACCESS_KEY_ID", "variable")
			t.Setenv("AWS_SECRET_ACCESS_KEY", "secret")
			s.write(t, "credentials", "[team]\naws_access_key_id = team\naws_secret_access_key = secret\n")
			s.write(t, "mes clés", "[team]\r\naws_access_key_id = other\r\naws_secret_access_key = secret\r\n")
			s.write(t, "config", "[profile admin]\nsource_profile = team\nrole_arn = "+role+"admin\n"+
				"[profile portal]\nsso_session = work\nsso_account_id = 111111111111\nsso_role_name = dev\n"+
				"[sso-session work]\nsso_region = eu-west-1\nsso_start_url = https://portal.example/start\n")
			s.write(t, fmt.Sprintf(".aws/sso/cache/%x.json", sha1.Sum([]byte("work"))), `{"accessToken": "signed-in", "expiresAt": "2999-01-01T00:00:00Z"}`)
			must(t, call(t, s.connect(t, test.block)))
			equal(t, s.story(), test.story)
		})
	}
}

func TestRoleSettingsReachSTS(t *testing.T) {
	s := isolate(t)
	c := s.connect(t, withKeys(values{"sts_region": "us-west-2", "assume_role": []values{{
		"role_arn": role + "a", "session_name": "ci", "duration": "2h", "external_id": "outside", "source_identity": "pipeline",
		"policy": "{}", "policy_arns": []string{"arn:aws:iam::aws:policy/P"}, "tags": values{"k": "v"}, "transitive_tag_keys": []string{"k"},
	}}}))
	must(t, call(t, c))
	for name, want := range map[string]string{
		"RoleSessionName": "ci", "DurationSeconds": "7200", "ExternalId": "outside", "SourceIdentity": "pipeline", "Policy": "{}",
		"PolicyArns.member.1.arn": "arn:aws:iam::aws:policy/P", "Tags.member.1.Value": "v", "TransitiveTagKeys.member.1": "k",
	} {
		equal(t, s.seen()[0].form.Get(name), want)
	}
	equal(t, s.seen()[0].region, "us-west-2")
	equal(t, s.last().region, "eu-west-1")
	for _, secret := range []string{"secret-of-block", "secret-of-a", "token-of-a"} {
		equal(t, slices.Contains(c.Secrets(), secret), true)
	}
}

func TestTokenFileAsEditorsSaveIt(t *testing.T) {
	s := isolate(t)
	c := s.connect(t, values{"assume_role_with_web_identity": []values{{"role_arn": role + "web", "web_identity_token_file": s.write(t, "token", "\ufeffjwt-text\r\n")}}})
	must(t, call(t, c))
	equal(t, s.seen()[0].form.Get("WebIdentityToken"), "jwt-text")
	equal(t, slices.Contains(c.Secrets(), "jwt-text"), true)
}

func TestCredentialsFileWithByteOrderMark(t *testing.T) {
	s := isolate(t)
	s.write(t, "credentials", "\ufeff[default]\naws_access_key_id = team\naws_secret_access_key = secret\n")
	fails(t, call(t, s.connect(t, values{})), "byte order mark")
	fails(t, call(t, s.connect(t, values{"profile": "default"})), "byte order mark")
}

func TestBadSettingsNameTheCause(t *testing.T) {
	for saying, block := range map[string]values{
		"No AWS credentials were found":  {},
		"must be set together":           {"access_key": "alone"},
		"nobody":                         {"profile": "nobody"},
		"no AWS region is set":           withKeys(values{"region": nil}),
		"is not an AWS region":           withKeys(values{"region": "us-central1"}),
		"custom_ca_bundle":               withKeys(values{"custom_ca_bundle": "absent.pem"}),
		"is not in allowed_account_ids":  withKeys(values{"allowed_account_ids": []string{"222222222222"}}),
		"is in forbidden_account_ids":    withKeys(values{"forbidden_account_ids": []string{"111111111111"}}),
		"set one of web_identity_token ": {"assume_role_with_web_identity": []values{{"role_arn": role + "web"}}},
	} {
		t.Run(saying, func(t *testing.T) {
			s := isolate(t)
			c := s.connect(t, block)
			err := call(t, c)
			fails(t, err, saying)
			if f := c.Fault(err); f != nil {
				equal(t, f.Code, "CredentialsError") // which no rule retries
			}
			equal(t, slices.ContainsFunc(s.seen(), func(r request) bool { return r.action != "GetCallerIdentity" }), false)
		})
	}
}

func TestRefusedRoleIsNoAnswerToTheCall(t *testing.T) {
	for status, want := range map[int]string{403: "Sample", 404: "CredentialsError", 503: fault.CodeUnreachable} {
		s := isolate(t)
		c := s.connect(t, withKeys(values{"assume_role": []values{{"role_arn": role + "a"}}}))
		s.refuseNext(status, "<ErrorResponse><Error><Code>Sample</Code><Message>no</Message></Error></ErrorResponse>")
		f := c.Fault(call(t, c))
		equal(t, f.Code, want)
		equal(t, f.Status, 0)
		equal(t, s.story(), "AssumeRole by block")
	}
}

func TestExpiredTokenIsFetchedAgain(t *testing.T) {
	s := isolate(t)
	c := s.connect(t, withKeys(values{"assume_role": []values{{"role_arn": role + "a"}}}))
	must(t, call(t, c))
	s.refuseNext(403, `{"__type": "ExpiredToken"}`)
	equal(t, c.Fault(call(t, c)).Code, "ExpiredToken")
	must(t, call(t, c))
	equal(t, s.story(), "AssumeRole by block, ListQueues by a, ListQueues by a, AssumeRole by block, ListQueues by a")
}

func TestOneFailedMetadataCallIsRetried(t *testing.T) {
	s := isolate(t)
	var calls atomic.Int32
	metadata := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method == http.MethodPut:
			w.Header().Set("X-Aws-Ec2-Metadata-Token-Ttl-Seconds", "600")
			_, _ = fmt.Fprint(w, "token")
		case calls.Add(1) == 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		case strings.HasSuffix(r.URL.Path, "/"):
			_, _ = fmt.Fprint(w, "role")
		default:
			_, _ = fmt.Fprint(w, `{"Code": "Success", "AccessKeyId": "instance", "SecretAccessKey": "s", "Token": "t", "Expiration": "2999-01-01T00:00:00Z"}`)
		}
	}))
	defer metadata.Close()
	must(t, call(t, s.connect(t, values{"skip_metadata_api_check": "false", "ec2_metadata_service_endpoint": metadata.URL})))
	equal(t, s.story(), "ListQueues by instance")
	equal(t, calls.Load(), 3)
}

func TestOlderEndpointVariables(t *testing.T) {
	s := isolate(t)
	reached := func() string {
		client, err := clientIn(t.Context(), s.connect(t, withKeys(values{"endpoints": nil})), "", "sts", sts.NewFromConfig)
		must(t, err)
		return value.Val(client.Options().BaseEndpoint)
	}
	for _, stronger := range []string{"AWS_ENDPOINT_URL", "AWS_STS_ENDPOINT", "TF_AWS_STS_ENDPOINT", "AWS_ENDPOINT_URL_STS"} {
		t.Setenv(stronger, s.URL+"/"+stronger)
		equal(t, reached(), s.URL+"/"+stronger)
	}
	client, err := clientIn(t.Context(), s.connect(t, withKeys(values{})), "", "sts", sts.NewFromConfig)
	must(t, err)
	equal(t, value.Val(client.Options().BaseEndpoint), s.URL)
}

func TestDefaultRegion(t *testing.T) {
	s := isolate(t)
	s.write(t, "config", "[default]\nregion = ca-west-1\n")
	check := func(c *cloud, want string) {
		t.Helper()
		region, err := c.defaultRegion()
		must(t, err)
		equal(t, region, want)
	}
	check(s.connect(t, values{"region": nil}), "ca-west-1")
	t.Setenv("AWS_REGION", "sa-east-1")
	check(s.connect(t, values{"region": nil}), "sa-east-1")
	check(s.connect(t, values{}), "eu-west-1")
	check(s.connect(t, values{}, "region"), "")
	equal(t, len(s.seen()), 0)
}
