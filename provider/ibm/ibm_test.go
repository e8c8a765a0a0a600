package ibm

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/IBM/platform-services-go-sdk/resourcecontrollerv2"
	"github.com/hashicorp/go-cty/cty"
	"golang.org/x/text/encoding/unicode"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/ibm/certificatemanager"
	"terraform.local/steady/provider/setting"
	"terraform.local/steady/provider/value"
)

// isolate drops the machine's own IBM settings.
func isolate(t *testing.T) {
	t.Helper()
	for _, pair := range os.Environ() {
		name, _, _ := strings.Cut(pair, "=")
		if prefix, _, _ := strings.Cut(name, "_"); slices.Contains([]string{"IC", "IBMCLOUD", "BM", "BLUEMIX"}, prefix) {
			t.Setenv(name, "")
		}
	}
}

type block = map[string]string

const unknown = "(known after apply)"

func connect(arguments block) *cloud {
	attributes := setting.IBM()
	attributes["region"] = attributes["visibility"]
	values := map[string]cty.Value{}
	for name, value := range arguments {
		if values[name] = cty.StringVal(value); value == unknown {
			values[name] = cty.UnknownVal(cty.String)
		}
	}
	return Connect(value.NewSettings(attributes, cty.ObjectVal(values)), "test").(*cloud)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func jwt(account, iamID string, serial int) string {
	payload := fmt.Sprintf(`{"iam_id":%q,"account":{"bss":%q}}`, iamID, account)
	return fmt.Sprintf("header.%s.%d", base64.RawURLEncoding.EncodeToString([]byte(payload)), serial)
}

// stub is IAM and the resource controller. Each token's account spells out the grant that it came from.
type stub struct {
	mutex   sync.Mutex
	tokens  int
	iam     http.HandlerFunc
	service http.HandlerFunc
}

func serve(t *testing.T) *stub {
	t.Helper()
	isolate(t)
	s := &stub{}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	t.Setenv("IBMCLOUD_IAM_API_ENDPOINT", server.URL)
	t.Setenv("IBMCLOUD_RESOURCE_CONTROLLER_API_ENDPOINT", server.URL)
	return s
}

func (s *stub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch {
	case r.URL.Path != "/identity/token":
		s.service(w, r)
	case s.iam != nil:
		s.iam(w, r)
	default:
		s.tokens++
		account := claimsOf(r.FormValue("access_token")).Account.ID
		for _, name := range []string{"apikey", "refresh_token", "profile_id", "profile_name", "account"} {
			account += value.If(r.FormValue(name) != "", "/"+r.FormValue(name))
		}
		answer(http.StatusOK, fmt.Sprintf(`{"access_token":%q,"expires_in":3600}`, jwt(account, "user", s.tokens)))(w, r)
	}
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func rename(ctx context.Context, c *cloud) error {
	client, err := clientAt(c, "resourcecontrollerv2", place{}, resourcecontrollerv2.NewResourceControllerV2)
	if err == nil {
		_, err = Reply(client.UpdateResourceInstanceWithContext(ctx, &resourcecontrollerv2.UpdateResourceInstanceOptions{ID: new("id"), Name: new("renamed")}))
	}
	return err
}

func TestSignIn(t *testing.T) {
	serve(t)
	t.Setenv("IBMCLOUD_API_KEY", "ambient")
	for account, arguments := range map[string]block{
		"/ambient":        {},
		"/key":            {"ibmcloud_api_key": "key", "iam_refresh_token": "refresh"},
		"/saved":          {"ibmcloud_api_key": "\ufeffsaved\r\n"},
		"/refresh":        {"iam_refresh_token": "refresh", "iam_token": jwt("bare", "user", 0)},
		"bare":            {"iam_token": "Bearer " + jwt("bare", "user", 0)},
		"/key/Profile-1":  {"ibmcloud_api_key": "key", "iam_profile_id": "Profile-1"},
		"/key/ops/other":  {"ibmcloud_api_key": "key", "iam_profile_name": "ops", "ibmcloud_account_id": "other"},
		"already assumed": {"iam_token": jwt("already assumed", "iam-Profile-1", 0), "iam_profile_id": "Profile-1"},
		"":                {"ibmcloud_api_key": unknown},
	} {
		if got, err := connect(arguments).Variable(t.Context(), nil, "account_id"); err != nil || got != account {
			t.Errorf("%q: account %q, %v; want %q", arguments, got, err, account)
		}
	}
}

func TestUnusableCredentialsAreFinal(t *testing.T) {
	s := serve(t)
	s.iam = answer(http.StatusNotFound, `{"errorCode":"BXNIM0415E","errorMessage":"no such key"}`)
	for want, arguments := range map[string]block{
		"No IBM Cloud credentials":  {},
		"not known until apply":     {"ibmcloud_api_key": unknown},
		"not both":                  {"ibmcloud_api_key": "key", "iam_profile_id": "a", "iam_profile_name": "b"},
		"needs ibmcloud_account_id": {"ibmcloud_api_key": "key", "iam_profile_name": "b"},
		"line break":                {"iam_token": "one\ntwo"},
		"refused the API key with HTTP 404: no such key": {"ibmcloud_api_key": "key"},
	} {
		f, _ := errors.AsType[*fault.Fault](rename(t.Context(), connect(arguments)))
		if f == nil || !strings.Contains(f.Message, want) || f.Status != 0 || f.Code == fault.CodeUnreachable {
			t.Errorf("%q: got %#v, want a fault with no status that says %q", arguments, f, want)
		}
	}
}

func TestIAMOutageMeansNothingWasSent(t *testing.T) {
	serve(t).iam = answer(http.StatusServiceUnavailable, `{"errorMessage":"busy"}`)
	f, _ := errors.AsType[*fault.Fault](rename(t.Context(), connect(block{"ibmcloud_api_key": "key"})))
	if f == nil || f.Code != fault.CodeUnreachable || !strings.Contains(f.Message, "busy") {
		t.Errorf("got %#v", f)
	}
}

func TestRefusedTokenIsReplacedOnceForAll(t *testing.T) {
	s := serve(t)
	s.service = func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); strings.HasSuffix(r.Header.Get("Authorization"), ".1") || !strings.Contains(string(body), "renamed") {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}
	c := connect(block{"ibmcloud_api_key": "key"})
	var calls sync.WaitGroup
	for range 8 {
		calls.Go(func() {
			if err := rename(t.Context(), c); err != nil {
				t.Error(err)
			}
		})
	}
	calls.Wait()
	if s.tokens != 2 {
		t.Errorf("%d tokens, want 2", s.tokens)
	}
	for _, secret := range []string{"key", jwt("/key", "user", 1), jwt("/key", "user", 2)} {
		if !slices.Contains(c.Secrets(), secret) {
			t.Errorf("%q is not among the secrets", secret)
		}
	}
}

func TestEachRefreshTokenIsUsedOnce(t *testing.T) {
	s := serve(t)
	valid := "refresh"
	s.iam = func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("refresh_token") != valid {
			answer(http.StatusBadRequest, `{"errorMessage":"this refresh token was replaced"}`)(w, r)
			return
		}
		s.tokens, valid = s.tokens+1, valid+"+"
		answer(http.StatusOK, fmt.Sprintf(`{"access_token":%q,"refresh_token":%q,"expires_in":3600}`, jwt("a", "user", s.tokens), valid))(w, r)
	}
	s.service = func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.Header.Get("Authorization"), ".1") {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}
	c := connect(block{"iam_refresh_token": "refresh"})
	must(t, rename(t.Context(), c))
	if s.tokens != 2 || !slices.Contains(c.Secrets(), valid) {
		t.Errorf("%d tokens, and the secrets %q", s.tokens, c.Secrets())
	}
}

