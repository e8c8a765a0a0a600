title: Secrets Manager orders certificates in one apply while a new policy is still spreading
timing: {provision: 200ms, order: 200ms, propagation: 1s}
apply:
  title: set up the instance and order two certificates
  variables:
    acme_account_key: the sandbox takes any text for a key
  faults:
    - service: secretsmanagerv2
      call: CreateSecret
      kind: state
      times: 1
      code: secrets-manager.Error07073
      message: Authorization error when trying to get the zones of the Internet Services instance.
  outputs:
    states: active, active
  objects:
    secretsmanager/secret: 2
    secretsmanager/configuration: 2
change:
  title: add a site
  variables:
    sites: [shop, blog, docs]
  outputs:
    states: active, active, active
  objects:
    secretsmanager/secret: 3
