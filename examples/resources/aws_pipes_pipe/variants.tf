resource "aws_pipes_pipe" "api" {
  source             = "arn:aws:sqs:us-east-1:111122223333:orders"
  target             = "arn:aws:execute-api:us-east-1:111122223333:a1b2c3d4e5/live/POST/orders/*"
  enrichment         = "arn:aws:execute-api:us-east-1:111122223333:a1b2c3d4e5/live/GET/orders/*"
  kms_key_identifier = "arn:aws:kms:us-east-1:111122223333:key/0f1e2d3c-4b5a-6978-8796-a5b4c3d2e1f0"

  enrichment_parameters {
    input_template = "<$.body>"

    http_parameters {
      path_parameter_values   = ["$.body.id"]
      header_parameters       = { X-Source = "shop" }
      query_string_parameters = { notify = "true" }
    }
  }

  log_configuration {
    level                  = "INFO"
    include_execution_data = ["ALL"]

    cloudwatch_logs_log_destination {
      log_group_arn = "arn:aws:logs:us-east-1:111122223333:log-group:pipe"
    }

    firehose_log_destination {
      delivery_stream_arn = "arn:aws:firehose:us-east-1:111122223333:deliverystream/pipe"
    }

    s3_log_destination {
      bucket_name  = "pipe-logs"
      bucket_owner = "111122223333"
      prefix       = "orders"
    }
  }

  source_parameters {
    sqs_queue_parameters {
      batch_size = 5
    }
  }

  target_parameters {
    http_parameters {
      path_parameter_values   = ["$.body.id"]
      header_parameters       = { X-Source = "shop" }
      query_string_parameters = { notify = "true" }
    }
  }
}

resource "aws_pipes_pipe" "stream" {
  source = "arn:aws:kinesis:us-east-1:111122223333:stream/orders"
  target = "arn:aws:kinesis:us-east-1:111122223333:stream/invoices"

  source_parameters {
    kinesis_stream_parameters {
      starting_position           = "AT_TIMESTAMP"
      starting_position_timestamp = "2025-01-01T00:00:00Z"

      dead_letter_config {
        arn = "arn:aws:sqs:us-east-1:111122223333:failed"
      }
    }
  }

  target_parameters {
    kinesis_stream_parameters {
      partition_key = "$.partitionKey"
    }
  }
}

resource "aws_pipes_pipe" "table" {
  source = "arn:aws:dynamodb:us-east-1:111122223333:table/orders/stream/2025-01-01T00:00:00.000"
  target = "arn:aws:lambda:us-east-1:111122223333:function:pack"

  source_parameters {
    dynamodb_stream_parameters {
      starting_position = "LATEST"

      dead_letter_config {
        arn = "arn:aws:sqs:us-east-1:111122223333:failed"
      }
    }
  }

  target_parameters {
    lambda_function_parameters {
      invocation_type = "FIRE_AND_FORGET"
    }
  }
}

resource "aws_pipes_pipe" "activemq" {
  source = "arn:aws:mq:us-east-1:111122223333:broker:shop:b-1"
  target = "arn:aws:states:us-east-1:111122223333:stateMachine:pack"

  source_parameters {
    activemq_broker_parameters {
      queue_name = "orders"

      credentials {
        basic_auth = "arn:aws:secretsmanager:us-east-1:111122223333:secret:broker-a1b2c3"
      }
    }
  }

  target_parameters {
    step_function_state_machine_parameters {
      invocation_type = "FIRE_AND_FORGET"
    }
  }
}

resource "aws_pipes_pipe" "rabbitmq" {
  source = "arn:aws:mq:us-east-1:111122223333:broker:shop:b-2"
  target = "arn:aws:sqs:us-east-1:111122223333:invoices.fifo"

  source_parameters {
    rabbitmq_broker_parameters {
      queue_name   = "orders"
      virtual_host = "/shop"

      credentials {
        basic_auth = "arn:aws:secretsmanager:us-east-1:111122223333:secret:broker-a1b2c3"
      }
    }
  }

  target_parameters {
    sqs_queue_parameters {
      message_group_id = "orders"
    }
  }
}

