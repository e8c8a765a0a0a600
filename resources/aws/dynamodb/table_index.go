package dynamodb

import (
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

var (
	globalIndexes = TableAttr.GlobalSecondaryIndex
	indexName     = TableAttr.GlobalSecondaryIndexName
)

// planIndexes drops the differences that are only of spelling, and refuses what DynamoDB would refuse only once the
// old table or index is gone.
func planIndexes(_ context.Context, d *resource.Data) error {
	if !d.Known(globalIndexes, TableAttr.BillingMode) {
		return nil
	}
	table := d.Clone()
	complete(table)
	added, removed := addedIndexes(table), value.Removed(table, globalIndexes, definition...)
	if !d.Creating() && len(added) == 0 && (removed.IsZero() || !d.Is(globalIndexes)) {
		d.PlanUnchanged(TableAttr.Attribute) // they follow the indexes, which another resource may own
		if removed.IsZero() && value.Updated(table, definition, globalIndexes).IsZero() {
			d.PlanUnchanged(globalIndexes)
		}
	}
	for _, index := range table.Blocks(globalIndexes) {
		if len(keysOf(index)) == 0 {
			return fmt.Errorf("the index %s needs a key_schema or a hash_key", index.String(indexName))
		}
	}
	for _, index := range added {
		if lacksCapacity(table, index) {
			return fmt.Errorf("the index %s %w", index.String(indexName), errNoCapacity)
		}
	}
	if !d.Known(TableAttr.Attribute, TableAttr.HashKey, TableAttr.RangeKey, TableAttr.LocalSecondaryIndex) || d.Creating() && mayBeRestored(d) {
		return nil
	}
	return checkAttributes(table, added, d.Creating())
}

// planLocalIndexes keeps the table where the official provider does, which tells local indexes apart by name alone.
func planLocalIndexes(_ context.Context, d *resource.Data) error {
	local, name := TableAttr.LocalSecondaryIndex, TableAttr.LocalSecondaryIndexName
	if !d.Creating() && d.Known(local) && d.Changed(local) && !d.Changed(TableAttr.Name, TableAttr.HashKey, TableAttr.RangeKey) &&
		value.Added(d.Object, local, name).IsZero() && value.Removed(d.Object, local, name).IsZero() {
		d.PlanUnchanged(local)
		d.Warn("A local index cannot change, so it stays as it is. To make a new, empty table for it, rename the index or use -replace.")
	}
	return nil
}

func checkAttributes(table *value.Object, added []*value.Object, isNew bool) error {
	var keys, defined []string
	for _, index := range added {
		keys = append(keys, keysOf(index)...)
	}
	if isNew {
		keys = append(keys, table.String(TableAttr.HashKey), table.String(TableAttr.RangeKey))
		keys = append(keys, column(table, TableAttr.LocalSecondaryIndex, TableAttr.LocalSecondaryIndexRangeKey)...)
	}
	defined = column(table, TableAttr.Attribute, TableAttr.AttributeName)
	for _, key := range keys {
		if key != "" && !slices.Contains(defined, key) {
			return fmt.Errorf("%q is a key, so it needs an attribute block", key)
		}
	}
	for _, name := range defined {
		if isNew && !slices.Contains(keys, name) {
			return fmt.Errorf("the attribute %q is no key of the table or of an index; DynamoDB takes only those", name)
		}
	}
	return nil
}

func column(o *value.Object, block, field string) (values []string) {
	for _, item := range o.Blocks(block) {
		values = append(values, item.String(field))
	}
	return values
}

func keysOf(index *value.Object) []string {
	return column(index, TableAttr.GlobalSecondaryIndexKeySchema, TableAttr.GlobalSecondaryIndexKeySchemaAttributeName)
}

// definition is what an index cannot change without being built again.
var definition = []string{
	indexName, TableAttr.GlobalSecondaryIndexKeySchema,
	TableAttr.GlobalSecondaryIndexProjectionType, TableAttr.GlobalSecondaryIndexNonKeyAttributes,
}

func addedIndexes(table *value.Object) []*value.Object {
	return blocksOf(table, globalIndexes, value.Added(table, globalIndexes, definition...))
}

// named returns the index of that name, or an empty one.
func named(table *value.Object, indexes []*value.Object, name string) *value.Object {
	return blockWith(table, globalIndexes, indexes, indexName, name)
}

func editIndexes(table *value.Object, edit func(index *value.Object)) {
	value.SetBlocks(table, globalIndexes, table.Blocks(globalIndexes), func(index *value.Object, _ **value.Object) { edit(index) })
}

func completeIndexes(_ context.Context, d *resource.Data) error {
	complete(d.Object)
	return nil
}

// complete writes each index as a read would show it, so that the two can be compared.
func complete(table *value.Object) {
	editIndexes(table, spellKeys)
	before, added := value.Prior(table).Blocks(globalIndexes), addedIndexes(table)
	editIndexes(table, func(index *value.Object) {
		if name := index.String(indexName); !named(table, added, name).Is(indexName) {
			keepThroughput(index, named(table, before, name))
		}
		for _, unused := range unusedThroughput(table) {
			index.Set(unused, value.Null())
		}
	})
}

// spellKeys fills in the spelling of the keys that is missing. hash_key and range_key can hold only one each.
func spellKeys(index *value.Object) {
	schema, name, role := TableAttr.GlobalSecondaryIndexKeySchema, TableAttr.GlobalSecondaryIndexKeySchemaAttributeName, TableAttr.GlobalSecondaryIndexKeySchemaKeyType
	short := map[string]string{"HASH": TableAttr.GlobalSecondaryIndexHashKey, "RANGE": TableAttr.GlobalSecondaryIndexRangeKey}
	if !index.Is(schema) {
		roles := slices.DeleteFunc([]string{"HASH", "RANGE"}, func(role string) bool { return !index.Is(short[role]) })
		value.SetBlocks(index, schema, roles, func(key *value.Object, of *string) {
			key.SetString(role, *of)
			key.Set(name, index.Get(short[*of]))
		})
	}
	for of, field := range short {
		keys := slices.DeleteFunc(index.Blocks(schema), func(key *value.Object) bool { return key.String(role) != of })
		if index.SetString(field, ""); len(keys) == 1 {
			index.Set(field, keys[0].Get(name))
		}
	}
}

func spellKeysAsRead(_ context.Context, d *resource.Data, _ *types.TableDescription) error {
	editIndexes(d.Object, spellKeys)
	return nil
}

// addPartitionKey gives each local index the table's partition key, which the API wants repeated.
func addPartitionKey(d *resource.Data, indexes []types.LocalSecondaryIndex) {
	key := types.KeySchemaElement{AttributeName: new(d.String(TableAttr.HashKey)), KeyType: types.KeyTypeHash}
	for i, index := range indexes {
		indexes[i].KeySchema = slices.Insert(index.KeySchema, 0, key)
	}
}

func keyNewIndexes(_ context.Context, d *resource.Data, in *dynamodb.CreateTableInput) error {
	addPartitionKey(d, in.LocalSecondaryIndexes)
	return nil
}

func keyRestoredIndexes(_ context.Context, d *resource.Data, in *dynamodb.RestoreTableToPointInTimeInput) error {
	addPartitionKey(d, in.LocalSecondaryIndexOverride)
	return nil
}

func keyBackupIndexes(_ context.Context, d *resource.Data, in *dynamodb.RestoreTableFromBackupInput) error {
	addPartitionKey(d, in.LocalSecondaryIndexOverride)
	return nil
}

// findIndex tells whether a call with a lost reply began to build its index.
func findIndex(_ context.Context, d *resource.Data, out *dynamodb.DescribeTableOutput) error {
	name := value.BlockOf(d.Object, globalIndexes, d.Get(resource.Item)).String(indexName)
	for _, index := range value.Val(out.Table).GlobalSecondaryIndexes {
		if value.Val(index.IndexName) == name && index.IndexStatus != types.IndexStatusDeleting {
			return nil
		}
	}
	return fault.NotFound("the table has no such index")
}
