package google

import "testing"

func TestSameName(t *testing.T) {
	const name = "projects/shop/secrets/a"
	for other, want := range map[string]bool{
		name: true, "a": true, "projects/123/secrets/a": true,
		"": false, "b": false, "projects/123/secrets/b": false, "projects/other/secrets/a": false,
	} {
		if SameName(name, other) != want || SameName(other, name) != want {
			t.Errorf("%q and %q: want %v", name, other, want)
		}
	}
	if SameName("projects/123/secrets/a", "projects/456/secrets/a") {
		t.Error("two project numbers count as one")
	}
}
