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
      - drop_empty: [description, version]
