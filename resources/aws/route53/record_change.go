package route53

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/retry"
	"terraform.local/steady/provider/value"
)

// gatherFor is how long a change waits for others of its zone. Terraform starts them within moments of each other, and an
// account may send only five requests a second.
const gatherFor = 50 * time.Millisecond

// changesOf returns one record's part in a request.
type changesOf func(record *resource.Data) []types.Change

func putting(record *resource.Data) []types.Change {
	action := types.ChangeActionUpsert
	if (record.Creating() || record.Changed(RecordAttr.Type, RecordAttr.SetIdentifier)) && !record.Bool(RecordAttr.AllowOverwrite) {
		action = types.ChangeActionCreate
	}
	return []types.Change{{Action: action, ResourceRecordSet: recordSet(record.Object)}}
}

func deleting(set *types.ResourceRecordSet) types.Change {
	return types.Change{Action: types.ChangeActionDelete, ResourceRecordSet: set}
}

func gather(ctx context.Context, d *resource.Data) []*resource.Data {
	retry.Sleep(ctx, gatherFor)
	return d.Write().Batch()
}

func putRecords(ctx context.Context, d *resource.Data) error {
	return sendBatch(ctx, gather(ctx, d), putting)
}

func moveRecords(ctx context.Context, d *resource.Data) error { return replaceRecords(ctx, d, putting) }

func deleteRecords(ctx context.Context, d *resource.Data) error {
	return replaceRecords(ctx, d, func(*resource.Data) []types.Change { return nil })
}

// replaceRecords deletes each record and makes its further changes, all at once. Route 53 deletes only what is named
// exactly. State nearly always does that, so the zone is read only after a refusal, when the record is alone.
func replaceRecords(ctx context.Context, d *resource.Data, further changesOf) error {
	batch := gather(ctx, d)
	err := sendBatch(ctx, batch, func(record *resource.Data) []types.Change {
		return append([]types.Change{deleting(recordSet(value.Prior(record.Object)))}, further(record)...)
	})
	f, changes := d.Fault(err), further(d)
	switch {
	case len(batch) > 1 || !f.HasCode("InvalidChangeBatch", "InvalidInput"):
		return err
	case strings.Contains(f.Message, "but it was not found"):
	case strings.Contains(f.Message, "HostedZone must contain"): // its own NS and SOA records, which go with it
	case strings.Contains(f.Message, "do not match") || f.HasCode("InvalidInput"):
		if err := d.Confirm(ctx, "ListResourceRecordSets", func(ctx context.Context) error {
			held, err := findRecordSet(ctx, d, recordSet(value.Prior(d.Object)))
			changes = slices.Insert(further(d), 0, deleting(held))
			return err
		}); err != nil {
			return err
		}
	default:
		return err
	}
	return sendBatch(ctx, batch, func(*resource.Data) []types.Change { return changes })
}

// sendBatch sends the records' changes in one request, and tells each record which change to wait for.
func sendBatch(ctx context.Context, batch []*resource.Data, of changesOf) error {
	var changes []types.Change
	for _, record := range batch {
		changes = append(changes, of(record)...)
	}
	id, err := change(ctx, batch[0], batch[0].String(RecordAttr.ZoneId), changes)
	if err != nil {
		return err
	}
	for _, record := range batch {
		record.SetString(RecordAttr.ChangeId, id)
		setKey(record)
	}
	return nil
}

// change returns the change's id, which is empty if there was nothing to send.
func change(ctx context.Context, d *resource.Data, zone string, changes []types.Change) (string, error) {
	client, err := newClient(ctx, d)
	if err != nil || len(changes) == 0 {
		return "", err
	}
	out, err := resource.Filled(client.ChangeResourceRecordSets(ctx, &route53.ChangeResourceRecordSetsInput{
		HostedZoneId: &zone, ChangeBatch: &types.ChangeBatch{Changes: changes},
	}))
	if refusal, is := errors.AsType[*types.InvalidChangeBatch](err); is && len(refusal.Messages) > 0 {
		refusal.Message = new(strings.Join(refusal.Messages, "; ")) // the SDK's own message leaves the reasons out
	}
	return changeID(value.Val(out).ChangeInfo), err
}

func changeID(info *types.ChangeInfo) string {
	return value.If(info != nil, path.Base(value.Val(value.Val(info).Id)))
}
