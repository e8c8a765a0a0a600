package cloudwatch

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
)

func TestPromQLAlarm(t *testing.T) {
	c := acctest.New(t)
	config := func(periods string) string {
		return fmt.Sprintf(`
			resource "aws_cloudwatch_metric_alarm" "this" {
			  alarm_name          = var.name
			  evaluation_interval = 30
			  evaluation_criteria {
			    promql_criteria {
			      query = "sum(orders_failed) > 5"
			      %s
			    }
			  }
			}`, periods)
	}
	holds := func(criteria string) resource.TestCheckFunc {
		return c.CheckStored("cloudwatch/metric-alarm", "EvaluationCriteria", "map[PromQLCriteria:map["+criteria+"]]")
	}
	c.Run(
		resource.TestStep{Config: config("pending_period = 60\nrecovery_period = 0"), Check: holds("PendingPeriod:60 Query:sum(orders_failed) > 5 RecoveryPeriod:0")},
		resource.TestStep{Config: config(""), Check: holds("Query:sum(orders_failed) > 5")},
	)
}
