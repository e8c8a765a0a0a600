package aws

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"sync/atomic"
	"testing"
)

func TestOwnConfigFileIsRead(t *testing.T) {
	s := isolate(t)
	file := s.write(t, "team config", "[profile team]\nregion = ca-west-1\naws_access_key_id = team\naws_secret_access_key = secret\n")
	must(t, call(t, s.connect(t, values{"region": nil, "profile": "team", "shared_config_files": []string{file}})))
	equal(t, s.story(), "ListQueues by team")
	equal(t, s.last().region, "ca-west-1")
}

func TestMetadataServiceIsAskedUnlessSkipped(t *testing.T) {
	s := isolate(t)
	var asked atomic.Int64
	instance := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		w.Header().Set("X-Aws-Ec2-Metadata-Token-Ttl-Seconds", "60")
		if path.Base(r.URL.Path) == "role" {
			_, _ = fmt.Fprint(w, `{"Code": "Success", "AccessKeyId": "instance", "SecretAccessKey": "s", "Token": "t", "Expiration": "2999-01-01T00:00:00Z"}`)
		} else {
			_, _ = fmt.Fprint(w, "role")
		}
	}))
	defer instance.Close()
	t.Setenv("AWS_EC2_METADATA_DISABLED", "false") // the variable and the setting both name a server of this test's
	fails(t, call(t, s.connect(t, values{"ec2_metadata_service_endpoint": instance.URL, "skip_metadata_api_check": "true"})), "No AWS credentials")
	equal(t, asked.Load(), 0)
	must(t, call(t, s.connect(t, values{"ec2_metadata_service_endpoint": instance.URL})))
	equal(t, s.story(), "ListQueues by instance")
}

func TestSkippingValidationLeavesSTSAlone(t *testing.T) {
	s := isolate(t)
	must(t, s.connect(t, withKeys(values{"skip_credentials_validation": true})).SignIn(t.Context(), nil, ""))
	equal(t, s.story(), "")
	must(t, s.connect(t, withKeys(values{})).SignIn(t.Context(), nil, ""))
	equal(t, s.story(), "GetCallerIdentity by block")
}
