package s3

import (
	"math/rand/v2"
	"testing"
)

func TestCleanKey(t *testing.T) {
	for key, want := range map[string]string{"./a": "a", "//a///b/": "a/b/", "a/./b": "a/./b", "é b+c": "é b+c"} {
		if got := cleanKey(key); got != want {
			t.Errorf("%q is stored as %q, want %q", key, got, want)
		}
	}
}

func TestPartsStayWithinS3sLimits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		size := wholeUpTo + random.Int64N(1<<(20+random.IntN(25)))
		if length := partSize(size); length*mostParts < size || length < 5<<20 || length > 5<<30 {
			t.Fatalf("%d bytes go in parts of %d", size, length)
		}
	}
}
