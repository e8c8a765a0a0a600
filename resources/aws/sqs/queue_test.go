package sqs

import "testing"

func TestSameRedrive(t *testing.T) {
	const stored = `{"deadLetterTargetArn":"a","maxReceiveCount":5}`
	for written, want := range map[string]bool{
		`{"maxReceiveCount": "5", "deadLetterTargetArn": "a"}`:         true,
		`{"deadLetterTargetArn":"a","maxReceiveCount":5,"other":null}`: true,
		`{"deadLetterTargetArn":"a","maxReceiveCount":6}`:              false,
		`{"deadLetterTargetArn":"a"}`:                                  false,
		``:                                                             false,
	} {
		if sameRedrive(stored, written) != want {
			t.Errorf("sameRedrive with %q should be %t", written, want)
		}
	}
}
