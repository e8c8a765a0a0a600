package ibm

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"
)

const acmeErrorPrefix = "urn:ietf:params:acme:error:"

// order is one request for a certificate, from either service.
type order struct {
	account   string // the ACME account
	staging   bool
	domains   []string
	algorithm string
	key       string // the last private key, if this is a renewal
	rotateKey bool
}

// letsEncrypt keeps the rate limits that a client that orders again can meet.
// They hold whether or not quotas are enforced.
type letsEncrypt struct {
	buckets  map[string]*rate.Limiter
	failures map[string]int
}

type acmeLimit struct {
	what                string
	production, staging int
	per                 time.Duration
}

var (
	failedValidations     = acmeLimit{"failed authorizations", 5, 200, time.Hour}
	duplicateCertificates = acmeLimit{"certificates", 5, 30000, 7 * 24 * time.Hour}
)

func (le *letsEncrypt) bucket(limit acmeLimit, o order, subject string) *rate.Limiter {
	if le.buckets == nil {
		le.buckets, le.failures = map[string]*rate.Limiter{}, map[string]int{}
	}
	key, size := fmt.Sprintln(limit.what, o.staging, subject), limit.production
	if o.staging {
		size = limit.staging
	}
	if le.buckets[key] == nil {
		le.buckets[key] = rate.NewLimiter(rate.Every(limit.per/time.Duration(size)), size)
	}
	return le.buckets[key]
}

func validatedName(domain string) string { return strings.TrimPrefix(strings.ToLower(domain), "*.") }

func distinct(domains []string, normal func(string) string) []string {
	names := make([]string, len(domains))
	for i, domain := range domains {
		names[i] = normal(domain)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// nameSet is equal for orders of exactly the same domains.
func nameSet(domains []string) string { return strings.Join(distinct(domains, strings.ToLower), ",") }

// rateLimit returns the ACME error that refuses a new order, or "".
func (le *letsEncrypt) rateLimit(o order, now time.Time) string {
	spent := func(limit acmeLimit, key, subject string) string {
		bucket := le.bucket(limit, o, key)
		short := 1 - bucket.TokensAt(now)
		if short <= 0 {
			return ""
		}
		retry := now.Add(time.Duration(short / float64(bucket.Limit()) * float64(time.Second)))
		return fmt.Sprintf("acme: error: 429 :: %srateLimited :: too many %s (%d) for %q in the last %s, retry after %s UTC",
			acmeErrorPrefix, limit.what, bucket.Burst(), subject, limit.per, retry.UTC().Format(time.DateTime))
	}
	for _, name := range distinct(o.domains, validatedName) {
		if refusal := spent(failedValidations, o.account+" "+name, name); refusal != "" {
			return refusal
		}
	}
	return spent(duplicateCertificates, nameSet(o.domains), nameSet(o.domains))
}

func (le *letsEncrypt) failValidation(o order, now time.Time) {
	for _, name := range distinct(o.domains, validatedName) {
		le.bucket(failedValidations, o, o.account+" "+name).AllowN(now, 1)
		le.failures[name]++
	}
}

func (le *letsEncrypt) issue(o order, now time.Time) (issued, error) {
	key := o.key
	if key == "" || o.rotateKey {
		var err error
		if key, err = newKey(o.algorithm, o.key); err != nil {
			return issued{}, err
		}
	}
	le.bucket(duplicateCertificates, o, nameSet(o.domains)).AllowN(now, 1)
	return sign(o.domains, key, now)
}

// withoutZone returns a domain that no DNS provider serves, or "".
func withoutZone(domains []string) string {
	if i := slices.IndexFunc(domains, func(domain string) bool { return strings.HasSuffix(domain, ".invalid") }); i >= 0 {
		return domains[i]
	}
	return ""
}

var domainPattern = regexp.MustCompile(`^(\*\.)?([A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?\.)+[A-Za-z][A-Za-z0-9-]{1,62}$`)

// checkDomains says what is wrong with an order's domains, or returns nil. The
// codes are Secrets Manager's; which goes with which mistake is a guess.
func checkDomains(domains []string) *failure {
	if len(domains) == 0 {
		return &failure{engineCode("07105"), "At least one domain is required."}
	}
	for i, domain := range domains {
		_, parent, _ := strings.Cut(domain, ".")
		switch {
		case len(domain) > 253 || i == 0 && len(domain) > 64:
			return &failure{engineCode("07106"), fmt.Sprintf("The domain %s is too long.", domain)}
		case !domainPattern.MatchString(domain):
			return &failure{engineCode("07107"), fmt.Sprintf("The domain %q is not valid.", domain)}
		case slices.Contains(domains[:i], domain):
			return &failure{engineCode("07108"), fmt.Sprintf("The domain %s is repeated.", domain)}
		case domain != "*."+parent && slices.Contains(domains, "*."+parent):
			return &failure{engineCode("07109"), fmt.Sprintf("The domain %s is covered by a wildcard in the same order.", domain)}
		}
	}
	return nil
}

// failure is why an order or a configuration was turned down.
type failure struct{ code, message string }

func rateLimited(f *failure) bool {
	return strings.Contains(f.message, acmeErrorPrefix+"rateLimited") || strings.Contains(f.message, "too many")
}