resource "aws_pipes_pipe" "managed_kafka" {
  source = "arn:aws:kafka:us-east-1:111122223333:cluster/shop/1"
  target = "arn:aws:logs:us-east-1:111122223333:log-group:orders"

  source_parameters {
    managed_streaming_kafka_parameters {
      topic_name = "orders"

      credentials {
        sasl_scram_512_auth = "arn:aws:secretsmanager:us-east-1:111122223333:secret:broker-a1b2c3"
      }
    }
  }

  target_parameters {
    cloudwatch_logs_parameters {
      log_stream_name = "orders"
    }
  }
}

resource "aws_pipes_pipe" "own_kafka" {
  source = "smk://kafka.example.com:9092"
  target = "arn:aws:redshift:us-east-1:111122223333:cluster:shop"

  source_parameters {
    self_managed_kafka_parameters {
      topic_name = "orders"

      credentials {
        basic_auth = "arn:aws:secretsmanager:us-east-1:111122223333:secret:broker-a1b2c3"
      }

      vpc {
        subnets         = ["subnet-0123456789abcdef0"]
        security_groups = ["sg-0123456789abcdef0"]
      }
    }
  }

  target_parameters {
    redshift_data_parameters {
      database = "shop"
      sqls     = ["CALL load_orders()"]
    }
  }
}

resource "aws_pipes_pipe" "pipeline" {
  source = "arn:aws:sqs:us-east-1:111122223333:orders"
  target = "arn:aws:sagemaker:us-east-1:111122223333:pipeline/forecast"

  source_parameters {
    sqs_queue_parameters {
      batch_size = 1
    }
  }

  target_parameters {
    sagemaker_pipeline_parameters {
      pipeline_parameter {
        name  = "order"
        value = "$.body.id"
      }
    }
  }
}

resource "aws_pipes_pipe" "job" {
  source = "arn:aws:sqs:us-east-1:111122223333:orders"
  target = "arn:aws:batch:us-east-1:111122223333:job-queue/shop"

  source_parameters {
    sqs_queue_parameters {
      batch_size = 1
    }
  }

  target_parameters {
    batch_job_parameters {
      job_definition = "invoice"
      job_name       = "invoice"

      array_properties {
        size = 4
      }

      retry_strategy {
        attempts = 2
      }

      depends_on {
        job_id = "prices"
      }

      container_overrides {
        command = ["invoice"]

        environment {
          name  = "STAGE"
          value = "test"
        }

        resource_requirement {
          type  = "GPU"
          value = "1"
        }
      }
    }
  }
}

resource "aws_pipes_pipe" "task" {
  source = "arn:aws:sqs:us-east-1:111122223333:orders"
  target = "arn:aws:ecs:us-east-1:111122223333:cluster/shop"

  source_parameters {
    sqs_queue_parameters {
      batch_size = 1
    }
  }

  target_parameters {
    ecs_task_parameters {
      task_definition_arn = "arn:aws:ecs:us-east-1:111122223333:task-definition/pack:1"
      tags                = { team = "shop" }

      capacity_provider_strategy {
        capacity_provider = "spot"
      }

      network_configuration {
        aws_vpc_configuration {
          subnets = ["subnet-0123456789abcdef0"]
        }
      }

      placement_constraint {
        type = "distinctInstance"
      }

      placement_strategy {
        type = "random"
      }

      overrides {
        cpu = "512"

        ephemeral_storage {
          size_in_gib = 30
        }

        inference_accelerator_override {
          device_name = "first"
        }

        container_override {
          name = "pack"

          environment {
            name  = "STAGE"
            value = "test"
          }

          resource_requirement {
            type  = "GPU"
            value = "1"
          }

          environment_file {
            type  = "s3"
            value = "arn:aws:s3:::shop/pack.env"
          }
        }
      }
    }
  }
}
