package meta

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/resource"
)

func readPartition(_ context.Context, d *resource.Data) error {
	region, err := aws.Region(d, "")
	if err != nil {
		return err
	}
	partition := aws.PartitionOf(region)
	d.SetString(PartitionDataAttr.Partition, partition.ID)
	d.SetString(PartitionDataAttr.DnsSuffix, partition.DNSSuffix)
	d.SetString(PartitionDataAttr.ReverseDnsPrefix, partition.ReverseDNSPrefix())
	return nil
}

func readRegion(_ context.Context, d *resource.Data) error {
	inEndpoint, _, _ := strings.Cut(strings.TrimPrefix(d.String(RegionDataAttr.Endpoint), "ec2."), ".")
	region, err := aws.Region(d, cmp.Or(d.String(RegionDataAttr.Region), d.String(RegionDataAttr.Name), inEndpoint))
	if err != nil {
		return err
	}
	endpoint := "ec2." + region + "." + aws.PartitionOf(region).DNSSuffix
	for name, value := range map[string]string{RegionDataAttr.Region: region, RegionDataAttr.Name: region, RegionDataAttr.Endpoint: endpoint} {
		if d.Is(name) && d.String(name) != value {
			return fmt.Errorf("%s is %q, but that of region %s is %q: set only one of region, name and endpoint", name, d.String(name), region, value)
		}
		d.SetString(name, value)
	}
	d.SetString(RegionDataAttr.Description, places[region])
	return nil
}

func readARN(_ context.Context, d *resource.Data) error {
	parts, err := arn.Parse(d.String(ArnDataAttr.Arn))
	if err != nil {
		return err
	}
	d.SetString(ArnDataAttr.Partition, parts.Partition)
	d.SetString(ArnDataAttr.Service, parts.Service)
	d.SetString(ArnDataAttr.Region, parts.Region)
	d.SetString(ArnDataAttr.Account, parts.AccountID)
	d.SetString(ArnDataAttr.Resource, parts.Resource)
	return nil
}
