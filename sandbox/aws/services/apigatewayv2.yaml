invalid: BadRequestException
objects:
  Api:
    key: [ApiId]
    keeps: [ipAddressType]
    rules:
      - defaults: {ipAddressType: ipv4}
    calls:
      DeleteApi: {} # moto deletes one that does not exist
    shows:
      # Unconfirmed for CORS: the official provider can follow its delete with an empty one, and expects none.
      - drop_empty: [description, version, corsConfiguration]
