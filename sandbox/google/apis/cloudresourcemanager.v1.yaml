always_enabled: true
quota:
  reads: 600
  writes: 600
  seconds: 60
  calls:
    Projects.Create: {cost: 10}
    Projects.List: {metric: List requests, limit: 240}
collections:
  Organizations:
    not_found: &hidden {code: PERMISSION_DENIED, refuse: The caller does not have permission}
  Projects:
    not_found: *hidden
    rules:
      - {when: {call.old.lifecycleState: DELETE_REQUESTED}, code: FAILED_PRECONDITION, refuse: Cannot update an inactive project.}
      - {has: [call.old.parent], required: [parent], refuse: The parent of a project cannot be cleared.}
      - required: [projectId]
        pattern: {projectId: "[a-z][a-z0-9-]{4,28}[a-z0-9]"}
        refuse: field [project_id] has issue [project_id must be 6 to 30 lower-case letters, digits or hyphens]
      - pattern: {name: "[\\p{L}\\p{N} '!\"-]{4,30}"}
        refuse: field [display_name] has issue [project display name must be 4 to 30 letters, digits, spaces or hyphens]
      # The tenant's one folder and one organization.
      - when: {parent.type: folder}
        pattern: {parent.id: "300000000001"}
        code: PERMISSION_DENIED
        refuse: &denied Permission 'resourcemanager.projects.create' denied on resource '${parent.type}s/${parent.id}' (or it may not exist).
      - unless: {parent.type: folder}
        pattern: {parent.type: organization, parent.id: "200000000001"}
        code: PERMISSION_DENIED
        refuse: *denied
    actions:
      Delete:
        - pattern: {lifecycleState: ACTIVE}
          code: FAILED_PRECONDITION
          refuse: The project is ${lifecycleState}, and must be ACTIVE for this call.
        - set: {lifecycleState: DELETE_REQUESTED}
      Undelete:
        - pattern: {lifecycleState: DELETE_REQUESTED}
          code: FAILED_PRECONDITION
          refuse: The project is ${lifecycleState}, and must be DELETE_REQUESTED for this call.
        - set: {lifecycleState: ACTIVE}
