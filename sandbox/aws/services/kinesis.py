"""moto drops the tags of a new stream, and words a taken name in its own way."""

from moto.kinesis.exceptions import ResourceInUseError
from moto.kinesis.responses import KinesisResponse

create_stream = KinesisResponse.create_stream


def create_with_tags(self):
    name, streams = self._get_param("StreamName"), self.kinesis_backend.streams
    if name in streams:
        raise ResourceInUseError(f"Stream {name} under account {self.current_account} already exists.")
    reply = create_stream(self)
    streams[name].tags.update(self._get_param("Tags") or {})
    return reply


KinesisResponse.create_stream = create_with_tags
