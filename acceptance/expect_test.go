package acceptance

import (
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
)

// says matches a pattern in a diagnostic, wherever the CLI breaks its lines.
func says(pattern string) *regexp.Regexp {
	return regexp.MustCompile("(?s)" + strings.ReplaceAll(pattern, " ", `\s+`))
}

func plans(address string, action plancheck.ResourceActionType) resource.ConfigPlanChecks {
	return resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{plancheck.ExpectResourceAction(address, action)}}
}

func expectFailure(t *testing.T, err error, fragments ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("passed, want an error with %q", fragments)
	}
	for _, fragment := range fragments {
		if !says(regexp.QuoteMeta(fragment)).MatchString(err.Error()) {
			t.Errorf("the error lacks %q:\n%v", fragment, err)
		}
	}
}
