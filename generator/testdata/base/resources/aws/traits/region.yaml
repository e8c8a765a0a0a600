force_new: region
fields:
  region:
    is: local
    default: ${provider.region}
    doc: Its region.
