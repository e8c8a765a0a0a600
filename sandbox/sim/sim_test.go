package sim

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// firings sends n calls a second apart, and marks with x those that the fault hits.
func firings(t *testing.T, f Fault, n int) (marks string) {
	synctest.Test(t, func(*testing.T) {
		tenant := new(Tenants).New()
		f.Kind = Drop
		tenant.Inject(f)
		for range n {
			r := &Request{HTTP: httptest.NewRequest(http.MethodPost, "/roles", nil), Head: []byte("Name=a%2Fb"), Tenant: tenant, Service: "iam", Call: "CreateRole"}
			marks += map[bool]string{true: "x", false: "."}[r.Outcome(Drop) != nil]
			time.Sleep(time.Second)
		}
	})
	return marks
}

func TestWhenAFaultFires(t *testing.T) {
	for fault, want := range map[Fault]string{
		{}:                                "xxxxx",
		{Skip: 1, Times: 2}:               ".xx..",
		{Skip: 1, For: 3 * time.Second}:   ".xxx.",
		{Service: "iam", Call: "Create*"}: "xxxxx",
		{Service: "s3"}:                   ".....",
		{Call: "Create"}:                  ".....",
		{Target: "a/b"}:                   "xxxxx",
		{Target: "other"}:                 ".....",
	} {
		if got := firings(t, fault, 5); got != want {
			t.Errorf("%#v: got %s, want %s", fault, got, want)
		}
	}
}

func TestAFaultEndsWithTheCallThatItLastsUntil(t *testing.T) {
	tenant, marks := new(Tenants).New(), ""
	tenant.Inject(Fault{Service: "iam", Call: "GetRole", Kind: Drop, Until: "CreateRole"})
	for _, call := range []string{"GetRole", "TagRole", "GetRole", "CreateRole", "GetRole"} {
		r := &Request{Tenant: tenant, Service: "iam", Call: call}
		tenant.endFaults(r)
		marks += map[bool]string{true: "x", false: "."}[r.Outcome(Drop) != nil]
	}
	if marks != "x.x.." {
		t.Errorf("got %s", marks)
	}
}

func TestASeedReplays(t *testing.T) {
	first := firings(t, Fault{Probability: 0.25, Seed: 1}, 200)
	if hits := strings.Count(first, "x"); hits < 25 || hits > 75 {
		t.Errorf("%d of 200 calls were hit at a probability of 0.25", hits)
	}
	if first != firings(t, Fault{Probability: 0.25, Seed: 1}, 200) || first == firings(t, Fault{Probability: 0.25, Seed: 2}, 200) {
		t.Error("the seed does not decide which calls are hit")
	}
}

func TestTransitionsRunInOrderOnceDue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var store Store
		var ran, want []int
		store.Lock()
		for _, seconds := range rand.New(rand.NewPCG(1, 0)).Perm(100) {
			store.After(time.Duration(seconds)*time.Second, func() { ran = append(ran, seconds) })
		}
		store.Unlock()
		for seconds := range 51 {
			want = append(want, seconds)
		}
		time.Sleep(50 * time.Second)
		store.Alive()
		if !slices.Equal(ran, want) {
			t.Errorf("ran %v", ran)
		}
	})
}

func TestQuotaRefills(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tenant, quota := new(Tenants).New(), &Quota{Key: "k", Limit: 15, Per: time.Second}
		allowed := func() (n int) {
			for range 40 {
				if tenant.allow(quota) {
					n++
				}
			}
			return n
		}
		off := allowed()
		tenant.EnforceQuotas(true)
		on := allowed()
		time.Sleep(time.Minute)
		if got := []int{off, on, allowed()}; !slices.Equal(got, []int{40, 15, 15}) {
			t.Errorf("allowed %v", got)
		}
	})
}

func TestLoadFaults(t *testing.T) {
	load := func(text string) ([]Fault, error) {
		file := filepath.Join(t.TempDir(), "mes défauts.yaml")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return LoadFaults(file)
	}
	want := []Fault{{Kind: Refuse, Code: "3", RetryAfter: 2 * time.Second}}
	for _, text := range []string{
		"\ufeff- kind: error\r\n  code: 3\r\n  retry_after: 2s\r\n",
		`[{"kind": "error", "code": "3", "retry_after": "2s"}]`,
	} {
		if got, err := load(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %#v, %v", text, got, err)
		}
	}
	for text, cause := range map[string]string{
		"- kind: lose":                   `fault 1: kind "lose"`,
		"- {kind: lost, time: 1}":        `unknown field "time"`,
		"- {kind: lost, for: 5}":         "list of faults",
		"- {kind: lost, probability: 5}": "between 0 and 1",
		"- kind: delay":                  "needs a duration",
		"kind: lost":                     "list of faults",
	} {
		if _, err := load(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}
