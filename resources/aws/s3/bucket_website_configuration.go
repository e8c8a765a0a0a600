package s3

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

func parseRoutingRules(document string) (rules []types.RoutingRule, err error) {
	if err := json.Unmarshal([]byte(cmp.Or(document, "[]")), &rules); err != nil {
		return nil, fmt.Errorf("routing_rules is no list of rules: %w", err)
	}
	return value.If(len(rules) > 0, rules), nil
}

func sameRoutingRules(a, b string) bool {
	first, errA := parseRoutingRules(a)
	second, errB := parseRoutingRules(b)
	return errA == nil && errB == nil && reflect.DeepEqual(first, second)
}

// chooseRoutingRules sends the form of the rules that the configuration has, or has just lost. State holds both.
func chooseRoutingRules(_ context.Context, d *resource.Data, in *s3.PutBucketWebsiteInput) (err error) {
	attr := BucketWebsiteConfigurationAttr
	switch {
	case d.Is(attr.RedirectAllRequestsTo):
		in.WebsiteConfiguration.RoutingRules = nil
	case d.Configured(attr.RoutingRules), d.Changed(attr.RoutingRules) && !d.Changed(attr.RoutingRule):
		in.WebsiteConfiguration = cmp.Or(in.WebsiteConfiguration, &types.WebsiteConfiguration{})
		in.WebsiteConfiguration.RoutingRules, err = parseRoutingRules(d.String(attr.RoutingRules))
	}
	return err
}

func describeWebsite(ctx context.Context, d *resource.Data, out *s3.GetBucketWebsiteOutput) error {
	var rules []map[string]map[string]*string
	encoded, err := json.Marshal(out.RoutingRules)
	if err == nil {
		err = json.Unmarshal(encoded, &rules)
	}
	if err != nil {
		return err
	}
	for _, rule := range rules { // the SDK's structs spell out what is unset
		maps.DeleteFunc(rule, func(_ string, part map[string]*string) bool { return part == nil })
		for _, part := range rule {
			maps.DeleteFunc(part, func(name string, text *string) bool { return text == nil || name == "Protocol" && *text == "" })
		}
	}
	d.SetString(BucketWebsiteConfigurationAttr.RoutingRules, value.FromJSON(rules).String())
	return setWebsiteEndpoint(ctx, d, out)
}

// dashedRegions are those whose website domain has a dash, and not a dot, ahead of the region.
var dashedRegions = []string{
	"ap-northeast-1", "ap-southeast-1", "ap-southeast-2", "eu-west-1", "sa-east-1", "us-east-1", "us-gov-west-1", "us-west-1", "us-west-2",
}

// setWebsiteEndpoint needs no GetBucketLocation, since a bucket answers only in its own region.
func setWebsiteEndpoint(_ context.Context, d *resource.Data, _ *s3.GetBucketWebsiteOutput) error {
	attr := BucketWebsiteConfigurationAttr
	region, separator := d.String(attr.Region), "."
	if slices.Contains(dashedRegions, region) {
		separator = "-"
	}
	domain := "s3-website" + separator + region + "." + aws.PartitionOf(region).DNSSuffix
	d.SetString(attr.WebsiteDomain, domain)
	d.SetString(attr.WebsiteEndpoint, d.String(attr.Bucket)+"."+domain)
	return nil
}
