// Package dynamodb holds DynamoDB's resources.
package dynamodb

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

var restoreSources = []string{TableAttr.RestoreSourceName, TableAttr.RestoreSourceTableArn, TableAttr.RestoreBackupArn}

// mayBeRestored reports a table whose keys and capacity can come from another.
func mayBeRestored(d *resource.Data) bool {
	return d.Is(restoreSources...) || !d.Known(restoreSources...)
}

// planOrigin makes a new table for a new origin. One that only leaves the configuration keeps the table and its items.
func planOrigin(_ context.Context, d *resource.Data) error {
	for _, name := range append([]string{TableAttr.RestoreDateTime, TableAttr.RestoreToLatestTime}, restoreSources...) {
		if !d.Creating() && d.Changed(name) && (d.Is(name) || !d.Known(name)) {
			d.PlanReplace(name)
		}
	}
	return nil
}

// readKeysAndReplicas stores the parts of a table whose shape differs from the API's.
func readKeysAndReplicas(ctx context.Context, d *resource.Data, table *types.TableDescription) error {
	listReplicas(d.Object, table)
	return spellKeysAsRead(ctx, d, table)
}

func blocksOf(table *value.Object, block string, items value.Value) []*value.Object {
	return mapSlice(items.Items(), func(item value.Value) *value.Object { return value.BlockOf(table, block, item) })
}

// blockWith returns the one of the blocks whose field has that text, or an empty one.
func blockWith(table *value.Object, block string, among []*value.Object, field, text string) *value.Object {
	if i := slices.IndexFunc(among, func(o *value.Object) bool { return o.String(field) == text }); i >= 0 {
		return among[i]
	}
	return value.BlockOf(table, block, value.Null())
}
