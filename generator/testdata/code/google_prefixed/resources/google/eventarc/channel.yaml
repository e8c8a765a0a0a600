resource: google_eventarc_channel
doc: A channel, whose API gives its operations a longer name. Its parent and its id option follow from the id.
sdk: google/eventarc/v1
use: project
id: projects/${project}/locations/${location}/channels/${name}
fields:
  name: {is: required, doc: Its name.}
  location: {is: required, doc: Its region.}
  crypto_key_name: Its key.
create: Projects.Locations.Channels.Create
read: Projects.Locations.Channels.Get
update: Projects.Locations.Channels.Patch
delete: Projects.Locations.Channels.Delete
