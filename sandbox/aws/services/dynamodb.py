from moto.dynamodb.models import DynamoDBBackend

# moto never gives a table a second stream. services/dynamodb.yaml has the checks.
DynamoDBBackend.update_table_streams = lambda self, table, streams: table.set_stream_specification(streams)
