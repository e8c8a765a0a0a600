package traits

import "testing"

func TestSameLambdaName(t *testing.T) {
	const arn = "arn:aws:lambda:us-east-1:111122223333:function:worker"
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"worker", arn, true},
		{"111122223333:function:worker", arn, true},
		{"worker:live", arn + ":live", true},
		{"shared", "arn:aws:lambda:us-east-1:111122223333:layer:shared", true},
		{"worker", arn + ":live", false},
		{"worker:test", arn + ":live", false},
		{"orker", arn, false},
		{"", arn, false},
		{"arn:aws:lambda:us-east-1:444455556666:function:worker", arn, false},
	} {
		if SameLambdaName(c.a, c.b) != c.same || SameLambdaName(c.b, c.a) != c.same {
			t.Errorf("SameLambdaName(%q, %q) is not %v both ways", c.a, c.b, c.same)
		}
	}
}
