# yaml-language-server: $schema=../../spec.schema.json
data_source: aws_iam_policy_document
doc: |
  Writes a policy as JSON, with no call to AWS. The source documents come first, then the `statement` blocks, then the
  overriding documents; a statement takes the place of an earlier one with its `sid`. In resources, principals and
  condition values, write a policy variable as `&{aws:username}`.
omit: [override_json, source_json] # the official provider refuses them

fields:
  version:
    is: local
    default: "2012-10-17"
    valid: one_of("2008-10-17", "2012-10-17")
    doc: Version of the policy language. The newest among all the documents wins.
  policy_id:
    is: local
    doc: The document's `Id`.
  source_policy_documents:
    is: local
    valid: json
    doc: Documents to start from. No `Sid` may occur twice among them.
  override_policy_documents:
    is: local
    valid: json
    doc: Documents to apply last, in order.
  statement:
    is: local
    doc: One statement.
    fields:
      sid: Name of the statement.
      effect:
        default: Allow
        valid: one_of("Allow", "Deny")
        doc: Whether it allows or denies.
      actions: The actions that it covers.
      not_actions: Covers all actions but these.
      resources: ARNs of the resources that it covers.
      not_resources: Covers all resources but these.
      principals:
        doc: Whom it covers.
        fields: &principal
          type: "`AWS`, `Service`, `Federated`, `CanonicalUser`, or `*` for anyone."
          identifiers: ARNs, account ids or service names.
      not_principals:
        doc: Covers everyone but these.
        fields: *principal
      condition:
        doc: What must hold of a request, besides the statement's other conditions.
        fields:
          test: The operator, such as `StringEquals`.
          variable: The key to test, such as `aws:SourceArn`.
          values: The values to test it against.
outputs:
  id:
    is: local
    doc: A checksum of `json`.
  json:
    is: local
    doc: The policy, indented.
  minified_json:
    is: local
    doc: The policy with no white space.

read:
  hook: writeDocument
