resource "aws_cloudwatch_event_target" "fifo" {
  input_path = "$.detail"

  sqs_target {
    message_group_id = "orders"
  }
}

resource "aws_cloudwatch_event_target" "stream" {
  arn      = "arn:aws:kinesis:us-east-1:111122223333:stream/orders"
  role_arn = "arn:aws:iam::111122223333:role/events"

  kinesis_target {
    partition_key_path = "$.detail.id"
  }
}

resource "aws_cloudwatch_event_target" "api" {
  arn   = "arn:aws:execute-api:us-east-1:111122223333:a1b2c3d4e5/live/POST/orders/*"
  input = jsonencode({ placed = true })

  http_target {
    path_parameter_values   = ["$.detail.id"]
    header_parameters       = { X-Source = "shop" }
    query_string_parameters = { notify = "true" }
  }
}

resource "aws_cloudwatch_event_target" "task" {
  arn      = "arn:aws:ecs:us-east-1:111122223333:cluster/shop"
  role_arn = "arn:aws:iam::111122223333:role/events"

  ecs_target {
    task_definition_arn     = "arn:aws:ecs:us-east-1:111122223333:task-definition/pack:1"
    task_count              = 2
    group                   = "packers"
    propagate_tags          = "TASK_DEFINITION"
    enable_ecs_managed_tags = true
    enable_execute_command  = true
    tags                    = { team = "shop" }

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

    ordered_placement_strategy {
      type  = "spread"
      field = "instanceId"
    }

    placement_constraint {
      type       = "memberOf"
      expression = "attribute:ecs.os-type == linux"
    }
  }
}

resource "aws_cloudwatch_event_target" "job" {
  arn      = "arn:aws:batch:us-east-1:111122223333:job-queue/shop"
  role_arn = "arn:aws:iam::111122223333:role/events"

  batch_target {
    job_definition = "invoice"
    job_name       = "invoice"
    array_size     = 4
    job_attempts   = 2
  }
}

resource "aws_cloudwatch_event_target" "statement" {
  arn      = "arn:aws:redshift:us-east-1:111122223333:cluster:shop"
  role_arn = "arn:aws:iam::111122223333:role/events"

  redshift_target {
    database       = "shop"
    db_user        = "loader"
    sql            = "CALL load_orders()"
    statement_name = "load"
    with_event     = true
  }
}

resource "aws_cloudwatch_event_target" "command" {
  arn      = "arn:aws:ssm:us-east-1::document/AWS-RunShellScript"
  role_arn = "arn:aws:iam::111122223333:role/events"

  run_command_targets {
    key    = "tag:team"
    values = ["shop"]
  }
}

resource "aws_cloudwatch_event_target" "pipeline" {
  arn      = "arn:aws:sagemaker:us-east-1:111122223333:pipeline/forecast"
  role_arn = "arn:aws:iam::111122223333:role/events"

  sagemaker_pipeline_target {
    pipeline_parameter_list {
      name  = "order"
      value = "$.detail.id"
    }
  }
}

resource "aws_cloudwatch_event_target" "mutation" {
  arn      = "arn:aws:appsync:us-east-1:111122223333:endpoints/graphql-api/a1b2c3d4e5"
  role_arn = "arn:aws:iam::111122223333:role/events"

  appsync_target {
    graphql_operation = "mutation Place($id: ID!) { place(id: $id) { id } }"
  }
}
