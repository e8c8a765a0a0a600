package session

import (
	"errors"
	"testing"
)

func TestASharedReadIsMadeAgainForWhoeverAsksTwiceOrAfterAnError(t *testing.T) {
	shared, reads := new(Reads), 0
	asker := func() *Member { return new(Member) }
	ask := func(m *Member, err error) int {
		got, _ := Read(shared, m, "key", func() (int, error) { reads++; return reads, err })
		return got
	}
	waiter := asker()
	equal(t, "a failed read", ask(asker(), errors.New("refused")), 1)
	equal(t, "the read after it", ask(waiter, nil), 2)
	equal(t, "another resource's read", ask(asker(), nil), 2)
	equal(t, "the waiter's second read", ask(waiter, nil), 3)
	equal(t, "a later resource's read", ask(asker(), nil), 3)
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
