package aws

import (
	"net/http"
	"testing"
	"time"
)

func TestWrongClockIsCorrectedForTheNextAttempt(t *testing.T) {
	s := isolate(t)
	c := s.connect(t, withKeys(values{}))
	there := time.Now().Add(time.Hour).UTC()
	refusal := `<ErrorResponse><Error><Code>SignatureDoesNotMatch</Code><Message>Signature expired</Message></Error></ErrorResponse>`
	for _, want := range []string{codeWrongClock, "SignatureDoesNotMatch"} { // the second is signed by AWS's time
		s.refuseNext(403, refusal, "Date", there.Format(http.TimeFormat))
		_, err := c.identify(t.Context())
		equal(t, c.Fault(err).Code, want)
	}
}
