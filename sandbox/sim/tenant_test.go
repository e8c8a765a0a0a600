package sim

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"
)

func TestRefuseWhenComesAfterInjectedFaults(t *testing.T) {
	tenant := new(Tenants).New()
	tenant.Inject(Fault{Kind: Drop, Times: 1})
	tenant.RefuseWhen(func(c Call) *Error {
		if c.Call == "GetRole" {
			return &Error{Status: http.StatusForbidden}
		}
		return nil
	})
	outcome := func(call string, kinds ...Kind) Fault {
		r := &Request{HTTP: httptest.NewRequest(http.MethodGet, "/", nil), Tenant: tenant, Call: call}
		if fault := r.Outcome(kinds...); fault != nil {
			return *fault
		}
		return Fault{}
	}
	got := []Fault{outcome("GetRole", Refuse, Drop), outcome("GetRole", Refuse, Drop), outcome("ListRoles", Refuse), outcome("GetRole", Operation)}
	if want := []Fault{{Kind: Drop, Times: 1}, {Kind: Refuse, Status: http.StatusForbidden}, {}, {}}; !slices.Equal(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestTheLogHoldsMasksAndHeaderNames(t *testing.T) {
	for _, c := range []struct {
		method, address, body string
		want                  []string
	}{
		{http.MethodPatch, "/f?updateMask=labels,buildConfig.source", `{"name": "f"}`, []string{"labels", "buildConfig.source"}},
		{http.MethodPost, "/p:setIamPolicy", `{"updateMask": "bindings"}`, []string{"bindings"}},
		{http.MethodPatch, "/b", `{"website": null, "cors": []}`, []string{"cors", "website"}},
		{http.MethodPost, "/b", `{"name": "b"}`, nil},
	} {
		r := &Request{HTTP: httptest.NewRequest(c.method, c.address, nil), Head: []byte(c.body)}
		r.HTTP.Header.Set("Authorization", "secret")
		if got := r.logEntry(time.Now(), 0); !slices.Equal(got.Mask, c.want) || !slices.Equal(got.Headers, []string{"Authorization"}) {
			t.Errorf("%s %s: mask %v, headers %v", c.method, c.address, got.Mask, got.Headers)
		}
	}
}
