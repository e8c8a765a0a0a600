package google

import (
	"net/http"
	"strings"
	"testing"

	"google.golang.org/api/googleapi"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/sandbox/sim"
)

// The engine shortens it, once it has hidden the secrets.
func TestAGatewaysPageIsKeptWhole(t *testing.T) {
	page := strings.Repeat("<p>two  spaces</p>\n", 100)
	if f := replyFault(&googleapi.Error{Code: http.StatusBadGateway, Body: page}); f.Message != page || !f.QuotesBody {
		t.Errorf("got %+v", f)
	}
}

func TestAnUnreadableTokenIsAskedForAgain(t *testing.T) {
	t.Setenv("GOOGLE_OAUTH_ACCESS_TOKEN", "")
	tenant := shared.NewTenant()
	tenant.Inject(sim.Fault{Kind: sim.Unreadable, Body: sim.HTMLBody})
	c := connect(t, settings{"credentials": tenant.Google().KeyFile})
	_, err := c.tokens.Get(t.Context())
	if f := faultIn(c, err); f == nil || f.Code != fault.CodeUnreachable {
		t.Errorf("got %v", err)
	}
}

func TestARateLimitSentAs403IsAThrottle(t *testing.T) {
	for reason, want := range map[string]bool{"userRateLimitExceeded": true, "forbidden": false} {
		body := `{"error": {"message": "no", "errors": [{"reason": "` + reason + `"}]}}`
		if f := replyFault(&googleapi.Error{Code: http.StatusForbidden, Body: body}); f.Throttled != want {
			t.Errorf("%s: got %+v", reason, f)
		}
	}
}
