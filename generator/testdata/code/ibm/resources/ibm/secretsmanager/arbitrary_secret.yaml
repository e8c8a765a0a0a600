resource: ibm_sm_arbitrary_secret
doc: A secret, which has unions, a free-form patch and a paged list.
sdk: ibm/secretsmanagerv2
id: ${secret_id}
types:
  SecretPrototypeIntf: ArbitrarySecretPrototype
  SecretIntf: ArbitrarySecret
  SecretMetadataIntf: ArbitrarySecretMetadata
force_new: payload
fields:
  name:
    is: required
    doc: Its name.
  payload:
    is: [required, sensitive]
    doc: Its value.
  expiration_date: When it expires.
outputs:
  secret_id:
    api: ID
    doc: Its id.
create:
  call: CreateSecret
  into: SecretPrototype
  with:
    SecretPrototype.SecretType: arbitrary
  find:
    call: ListSecrets
    from: Secrets
    where: item.Name == name
read: GetSecret
update:
  call: UpdateSecretMetadata
  is: partial
  into: SecretMetadataPatch
delete: DeleteSecret
list: none
