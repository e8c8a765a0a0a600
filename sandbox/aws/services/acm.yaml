objects:
  Certificate: {hidden: true} # acm.go serves and lists them
