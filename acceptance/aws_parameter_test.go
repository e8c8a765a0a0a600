package acceptance

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const parameterAddress = "aws_ssm_parameter.this"

func parameter(name, kind, arguments string) string {
	return fmt.Sprintf(`
		resource "aws_ssm_parameter" %q {
		  name = "/${var.name}/setting"
		  type = %q
		  %s
		}
	`, name, kind, arguments)
}

func TestParameterMovesBetweenItsThreeValues(t *testing.T) {
	c := acctest.New(t)
	move := func(arguments, stored string, hasWriteOnly bool) resource.TestStep {
		return resource.TestStep{Config: parameter("this", "String", arguments), Check: resource.ComposeTestCheckFunc(
			c.CheckStored("ssm/parameter", "Value", stored), resource.TestCheckResourceAttr(parameterAddress, "has_value_wo", fmt.Sprint(hasWriteOnly)))}
	}
	c.Run(
		resource.TestStep{Config: parameter("this", "SecureString", `insecure_value = "a"`), ExpectError: regexp.MustCompile("shows in plans")},
		move(`value = "a"`, "a", false),
		move(`insecure_value = "b"`, "b", false),
		move("value_wo = \"c\"\nvalue_wo_version = 1", "c", true),
		move("value_wo = \"d\"\nvalue_wo_version = 1", "c", true),
		move("value_wo = \"d\"\nvalue_wo_version = 2", "d", true),
		move(`value = "e"`, "e", false),
	)
}

func TestParameterIsWrittenWhereTiersAreNotSupported(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "ssm", Call: "PutParameter", Target: `"Tier"`, Kind: sim.Refuse, Status: 400, Code: "ValidationException", Message: "Tier is not supported"})
	write := func(text, tier string) resource.TestStep {
		return resource.TestStep{
			Config:             parameter("this", "String", fmt.Sprintf("value = %q\ntier = %q", text, tier)),
			Check:              c.CheckStored("ssm/parameter", "Value", text),
			ExpectNonEmptyPlan: tier == "Advanced", // state has the tier that the cloud gave
		}
	}
	c.Run(write("a", "Standard"), write("b", "Standard"), write("c", "Advanced"))
}

func TestParameterIsReplacedOnlyForALowerTier(t *testing.T) {
	c := acctest.New(t)
	tier := func(name string, action plancheck.ResourceActionType) resource.TestStep {
		return resource.TestStep{
			Config:           parameter("this", "String", fmt.Sprintf("value = \"a\"\ntier = %q", name)),
			ConfigPlanChecks: plans(parameterAddress, action),
		}
	}
	c.Run(tier("Advanced", plancheck.ResourceActionCreate), tier("Intelligent-Tiering", plancheck.ResourceActionNoop),
		tier("Standard", plancheck.ResourceActionReplace), tier("Advanced", plancheck.ResourceActionUpdate))
}

func TestParameterOfAnotherIsTakenOnlyWithOverwrite(t *testing.T) {
	c := acctest.New(t)
	theirs := parameter("theirs", "String", "value = \"theirs\"\nlifecycle { ignore_changes = all }")
	ours := func(overwrite bool) string {
		return theirs + parameter("this", "String", fmt.Sprintf("value_wo = \"ours\"\nvalue_wo_version = 1\noverwrite = %t", overwrite))
	}
	unclear := func() {
		c.Inject(sim.Fault{Service: "ssm", Call: "PutParameter", Kind: sim.Refuse, Status: 503, Times: 1})
	}
	c.Run(
		resource.TestStep{Config: theirs},
		resource.TestStep{PreConfig: unclear, Config: ours(false), ExpectError: regexp.MustCompile(`import\s+it\s+with\s+the\s+id`)},
		resource.TestStep{PreConfig: unclear, Config: ours(true), Check: c.CheckStored("ssm/parameter", "Value", "ours")},
	)
}

func TestParameterKeepsItsWriteOnlyValueThroughOtherChanges(t *testing.T) {
	c := acctest.New(t)
	step := func(description, value string, version int, stored string) resource.TestStep {
		return resource.TestStep{
			Config: parameter("this", "String", fmt.Sprintf("description = %q\nvalue_wo = %q\nvalue_wo_version = %d", description, value, version)),
			Check:  resource.ComposeTestCheckFunc(c.CheckStored("ssm/parameter", "Value", stored), resource.TestCheckResourceAttr(parameterAddress, "description", description)),
		}
	}
	c.Run(step("one", "a", 1, "a"), step("two", "b", 1, "a"), step("three", "c", 2, "c"))
}