func TestFault(t *testing.T) {
	s := serve(t)
	c := connect(block{"ibmcloud_api_key": "key"})
	for body, want := range map[string]string{
		`{"errors":[{"code":"a","message":"m","details":{"x":{}}}],"trace":"r"}`: "a m r",
		`{"error_code":"a","message":"m","transaction_id":"r"}`:                  "a m r",
		`{"errorCode":"a","errorMessage":"m","context":{"requestId":"r"}}`:       "a m r",
		`{"code":409,"message":"m","trace":"r"}`:                                 " m r",
		`{"errors":[]}`:                                                          "  ",
		`a proxy's page`:                                                         " a proxy's page ",
	} {
		s.service = answer(http.StatusConflict, body)
		f := value.Val(c.Fault(rename(t.Context(), c)))
		if got := f.Code + " " + f.Message + " " + f.RequestID; f.Status != http.StatusConflict || got != want {
			t.Errorf("%s: HTTP %d %q, want %q", body, f.Status, got, want)
		}
	}
}

func TestAGatewaysNotFoundIsNotIBMs(t *testing.T) {
	s := serve(t)
	c := connect(block{"ibmcloud_api_key": "key"})
	for body, believed := range map[string]bool{
		`{"errors":[{"code":"policy_not_found","message":"m"}]}`: true,
		`{"message":"m","status_code":404,"transaction_id":"r"}`: true,
		`{"code":404,"message":"m"}`:                             true,
		`{"message":"no Route matched with those values"}`:       false,
		`{"error":"not found"}`:                                  false,
		`{}`:                                                     false,
	} {
		for _, status := range []int{http.StatusNotFound, http.StatusGone} {
			s.service = answer(status, body)
			if f := c.Fault(rename(t.Context(), c)); f == nil || (f.Status == status) != believed {
				t.Errorf("HTTP %d with %s gave %+v", status, body, f)
			}
		}
	}
}

