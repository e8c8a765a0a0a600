skip:
  remake: Google never gives out a project id twice.
values:
  org_id: A project cannot leave its organisation, so an update with no parent sends the present one.
