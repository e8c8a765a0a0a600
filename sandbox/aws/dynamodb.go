package aws

import (
	"maps"
	"slices"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

func init() {
	behaviours["dynamodb Table"] = behaviour{editIndexes, showTable}
	handlers["dynamodb"] = map[string]handler{"ImportTable": oncePerToken(importTable)}
}

// importTable gives moto its own name for the bucket, and has Objects list the table. moto reads only DynamoDB JSON.
func importTable(c *call) (*sim.Reply, error) {
	table, sent := doc{"TableName": raw.Text(c.sent, "TableCreationParameters", "TableName")}, raw.Clone(c.sent)
	if _, err := c.ask("DescribeTable", table); err == nil {
		return nil, refuse("ResourceInUseException", "Table already exists: %s", table["TableName"])
	}
	raw.Set(sent, "S3BucketSource.S3Bucket", c.stored(raw.Text(sent, "S3BucketSource", "S3Bucket")))
	c.made.Store(made{c.scope, c.api, c.api.Objects["Table"], string(encode(table))}, true)
	return c.forwardWith(encode(sent))
}

const (
	globalIndexes = "GlobalSecondaryIndexes"
	backfilling   = "backfilling"
)

// editIndexes applies UpdateTable's changes to the global indexes. DynamoDB builds or removes one at a time, and
// keeps the definitions of exactly those attributes that are keys.
func editIndexes(c *call, table, old doc) error {
	if c.Call != "UpdateTable" {
		return nil
	}
	id := c.noteID(raw.Text(table, "TableName"))
	indexes, busy := children(table, globalIndexes), c.marked(backfilling, id)
	var created doc
	for _, update := range children(c.sent, "GlobalSecondaryIndexUpdates") {
		for action := range update {
			change := raw.Clone(raw.Child(update, action))
			at := slices.IndexFunc(indexes, func(index doc) bool { return index["IndexName"] == change["IndexName"] })
			switch {
			case action != "Update" && busy:
				return refuse("LimitExceededException", "Subscriber limit exceeded: Only 1 online index can be created or deleted simultaneously per table")
			case action == "Create" && at >= 0:
				return refuse("ValidationException", "Attempting to create an index which already exists")
			case action == "Create":
				indexes, created, busy = append(indexes, change), change, true
			case at < 0:
				return refuse("ResourceNotFoundException", "Requested resource not found: Index %s for table %s", change["IndexName"], table["TableName"])
			case action == "Delete":
				indexes, busy = slices.Delete(indexes, at, at+1), true
			default:
				maps.Copy(indexes[at], raw.Merged(indexes[at], change))
			}
		}
	}
	table[globalIndexes] = raw.Array(indexes)

	sent, keys := byAttribute(c.sent, "AttributeDefinitions"), byAttribute(table, "KeySchema")
	for name := range byAttribute(created, "KeySchema") {
		if sent[name] == nil {
			return refuse("ValidationException", "One or more parameter values were invalid: Some index key attributes are not defined in AttributeDefinitions. Keys: [%s]", name)
		}
	}
	for _, index := range append(indexes, children(table, "LocalSecondaryIndexes")...) {
		maps.Copy(keys, byAttribute(index, "KeySchema"))
	}
	definitions := fill(byAttribute(old, "AttributeDefinitions"), sent)
	table["AttributeDefinitions"] = nil
	for _, name := range slices.Sorted(maps.Keys(keys)) {
		table["AttributeDefinitions"] = append(items(table, "AttributeDefinitions"), definitions[name])
	}
	if created != nil { // the table is active again before its new index is
		timing := c.Tenant.Timing()
		c.markWith(backfilling, id, created, 2*timing.Of(id, timing.Operation))
	}
	return nil
}

func byAttribute(d doc, field string) doc {
	found := doc{}
	for _, item := range children(d, field) {
		found[raw.Text(item, "AttributeName")] = item
	}
	return found
}

func showTable(c *call, table doc) {
	if encryption := raw.Child(table, "SSEDescription"); encryption != nil && encryption["KMSMasterKeyArn"] == nil {
		key, _ := c.askOf("kms", "DescribeKey", doc{"KeyId": "alias/aws/dynamodb"}) // moto makes it when first asked
		encryption["KMSMasterKeyArn"] = raw.At(key, "KeyMetadata", "Arn")
	}
	building := c.note(backfilling, c.noteID(raw.Text(table, "TableName")))
	for _, index := range children(table, globalIndexes) {
		if index["IndexName"] == building["IndexName"] || table["TableStatus"] == "CREATING" {
			index["IndexStatus"] = "CREATING"
		}
	}
}
