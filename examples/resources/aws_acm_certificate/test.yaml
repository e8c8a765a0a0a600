namesake:
  beside: Several certificates may have one name.
values:
  options: The block is computed, so without it the certificate keeps its options.
