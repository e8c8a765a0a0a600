# yaml-language-server: $schema=../../spec.schema.json
resource: aws_s3_bucket_website_configuration
doc: Serves a bucket as a website, over HTTP. Create refuses to overwrite the website that a bucket has.
use: s3_owned_setting
fields:
  index_document: The page to serve for a folder, such as `index.html`.
  error_document: The page to serve with an error.
  redirect_all_requests_to:
    conflicts_with: [index_document, error_document, routing_rule, routing_rules]
    doc: Another host to send every request to.
  routing_rule:
    is: computed
    on_remove: clear
    conflicts_with: routing_rules
    doc: A redirect, and the requests that get it.
  routing_rules:
    is: local
    on_remove: clear
    same: sameRoutingRules
    valid: json
    conflicts_with: routing_rule
    doc: The same redirects as a JSON list, in which a value can be empty.
outputs:
  website_domain: Domain of `website_endpoint`, for alias records.
  website_endpoint: Host name of the website.
create:
  call: PutBucketWebsite
  into: WebsiteConfiguration
  is: upsert
  idempotent: true
  before: chooseRoutingRules
read:
  call: GetBucketWebsite
  after: describeWebsite
  sets: [website_domain, website_endpoint]
update:
  call: PutBucketWebsite
  into: WebsiteConfiguration
  is: whole
  triggers: routing_rules
  before: chooseRoutingRules
delete:
  call: DeleteBucketWebsite
  wait: gone
not_found:
  code: NoSuchWebsiteConfiguration
