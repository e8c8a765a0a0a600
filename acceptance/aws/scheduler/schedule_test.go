package scheduler

import (
	"errors"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const schedule = `
	resource "aws_iam_role" "this" {
	  name = var.name
	  assume_role_policy = jsonencode({
	    Version   = "2012-10-17"
	    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "scheduler.amazonaws.com" } }]
	  })
	}
	resource "aws_scheduler_schedule" "this" {
	  name                = var.name
	  schedule_expression = "rate(1 day)"
	  flexible_time_window {
	    mode = "OFF"
	  }
	  target {
	    arn      = "arn:aws:sns:us-east-1:111122223333:orders"
	    role_arn = aws_iam_role.this.arn
	  }
	}
`

func TestScheduleOutlastsANewRole(t *testing.T) {
	c := acctest.New(t)
	c.Tenant().SetTiming(sim.Timing{Propagation: 3 * time.Second})
	c.Run(resource.TestStep{Config: schedule, Check: func(*terraform.State) error {
		if c.Calls("scheduler", "CreateSchedule") < 2 {
			return errors.New("the new role was never refused")
		}
		return nil
	}})
}

func TestScheduleIsSentAgainWithItsTokenAfterALostReply(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "scheduler", Call: "CreateSchedule", Kind: sim.Lost, Times: 1})
	c.Run(resource.TestStep{
		Config: schedule,
		Check:  resource.ComposeTestCheckFunc(c.CheckCalls("scheduler", "CreateSchedule", 2), c.CheckObjects("scheduler/schedule", 1)),
	})
}