func TestCutReplyIsALostConnection(t *testing.T) {
	serve(t).service = func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", "100")
		answer(http.StatusOK, `{"id":`)(w, r)
	}
	if err := rename(t.Context(), connect(block{"ibmcloud_api_key": "key"})); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

func TestCreateWithAnEmptyReplyIsALostConnection(t *testing.T) {
	s := serve(t)
	c := connect(block{"ibmcloud_api_key": "key"})
	s.service = answer(http.StatusCreated, "")
	if err := rename(t.Context(), c); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("HTTP 201 gave %v", err)
	}
	s.service = answer(http.StatusOK, "")
	t.Setenv("IBMCLOUD_CERTIFICATE_MANAGER_API_ENDPOINT", os.Getenv("IBMCLOUD_IAM_API_ENDPOINT"))
	client, err := clientAt(c, "certificatemanager", place{}, certificatemanager.NewCertificateManager)
	must(t, err)
	order := &certificatemanager.OrderCertificateOptions{InstanceID: new("crn"), Name: new("name"), Domains: []string{"example.test"}}
	if _, _, err := client.OrderCertificateWithContext(t.Context(), order); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("an order gave %v", err)
	}
}

func TestUsualEndpoints(t *testing.T) {
	isolate(t)
	const sdkDefault = "https://sdk.cloud.ibm.com"
	for _, test := range []struct {
		api, region, visibility string
		at                      place
		want                    string
	}{
		{"iam", "", "", place{}, "iam.cloud.ibm.com"},
		{"iamidentityv1", "us-east", setting.Private, place{}, "private.us-east.iam.cloud.ibm.com"},
		{"iam", "eu-de", setting.Private, place{}, "private.iam.cloud.ibm.com"},
		{"resourcecontrollerv2", "eu-de", setting.Private, place{}, "private.us-south.resource-controller.cloud.ibm.com"},
		{"resourcecontrollerv2", "eu-de", setting.PublicAndPrivate, place{}, "sdk.cloud.ibm.com"},
		{"globaltaggingv1", "eu-de", setting.Private, place{}, "tags.private.eu-de.global-search-tagging.cloud.ibm.com"},
		{"globaltaggingv1", "us-east", setting.Private, place{}, "tags.private.us-south.global-search-tagging.cloud.ibm.com"},
		{"globalcatalogv1", "", "", place{}, "sdk.cloud.ibm.com/api/v1"},
		{"newservicev1", "", setting.Private, place{}, "private.sdk.cloud.ibm.com"},
		{"certificatemanager", "us-south", "", place{region: "eu-de"}, "eu-de.certificate-manager.cloud.ibm.com"},
		{"secretsmanagerv2", "eu-de", setting.PublicAndPrivate, place{instance: "g"}, "g.private.eu-de.secrets-manager.appdomain.cloud"},
		{"secretsmanagerv2", "eu-de", setting.Private, place{"jp-tok", "g", setting.Public}, "g.jp-tok.secrets-manager.appdomain.cloud"},
	} {
		got, err := connect(block{"region": test.region, "visibility": test.visibility}).endpoint(test.api, sdkDefault, test.at)
		if err != nil || got != "https://"+test.want {
			t.Errorf("%v: got %q, %v", test, got, err)
		}
	}
}

