force_new: project
fields:
  project:
    is: local
    default: ${provider.project}
    doc: Its project.
