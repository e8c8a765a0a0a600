namesake:
  beside: Names are not unique.
resends:
  ReimportApi: No read returns the document.
  UpdateApi: It restores what the document wrote over.
values:
  version: With none, the API takes that of the document.
