resource "aws_cloudwatch_event_connection" "oauth" {
  authorization_type = "OAUTH_CLIENT_CREDENTIALS"
  kms_key_identifier = "arn:aws:kms:us-east-1:111122223333:key/0f1e2d3c-4b5a-6978-8796-a5b4c3d2e1f0"

  invocation_connectivity_parameters {
    resource_parameters {
      resource_configuration_arn = "arn:aws:vpc-lattice:us-east-1:111122223333:resourceconfiguration/rcfg-0123456789abcdef0"
    }
  }

  auth_parameters {
    connectivity_parameters {
      resource_parameters {
        resource_configuration_arn = "arn:aws:vpc-lattice:us-east-1:111122223333:resourceconfiguration/rcfg-0123456789abcdef0"
      }
    }

    oauth {
      authorization_endpoint = "https://carrier.example.com/token"
      http_method            = "POST"

      client_parameters {
        client_id     = "shop"
        client_secret = "not-a-real-secret"
      }

      oauth_http_parameters {
        body {
          key   = "grant_type"
          value = "client_credentials"
        }

        header {
          key             = "X-Account"
          value           = "not-a-real-account"
          is_value_secret = true
        }

        query_string {
          key   = "scope"
          value = "parcels"
        }
      }
    }
  }
}
