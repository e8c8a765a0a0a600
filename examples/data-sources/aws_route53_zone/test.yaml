unverified:
  name_servers: The resource sorts them and the data source does not, as with the official provider.
