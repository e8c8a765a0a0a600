import copy
import gzip
import json

from moto.dynamodb.exceptions import MockValidationException, SourceTableNotFoundException, TableAlreadyExistsException
from moto.dynamodb.models import DynamoDBBackend, dynamodb_backends
from moto.dynamodb.models.dynamo_type import DynamoType, Item
from moto.dynamodb.models.table import Table
from moto.dynamodb.models.table_import import TableImport
from moto.dynamodb.models.utilities import dynamo_json_dump
from moto.dynamodb.responses import DynamoHandler

# moto never gives a table a second stream. services/dynamodb.yaml has the checks.
DynamoDBBackend.update_table_streams = lambda self, table, streams: table.set_stream_specification(streams)


def restore(self):
    """moto takes no overrides, and no source by its ARN."""
    body, backend = self.body, self.dynamodb_backend
    if "BackupArn" in body:
        source = backend.get_backup(body["BackupArn"]).table
    else:
        arn = body.get("SourceTableArn")
        tables = dynamodb_backends[backend.account_id][arn.split(":")[3] if arn else backend.region_name].tables
        name = arn.split("/")[-1] if arn else body["SourceTableName"]
        if name not in tables:
            raise SourceTableNotFoundException(name)
        source = tables[name]
    if body["TargetTableName"] in backend.tables:
        raise TableAlreadyExistsException(body["TargetTableName"])
    table = copy_table(source, backend, body["TargetTableName"], body.get("SSESpecificationOverride", source.sse_specification))
    table.billing_mode = body.get("BillingModeOverride", table.billing_mode)
    table.throughput = body.get("ProvisionedThroughputOverride", table.throughput)
    for override, indexes in [("GlobalSecondaryIndexOverride", table.global_indexes), ("LocalSecondaryIndexOverride", table.indexes)]:
        if override in body:
            indexes[:] = [index for index in indexes if any(index.name == kept["IndexName"] for kept in body[override])]
    return dynamo_json_dump(table.describe())


def copy_table(source, backend, name, encryption, stream=None):
    table = backend.create_table(
        name, schema=source.schema, throughput=source.throughput, attr=source.attr, global_indexes=None, indexes=None, streams=stream,
        billing_mode=source.billing_mode, sse_specification=encryption, tags=[], deletion_protection_enabled=False, warm_throughput=None,
    )
    table.indexes, table.global_indexes, table.items = copy.deepcopy((source.indexes, source.global_indexes, source.items))
    return table


def replicate(self):
    """moto has no replicas. One is a copy of the table as it was then, and is active at once."""
    backend, body = self.dynamodb_backend, self.body
    table = backend.get_table(body["TableName"])
    replicas = vars(table).setdefault("replicas", {})
    if body.get("MultiRegionConsistency") == "STRONG" and len(body["ReplicaUpdates"]) + len(body.get("GlobalTableWitnessUpdates", [])) != 2:
        raise MockValidationException("Unsupported table replica count for global tables with MultiRegionConsistency set to STRONG")
    for update in body.get("ReplicaUpdates", []):
        [(action, replica)] = update.items()
        region, key = replica["RegionName"], replica.get("KMSMasterKeyId")
        there, encryption = dynamodb_backends[backend.account_id][region], {"Enabled": True, "KMSMasterKeyId": key} if key else None
        if action == "Create" and table.name in there.tables:
            raise MockValidationException(f"Failed to create the new replica of table with name: '{table.name}' because one or more replicas already existed as tables.")
        if action == "Create":
            copy_table(table, there, table.name, encryption, table.stream_specification)
        elif region not in replicas:
            raise MockValidationException("Replica specified in the Replica Update or Replica Delete action of the request was not found.")
        if action == "Delete":
            there.delete_table(table.name)
            del replicas[region]
        else:
            replicas[region] = {**replica, "ReplicaStatus": "ACTIVE"}
    if "MultiRegionConsistency" in body or not replicas:
        witnesses = [{**each["Create"], "WitnessStatus": "ACTIVE"} for each in body.get("GlobalTableWitnessUpdates", []) if "Create" in each]
        table.group = {"MultiRegionConsistency": body.get("MultiRegionConsistency"), "GlobalTableWitnesses": witnesses or None}
    return update_table(self)


def describe_with_replicas(self, base_key="TableDescription"):
    described = describe(self, base_key)
    if replicas := getattr(self, "replicas", None):
        described[base_key].update(getattr(self, "group", {}), Replicas=list(replicas.values()), GlobalTableVersion="2019.11.21")
    return described


def put_attributes(self, updates):
    """moto turns some types into text."""
    self.attrs.update({name: DynamoType(update["Value"]) for name, update in updates.items() if update.get("Action", "PUT") == "PUT"})
    update_attributes(self, {name: update for name, update in updates.items() if update.get("Action", "PUT") != "PUT"})


def import_lines(self, _, bucket):
    """moto's own reader needs a further package."""
    self.table = dynamodb_backends[self.account_id][self.region_name].create_table(
        self.table_name, schema=self.key_schema, throughput=self.throughput, attr=self.attrs, global_indexes=self.global_indexes, indexes=None,
        streams=None, billing_mode=self.billing_mode, sse_specification=None, tags=[], deletion_protection_enabled=False, warm_throughput=None,
    )
    for name, file in bucket.keys.items():
        if name.startswith(self.s3_source.get("S3KeyPrefix", "")):
            for line in (gzip.decompress(file.value) if self.compression_type == "GZIP" else file.value).splitlines():
                self.table.put_item(item_attrs=json.loads(line)["Item"])
    self.status = "COMPLETED"


update_table, describe, update_attributes = DynamoHandler.update_table, Table.describe, Item.update_with_attribute_updates
Item.update_with_attribute_updates, TableImport._process_s3_files = put_attributes, import_lines
DynamoHandler.update_table, Table.describe = replicate, describe_with_replicas
DynamoHandler.restore_table_from_backup = DynamoHandler.restore_table_to_point_in_time = restore
