package remote

import (
	"net/http"
	"testing"
)

func TestOnlyJSONSaysThatAnObjectIsGone(t *testing.T) {
	for _, status := range []int{http.StatusNotFound, http.StatusGone} {
		for body, want := range map[string]string{"": "NotTheAPI", "404 page not found": "NotTheAPI", "404": "NotTheAPI", ` {"message": "gone"}`: "replied"} {
			if f := faultFrom(t, "http://api.test/", http.Header{}, answering(status, body)); f.Code != want {
				t.Errorf("HTTP %d with %q: got %v, want %s", status, body, f, want)
			}
		}
	}
}