func TestEndpointsFile(t *testing.T) {
	isolate(t)
	text := "{\r\n\"IBMCLOUD_SECRETS_MANAGER_API_ENDPOINT\": {\"private\": {\"eu-de\": \"http://127.0.0.1:1/{region}/{instance_id}/\"}}\r\n}\r\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	must(t, err)
	path := filepath.Join(t.TempDir(), "points d'accès.json")
	resolve := func() (string, error) {
		return connect(block{"endpoints_file_path": path}).endpoint("secretsmanagerv2", "", place{"eu-de", "g", setting.Private})
	}
	if _, err := resolve(); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	must(t, os.WriteFile(path, []byte(`{"IBMCLOUD_IAM_API_ENDPOINT": "flat"}`), 0o600))
	if _, err := resolve(); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("a file of another shape gave %v", err)
	}
	for _, content := range []string{text, "\ufeff" + text, wide} {
		must(t, os.WriteFile(path, []byte(content), 0o600))
		if got, err := resolve(); err != nil || got != "http://127.0.0.1:1/eu-de/g" {
			t.Errorf("%q: got %q, %v", content[:4], got, err)
		}
	}
	t.Setenv("IBMCLOUD_SECRETS_MANAGER_API_ENDPOINT", "http://127.0.0.1:2")
	if got, err := resolve(); err != nil || got != "http://127.0.0.1:2" {
		t.Errorf("the variable must beat the file: got %q, %v", got, err)
	}
}

func TestBadEndpointPartsAreNamed(t *testing.T) {
	isolate(t)
	t.Setenv("IBMCLOUD_GT_API_ENDPOINT", "localhost:8080")
	for want, test := range map[string]struct {
		api string
		at  place
	}{
		"instance_id":              {"secretsmanagerv2", place{instance: "crn:v1:a/b"}},
		"region":                   {"secretsmanagerv2", place{region: "eu de", instance: "g"}},
		"visibility":               {"iam", place{visibility: "hidden"}},
		"IBMCLOUD_GT_API_ENDPOINT": {"globaltaggingv1", place{}},
	} {
		if got, err := connect(nil).endpoint(test.api, "", test.at); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q, %v", want, got, err)
		}
	}
}

func TestParseCRN(t *testing.T) {
	const instance = "crn:v1:bluemix:public:cloudcerts:eu-de:a/123:guid:"
	if got, want := ParseCRN(instance+"certificate:a:b"), (CRN{"cloudcerts", "eu-de", "123", instance + ":"}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := ParseCRN("us-south/guid/name"); got != (CRN{}) {
		t.Errorf("got %v for text that is no CRN", got)
	}
}
