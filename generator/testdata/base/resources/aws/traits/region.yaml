fields:
  region:
    is: [computed, replace, local]
    inherit: region
    doc: Its region.
