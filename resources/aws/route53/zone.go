package route53

import (
	"context"
	"path"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

const (
	tagsPerCall = 10
	// setsPerChange keeps a change of ordinary records within Route 53's limits on values and characters.
	setsPerChange = 100
)

func getZone(ctx context.Context, client *route53.Client, id string) (*route53.GetHostedZoneOutput, error) {
	out, err := client.GetHostedZone(ctx, &route53.GetHostedZoneInput{Id: &id})
	if err == nil {
		_, err = resource.Need(out.HostedZone)
	}
	return out, err
}

func buildVPC(d *resource.Data, block *value.Object) (*types.VPC, error) {
	region, err := aws.Region(d, block.String(ZoneAttr.VpcVpcRegion))
	return &types.VPC{VPCId: new(block.String(ZoneAttr.VpcVpcId)), VPCRegion: types.VPCRegion(region)}, err
}

// completeZone adds the reference by which Route 53 refuses a second send, and the one VPC that a new zone takes.
func completeZone(_ context.Context, d *resource.Data, in *route53.CreateHostedZoneInput) (err error) {
	in.CallerReference = new(d.Token())
	if d.SetString(ZoneAttr.CallerReference, d.Token()); d.Is(ZoneAttr.Vpc) {
		in.VPC, err = buildVPC(d, d.Block(ZoneAttr.Vpc))
	}
	return err
}

// findZone goes by the caller reference, which no zone can have ahead of the first send.
func findZone(ctx context.Context, d *resource.Data) error {
	if !d.Is(ZoneAttr.CallerReference) {
		return fault.NotFound("nothing was sent yet")
	}
	client, err := newClient(ctx, d)
	if err != nil {
		return err
	}
	out, err := client.ListHostedZonesByName(ctx, &route53.ListHostedZonesByNameInput{DNSName: new(d.String(ZoneAttr.Name))})
	if err != nil {
		return err
	}
	zone := value.Find(out.HostedZones, func(zone types.HostedZone) bool {
		return value.Val(zone.CallerReference) == d.String(ZoneAttr.CallerReference)
	})
	if zone.Id == nil {
		return fault.NotFound("no zone has the caller reference")
	}
	d.SetString(ZoneAttr.ZoneId, path.Base(*zone.Id))
	return nil
}

// nameServers puts the primary one first. A private zone names its own only in its NS record.
func nameServers(ctx context.Context, d *resource.Data, out *route53.GetHostedZoneOutput) (servers []string, _ error) {
	zone, err := resource.Need(out.HostedZone)
	if err != nil || !value.Val(zone.Config).PrivateZone {
		return value.Val(out.DelegationSet).NameServers, err
	}
	client, err := newClient(ctx, d)
	if err != nil {
		return nil, err
	}
	err = listRecordSets(ctx, d, client, &route53.ListResourceRecordSetsInput{
		HostedZoneId: zone.Id, StartRecordName: zone.Name, StartRecordType: types.RRTypeNs, MaxItems: new(int32(1)),
	}).Each(func(set types.ResourceRecordSet) bool {
		for _, record := range set.ResourceRecords {
			servers = append(servers, value.Val(record.Value))
		}
		return false
	})
	return servers, err
}

func readZone(ctx context.Context, d *resource.Data, out *route53.GetHostedZoneOutput) error {
	servers, err := nameServers(ctx, d, out)
	d.SetString(ZoneAttr.PrimaryNameServer, value.First(servers))
	d.Set(ZoneAttr.NameServers, value.FromSlice(slices.Sorted(slices.Values(servers))))
	d.Set(ZoneAttr.Comment, value.FromPtr(value.Val(value.Val(out.HostedZone).Config).Comment))
	return err
}

func changeTags(ctx context.Context, d *resource.Data) error {
	client, err := newClient(ctx, d)
	send := func(added []types.Tag, removed []string) {
		if err == nil {
			_, err = client.ChangeTagsForResource(ctx, &route53.ChangeTagsForResourceInput{
				ResourceId: new(d.ID()), ResourceType: types.TagResourceTypeHostedzone, AddTags: added, RemoveTagKeys: removed,
			})
		}
	}
	for keys := range slices.Chunk(value.Slice[string](value.Removed(d.Object, ZoneAttr.TagsAll)), tagsPerCall) {
		send(nil, keys)
	}
	for tags := range slices.Chunk(value.Pairs(value.Added(d.Object, ZoneAttr.TagsAll), func(key, text value.Value) types.Tag {
		return types.Tag{Key: new(key.String()), Value: new(text.String())}
	}), tagsPerCall) {
		send(tags, nil)
	}
	return err
}

// changeVPCs adds before it removes, since a private zone needs one VPC. Neither call can be repeated, so each attempt
// starts from what the zone has.
func changeVPCs(ctx context.Context, d *resource.Data) error {
	client, err := newClient(ctx, d)
	if err != nil {
		return err
	}
	zone, err := getZone(ctx, client, d.ID())
	if err != nil {
		return err
	}
	held := func(item value.Value) types.VPC {
		id := value.BlockOf(d.Object, ZoneAttr.Vpc, item).String(ZoneAttr.VpcVpcId)
		return value.Find(zone.VPCs, func(vpc types.VPC) bool { return value.Val(vpc.VPCId) == id })
	}
	for _, item := range value.Added(d.Object, ZoneAttr.Vpc, ZoneAttr.VpcVpcId).Items() {
		if held(item).VPCId != nil {
			continue
		}
		vpc, err := buildVPC(d, value.BlockOf(d.Object, ZoneAttr.Vpc, item))
		if err != nil {
			return err
		}
		out, err := client.AssociateVPCWithHostedZone(ctx, &route53.AssociateVPCWithHostedZoneInput{HostedZoneId: new(d.ID()), VPC: vpc})
		if err != nil {
			return err
		}
		d.SetString(ZoneAttr.ChangeId, changeID(out.ChangeInfo))
	}
	for _, item := range value.Removed(d.Object, ZoneAttr.Vpc, ZoneAttr.VpcVpcId).Items() {
		if vpc := held(item); vpc.VPCId != nil {
			out, err := client.DisassociateVPCFromHostedZone(ctx, &route53.DisassociateVPCFromHostedZoneInput{HostedZoneId: new(d.ID()), VPC: &vpc})
			if err != nil {
				return err
			}
			d.SetString(ZoneAttr.ChangeId, changeID(out.ChangeInfo))
		}
	}
	return nil
}

// emptyZone deletes all records but the zone's own NS and SOA. The zone can go before that has spread.
func emptyZone(ctx context.Context, d *resource.Data) error {
	client, err := newClient(ctx, d)
	if err != nil {
		return err
	}
	var changes []types.Change
	err = listRecordSets(ctx, d, client, &route53.ListResourceRecordSetsInput{HostedZoneId: new(d.ID())}).Each(func(set types.ResourceRecordSet) bool {
		if normalName(value.Val(set.Name)) != normalName(d.String(ZoneAttr.Name)) || set.Type != types.RRTypeNs && set.Type != types.RRTypeSoa {
			changes = append(changes, deleting(&set))
		}
		return true
	})
	for some := range slices.Chunk(changes, setsPerChange) {
		if err == nil {
			_, err = change(ctx, d, d.ID(), some)
		}
	}
	return err
}

func stopSigning(ctx context.Context, d *resource.Data) error {
	client, err := newClient(ctx, d)
	if err != nil {
		return err
	}
	signing, err := client.GetDNSSEC(ctx, &route53.GetDNSSECInput{HostedZoneId: new(d.ID())})
	if err != nil || value.Val(value.Val(signing.Status).ServeSignature) != "SIGNING" {
		return err
	}
	out, err := client.DisableHostedZoneDNSSEC(ctx, &route53.DisableHostedZoneDNSSECInput{HostedZoneId: new(d.ID())})
	d.SetString(ZoneAttr.ChangeId, changeID(value.Val(out).ChangeInfo))
	return value.If(!d.Fault(err).HasCode("DNSSECNotFound"), err)
}
