resource "aws_scheduler_schedule" "fifo" {
  kms_key_arn = "arn:aws:kms:us-east-1:111122223333:key/0f1e2d3c-4b5a-6978-8796-a5b4c3d2e1f0"

  target {
    arn      = "arn:aws:sqs:us-east-1:111122223333:orders.fifo"
    role_arn = aws_iam_role.scheduler.arn

    sqs_parameters {
      message_group_id = "stock"
    }

    dead_letter_config {
      arn = "arn:aws:sqs:us-east-1:111122223333:failed"
    }
  }
}

resource "aws_scheduler_schedule" "stream" {
  target {
    arn      = "arn:aws:kinesis:us-east-1:111122223333:stream/orders"
    role_arn = aws_iam_role.scheduler.arn

    kinesis_parameters {
      partition_key = "stock"
    }
  }
}

resource "aws_scheduler_schedule" "pipeline" {
  target {
    arn      = "arn:aws:sagemaker:us-east-1:111122223333:pipeline/forecast"
    role_arn = aws_iam_role.scheduler.arn

    sagemaker_pipeline_parameters {
      pipeline_parameter {
        name  = "days"
        value = "7"
      }
    }
  }
}

resource "aws_scheduler_schedule" "task" {
  target {
    arn      = "arn:aws:ecs:us-east-1:111122223333:cluster/shop"
    role_arn = aws_iam_role.scheduler.arn

    ecs_parameters {
      task_definition_arn    = "arn:aws:ecs:us-east-1:111122223333:task-definition/count:1"
      task_count             = 2
      group                  = "counters"
      enable_execute_command = true
      tags                   = { team = "shop" }

      network_configuration {
        subnets          = ["subnet-0123456789abcdef0"]
        security_groups  = ["sg-0123456789abcdef0"]
        assign_public_ip = true
      }

      capacity_provider_strategy {
        capacity_provider = "spot"
        base              = 1
        weight            = 2
      }

      placement_strategy {
        type  = "spread"
        field = "instanceId"
      }

      placement_constraints {
        type       = "memberOf"
        expression = "attribute:ecs.os-type == linux"
      }
    }
  }
}
