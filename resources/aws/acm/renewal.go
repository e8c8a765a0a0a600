package acm

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/acm/types"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

var period = regexp.MustCompile(`(?i)^P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?$`)

// earlier goes back from a time by years, months and days such as P1Y2D, or by a duration such as 36h.
func earlier(from time.Time, by string) (time.Time, error) {
	if parts := period.FindStringSubmatch(by); parts != nil {
		count := func(part int) int {
			number, _ := strconv.Atoi(parts[part]) // one that is left out is 0
			return number
		}
		return from.AddDate(-count(1), -count(2), -count(3)), nil
	}
	duration, err := time.ParseDuration(by)
	return from.Add(-duration), err
}

func validDuration(text string) error {
	_, err := earlier(time.Time{}, text)
	return value.If(err != nil, errors.New("must be a period such as P90D, or a duration such as 2160h"))
}

func renewalIsDue(d *resource.Data) bool {
	if d.String(CertificateAttr.RenewalEligibility) != string(types.RenewalEligibilityEligible) || !d.Is(CertificateAttr.NotAfter) {
		return false
	}
	due, err := earlier(*value.Time(d.Get(CertificateAttr.NotAfter)), d.String(CertificateAttr.EarlyRenewalDuration))
	return err == nil && time.Now().After(due)
}

// planRenewal makes pending_renewal change while a renewal is due, which is what runs the step.
func planRenewal(_ context.Context, d *resource.Data) error {
	switch {
	case d.Creating():
	case d.Changed(CertificateAttr.EarlyRenewalDuration) && renewalIsDue(d) != d.Bool(CertificateAttr.PendingRenewal):
		d.Set(CertificateAttr.PendingRenewal, value.From(renewalIsDue(d)))
	case d.Bool(CertificateAttr.PendingRenewal):
		d.PlanUnknown(CertificateAttr.PendingRenewal)
	}
	return nil
}
