fields:
  project:
    is: [computed, replace, local]
    inherit: project
    doc: Its project.
