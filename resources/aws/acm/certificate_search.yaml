# yaml-language-server: $schema=../../spec.schema.json
data_source: aws_acm_certificate
doc: Finds a certificate by its domain name or its tags.
use: region
id: ${arn}
fields:
  domain:
    is: local
    doc: Its `domain_name`.
  tags:
    api: Tags
    doc: Tags that it must have. Afterwards, all of its tags.
  statuses:
    is: local
    doc: The states that it may be in. Defaults to `ISSUED`.
  types:
    is: local
    doc: Any of `AMAZON_ISSUED`, `PRIVATE` and `IMPORTED`.
  key_types:
    is: local
    doc: The key algorithms that it may have. Defaults to `RSA_1024` and `RSA_2048`.
  most_recent:
    is: local
    doc: Takes the newest where several fit, which is otherwise an error.
outputs:
  arn:
    api: CertificateArn
  certificate: The certificate in PEM, once it is issued.
  certificate_chain: The certificates of its issuers.
plan:
  when: "!domain && !tags"
  fail: set domain or tags
read:
  - call: ListCertificates
    hook: searchCertificates
    fields: [arn, status]
    rules:
      - code: NotFound
        within: 1m
        because: A certificate that was just issued takes a while to be listed.
  - call: GetCertificate
    when: status == "ISSUED"
  - ListTagsForCertificate
  - hook: aws.ShowTags
