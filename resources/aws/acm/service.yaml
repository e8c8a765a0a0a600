# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/acm
quotas:
  - {calls: ImportCertificate, requests: 1, per: 1s}
  - {calls: RequestCertificate, requests: 5, per: 1s}
  - {calls: ListCertificates, requests: 8, per: 1s}
  - {calls: DescribeCertificate, requests: 10, per: 1s}
  - {calls: ListTagsForCertificate, requests: 10, per: 1s}
  - {calls: DeleteCertificate, requests: 10, per: 1s}
