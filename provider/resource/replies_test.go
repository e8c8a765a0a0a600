package resource

import (
	"fmt"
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

func TestFilledRefusesABlankResult(t *testing.T) {
	type result struct {
		Items          []string
		ResultMetadata map[string]string
	}
	for sent, blank := range map[*result]bool{nil: true, {ResultMetadata: map[string]string{"id": "1"}}: true, {Items: []string{}}: false} {
		_, err := Filled(sent, nil)
		f := faultOf(wordlessCloud{}, err)
		equal(t, fmt.Sprint("lost reply for ", sent), f != nil && f.Ambiguous(), blank)
	}
}
