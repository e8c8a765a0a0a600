resource "aws_route53_record" "alias" {
  name    = "alias"
  ttl     = null
  records = null

  alias {
    name                   = "d-abc123.execute-api.us-east-1.amazonaws.com"
    zone_id                = "Z1UJRXOUMOOFQ8"
    evaluate_target_health = true
  }
}

resource "aws_route53_record" "cidr" {
  name           = "cidr"
  set_identifier = "first"

  cidr_routing_policy {
    collection_id = "11111111-2222-3333-4444-555555555555"
    location_name = "office"
  }
}

resource "aws_route53_record" "failover" {
  name           = "failover"
  set_identifier = "first"

  failover_routing_policy {
    type = "PRIMARY"
  }
}

resource "aws_route53_record" "continent" {
  name           = "continent"
  set_identifier = "first"

  geolocation_routing_policy {
    continent = "EU"
  }
}

resource "aws_route53_record" "state" {
  name           = "state"
  set_identifier = "first"

  geolocation_routing_policy {
    country     = "US"
    subdivision = "WA"
  }
}

resource "aws_route53_record" "region" {
  name           = "region"
  set_identifier = "first"

  geoproximity_routing_policy {
    aws_region = "us-west-2"
    bias       = 10
  }
}

resource "aws_route53_record" "local" {
  name           = "local"
  set_identifier = "first"

  geoproximity_routing_policy {
    local_zone_group = "us-west-2-den-1"
  }
}

resource "aws_route53_record" "place" {
  name           = "place"
  set_identifier = "first"

  geoproximity_routing_policy {
    coordinates {
      latitude  = "49.22"
      longitude = "-74.01"
    }
  }
}

resource "aws_route53_record" "latency" {
  name           = "latency"
  set_identifier = "first"

  latency_routing_policy {
    region = "us-west-2"
  }
}

resource "aws_route53_record" "several" {
  name                             = "several"
  set_identifier                   = "first"
  multivalue_answer_routing_policy = true
}
