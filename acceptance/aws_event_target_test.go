package acceptance

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const (
	thisRule   = "aws_cloudwatch_event_rule.this"
	thisTarget = "aws_cloudwatch_event_target.this"

	eventBus = `
		resource "aws_cloudwatch_event_bus" "this" {
		  name = var.name
		}
	`
)

// ruleWithTarget sends to a topic of another account and region, which must not pass for the target's own.
func ruleWithTarget(bus, arguments string) string {
	return fmt.Sprintf(`
		resource "aws_cloudwatch_event_rule" "this" {
		  event_bus_name = %[1]s
		  name           = var.name
		  event_pattern  = jsonencode({ source = ["shop"] })
		}
		resource "aws_cloudwatch_event_target" "this" {
		  event_bus_name = %[1]s
		  rule           = aws_cloudwatch_event_rule.this.name
		  arn            = "arn:aws:sns:ap-south-1:111122223333:orders"
		  %[2]s
		}
	`, bus, arguments)
}

func TestRuleAndTargetOnACustomBusLeaveTheirNamesakesAlone(t *testing.T) {
	for _, attribute := range []string{"name", "arn"} {
		t.Run(attribute, func(t *testing.T) {
			c := acctest.New(t)
			const named = "target_id = \"orders\"\n"
			onDefault := c.Dir(ruleWithTarget("null", named+`input = "1"`))
			c.Apply(onDefault)
			rules, targets := c.Objects("eventbridge/rule"), c.Objects("eventbridge/target")

			reference := "aws_cloudwatch_event_bus.this." + attribute
			custom := c.Dir(eventBus + ruleWithTarget(reference, named+`input = "2"`))
			c.Apply(custom)
			c.Rewrite(custom, eventBus+ruleWithTarget(reference, named+`input = "3"`))
			c.Apply(custom)

			bus := imported{c, t, custom, "aws_cloudwatch_event_bus.this"}.attribute(attribute)
			_, err := custom.Run(t.Context(), "state", "rm", thisRule, thisTarget)
			c.Must(err)
			for address, ids := range map[string][2]string{
				thisRule:   {bus + "/" + c.Name, bus + "/" + c.Name},
				thisTarget: {bus + "/" + c.Name + "/orders", bus + "-" + c.Name + "-orders"},
			} {
				_, err := custom.Import(t.Context(), address, ids[0])
				c.Must(err)
				if id := (imported{c, t, custom, address}).attribute("id"); id != ids[1] {
					t.Errorf("%s has the id %s, want %s", address, id, ids[1])
				}
			}
			c.Must(custom.CheckEmptyPlan(t.Context()))

			_, err = custom.Destroy(t.Context())
			c.Must(err)
			if !reflect.DeepEqual(c.Objects("eventbridge/rule"), rules) || !reflect.DeepEqual(c.Objects("eventbridge/target"), targets) {
				t.Errorf("want only the default bus's rule and target, as they were: %v %v", c.Objects("eventbridge/rule"), c.Objects("eventbridge/target"))
			}
			_, err = onDefault.Run(t.Context(), "state", "rm", thisTarget)
			c.Must(err)
			_, err = onDefault.Import(t.Context(), thisTarget, c.Name+"/orders")
			c.Must(err)
			c.Must(onDefault.CheckEmptyPlan(t.Context()))
			c.Destroy(onDefault)
		})
	}
}

func TestAFailedEntryFailsTheApply(t *testing.T) {
	c := acctest.New(t)
	failEntry := func(call, code string) {
		body := fmt.Sprintf(`{"FailedEntryCount": 1, "FailedEntries": [{"ErrorCode": %q, "ErrorMessage": "Not this one."}]}`, code)
		c.Inject(sim.Fault{Service: "eventbridge", Call: call, Kind: sim.Unreadable, Body: body, Times: 1})
	}
	dir := c.Dir(ruleWithTarget("null", ""))
	target := imported{c, t, dir, thisTarget}
	failEntry("PutTargets", "ConcurrentModificationException")
	c.Apply(dir)
	if sent, id := c.Calls("eventbridge", "PutTargets"), target.attribute("id"); sent != 2 || !strings.HasPrefix(id, c.Name+"-terraform-") {
		t.Errorf("%d calls made %s, want a second one and a made-up name", sent, id)
	}

	failEntry("PutTargets", "InternalException")
	c.Rewrite(dir, ruleWithTarget("null", `input = "1"`))
	_, err := dir.Apply(t.Context())
	expectFailure(t, err, "InternalException: Not this one.")
	if input := target.attribute("input"); input == "1" {
		t.Error("state holds the input that was turned down")
	}

	failEntry("RemoveTargets", "InternalException")
	_, err = dir.Destroy(t.Context())
	expectFailure(t, err, "InternalException: Not this one.")
	c.Destroy(dir)
}

func TestRuleFollowsStateAndIsEnabled(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir("")
	for _, step := range [][2]string{
		{"is_enabled = false", "DISABLED"},
		{"", "ENABLED"},
		{`state = "DISABLED"`, "DISABLED"},
		{"is_enabled = true", "ENABLED"},
		{`state = "ENABLED_WITH_ALL_CLOUDTRAIL_MANAGEMENT_EVENTS"`, "ENABLED_WITH_ALL_CLOUDTRAIL_MANAGEMENT_EVENTS"},
	} {
		c.Rewrite(dir, fmt.Sprintf(`
			resource "aws_cloudwatch_event_rule" "this" {
			  name          = var.name
			  event_pattern = jsonencode({ source = ["aws.s3"] })
			  %s
			}
		`, step[0]))
		c.Apply(dir)
		c.Must(c.CheckStored("eventbridge/rule", "State", step[1])(nil))
	}
	c.Destroy(dir)
}
