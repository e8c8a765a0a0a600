packages: google.golang.org/api
variables: [project, region, deletion_policy]
not_found:
  status: 404
