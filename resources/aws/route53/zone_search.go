package route53

import (
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

func searchZones(ctx context.Context, d *resource.Data) error {
	client, err := newClient(ctx, d)
	if err != nil {
		return err
	}
	attr := ZoneSearchDataAttr
	zones := resource.Paged(ctx, d, "ListHostedZones", func(marker string) ([]types.HostedZone, string, error) {
		out, err := resource.Shared(d, marker, func() (*route53.ListHostedZonesOutput, error) {
			return client.ListHostedZones(ctx, &route53.ListHostedZonesInput{Marker: value.If(marker != "", &marker)})
		})
		return value.Val(out).HostedZones, value.Val(value.Val(out).NextMarker), err
	})
	var failed error
	zone, err := resource.Only(zones, func(zone types.HostedZone) (fits bool) {
		named := !d.Is(attr.Name) || normalName(value.Val(zone.Name)) == normalName(d.String(attr.Name))
		if failed == nil && named && value.Val(zone.Config).PrivateZone == d.Is(attr.PrivateZone, attr.VpcId) {
			failed = d.Call(ctx, "GetHostedZone", func(ctx context.Context) (err error) {
				fits, err = hasVPCAndTags(ctx, d, client, path.Base(value.Val(zone.Id)))
				return value.If(!d.IsNotFound(err), err)
			})
		}
		return fits
	})
	d.SetString(attr.ZoneId, path.Base(value.Val(zone.Id)))
	return cmp.Or(failed, err)
}

func hasVPCAndTags(ctx context.Context, d *resource.Data, client *route53.Client, id string) (bool, error) {
	if vpcID := d.String(ZoneSearchDataAttr.VpcId); vpcID != "" {
		zone, err := getZone(ctx, client, id)
		if err != nil || !slices.ContainsFunc(zone.VPCs, func(vpc types.VPC) bool { return value.Val(vpc.VPCId) == vpcID }) {
			return false, err
		}
	}
	wanted := d.StringMap(ZoneSearchDataAttr.Tags)
	if len(wanted) == 0 {
		return true, nil
	}
	out, err := client.ListTagsForResource(ctx, &route53.ListTagsForResourceInput{ResourceId: &id, ResourceType: types.TagResourceTypeHostedzone})
	for _, tag := range value.Val(value.Val(out).ResourceTagSet).Tags {
		if wanted[value.Val(tag.Key)] == value.Val(tag.Value) {
			delete(wanted, value.Val(tag.Key))
		}
	}
	return len(wanted) == 0, err
}

func showNameServers(ctx context.Context, d *resource.Data, out *route53.GetHostedZoneOutput) error {
	servers, err := nameServers(ctx, d, out)
	d.SetString(ZoneSearchDataAttr.PrimaryNameServer, value.First(servers))
	d.Set(ZoneSearchDataAttr.NameServers, value.FromSlice(servers))
	return err
}
