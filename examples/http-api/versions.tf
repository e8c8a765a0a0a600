terraform {
  required_providers {
    aws = { source = "terraform.local/steady/aws" }
  }
}
