package dynamodb

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// A table and its global indexes have the same arguments for throughput, so the table's names serve for both.

const (
	noLimit = int64(-1)
	// DynamoDB starts a table with at most this much warm throughput.
	usualWarmReads, usualWarmWrites = 12000, 4000
)

func isProvisioned(table *value.Object) bool {
	return table.String(TableAttr.BillingMode) == string(types.BillingModeProvisioned)
}

// unusedThroughput lists the arguments of the other billing mode.
func unusedThroughput(table *value.Object) []string {
	if isProvisioned(table) {
		return []string{TableAttr.OnDemandThroughput}
	}
	return []string{TableAttr.ReadCapacity, TableAttr.WriteCapacity}
}

// keepThroughput takes from an index as it was what the configuration leaves to the cloud.
func keepThroughput(index, old *value.Object) {
	kept := []string{TableAttr.ReadCapacity, TableAttr.WriteCapacity}
	if index.Is(TableAttr.OnDemandThroughput) {
		kept = append(kept, TableAttr.OnDemandThroughputMaxReadRequestUnits, TableAttr.OnDemandThroughputMaxWriteRequestUnits)
	}
	for _, name := range kept {
		index.Set(name, index.Get(name).Or(old.Get(name)))
	}
	keepWarm(index, old)
}

// keepWarm never lowers warm throughput. DynamoDB raises it as the load grows, and has no way back but a new table.
func keepWarm(now, old *value.Object) {
	for _, name := range []string{TableAttr.WarmThroughputReadUnitsPerSecond, TableAttr.WarmThroughputWriteUnitsPerSecond} {
		if now.Is(TableAttr.WarmThroughput) && now.Int(name) < old.Int(name) {
			now.Set(name, old.Get(name))
		}
	}
}

var errNoCapacity = errors.New("needs a read_capacity and a write_capacity of at least 1, since billing_mode is PROVISIONED")

func lacksCapacity(table, part *value.Object) bool {
	return isProvisioned(table) && (!part.Is(TableAttr.ReadCapacity) || !part.Is(TableAttr.WriteCapacity))
}

func planThroughput(_ context.Context, d *resource.Data) error {
	if d.Creating() && !mayBeRestored(d) && d.Known(TableAttr.BillingMode, TableAttr.ReadCapacity, TableAttr.WriteCapacity) && lacksCapacity(d.Object, d.Object) {
		return fmt.Errorf("the table %w", errNoCapacity)
	}
	if d.Known(TableAttr.WarmThroughput) {
		keepWarm(d.Object, value.Prior(d.Object))
	}
	return nil
}

// provisionAll gives a table that leaves on-demand billing the capacity of each index in the same call. Capacity that
// is not known, as under ignore_changes with autoscaling, starts at 1.
func provisionAll(_ context.Context, d *resource.Data, in *dynamodb.UpdateTableInput) error {
	if !d.Changed(TableAttr.BillingMode) || !isProvisioned(d.Object) {
		return nil
	}
	capacity := func(o *value.Object) *types.ProvisionedThroughput {
		return &types.ProvisionedThroughput{
			ReadCapacityUnits: new(max(1, o.Int(TableAttr.ReadCapacity))), WriteCapacityUnits: new(max(1, o.Int(TableAttr.WriteCapacity))),
		}
	}
	in.ProvisionedThroughput = capacity(d.Object)
	added := addedIndexes(d.Object)
	for _, index := range d.Blocks(globalIndexes) {
		if name := index.String(indexName); !named(d.Object, added, name).Is(indexName) {
			update := &types.UpdateGlobalSecondaryIndexAction{IndexName: &name, ProvisionedThroughput: capacity(index)}
			in.GlobalSecondaryIndexUpdates = append(in.GlobalSecondaryIndexUpdates, types.GlobalSecondaryIndexUpdate{Update: update})
		}
	}
	return nil
}

// liftLimits asks for no limit where none is set, since DynamoDB keeps one that a call leaves out.
func liftLimits(_ context.Context, _ *resource.Data, in *dynamodb.UpdateTableInput) error {
	limits := &in.OnDemandThroughput
	if len(in.GlobalSecondaryIndexUpdates) > 0 {
		limits = &in.GlobalSecondaryIndexUpdates[0].Update.OnDemandThroughput
	}
	set := value.Val(*limits)
	*limits = &types.OnDemandThroughput{
		MaxReadRequestUnits:  new(cmp.Or(value.Val(set.MaxReadRequestUnits), noLimit)),
		MaxWriteRequestUnits: new(cmp.Or(value.Val(set.MaxWriteRequestUnits), noLimit)),
	}
	return nil
}

// describeTable shows throughput that nobody asked for as none.
func describeTable(ctx context.Context, d *resource.Data, client *dynamodb.Client, in *dynamodb.DescribeTableInput) (*dynamodb.DescribeTableOutput, error) {
	out, err := client.DescribeTable(ctx, in)
	if err != nil || out.Table == nil {
		return out, err
	}
	table := out.Table
	table.OnDemandThroughput = spellLimits(d.Object, table.OnDemandThroughput)
	if warm := table.WarmThroughput; warm != nil && isUsualWarm(d.Object, warm.ReadUnitsPerSecond, warm.WriteUnitsPerSecond) {
		table.WarmThroughput = nil
	}
	for i := range table.GlobalSecondaryIndexes {
		index := &table.GlobalSecondaryIndexes[i]
		present := named(d.Object, d.Blocks(globalIndexes), value.Val(index.IndexName))
		index.OnDemandThroughput = spellLimits(present, index.OnDemandThroughput)
		if warm := index.WarmThroughput; warm != nil && isUsualWarm(present, warm.ReadUnitsPerSecond, warm.WriteUnitsPerSecond) {
			index.WarmThroughput = nil
		}
	}
	return out, nil
}

func isUsualWarm(present *value.Object, reads, writes *int64) bool {
	r, w := value.Val(reads), value.Val(writes)
	return !present.Is(TableAttr.WarmThroughput) && (r < usualWarmReads && w < usualWarmWrites || r == usualWarmReads && w == usualWarmWrites)
}

// spellLimits writes the lack of a limit as the present value does, which is as -1 or not at all.
func spellLimits(present *value.Object, read *types.OnDemandThroughput) *types.OnDemandThroughput {
	spell := func(name string, limit *int64) *int64 {
		if value.Val(limit) > 0 {
			return limit
		}
		return value.If(present.Int(name) == noLimit, new(noLimit))
	}
	limits := types.OnDemandThroughput{
		MaxReadRequestUnits:  spell(TableAttr.OnDemandThroughputMaxReadRequestUnits, value.Val(read).MaxReadRequestUnits),
		MaxWriteRequestUnits: spell(TableAttr.OnDemandThroughputMaxWriteRequestUnits, value.Val(read).MaxWriteRequestUnits),
	}
	return value.If(limits.MaxReadRequestUnits != nil || limits.MaxWriteRequestUnits != nil, &limits)
}
