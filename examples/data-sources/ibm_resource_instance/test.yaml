unverified:
  resource_group_name: As in the official provider, the resource holds the group's CRN here and the data source its name.
