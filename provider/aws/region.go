package aws

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/setting"
)

// homeRegion serves the APIs that have no regions, when the provider names none.
const homeRegion = "us-east-1"

// Partition is a group of regions with accounts and host names of its own.
type Partition struct{ ID, DNSSuffix, regionPrefix string }

var partitions = []Partition{
	{"aws-cn", "amazonaws.com.cn", "cn-"},
	{"aws-us-gov", "amazonaws.com", "us-gov-"},
	{"aws-eusc", "amazonaws.eu", "eusc-"},
	{"aws-iso", "c2s.ic.gov", "us-iso-"},
	{"aws-iso-b", "sc2s.sgov.gov", "us-isob-"},
	{"aws-iso-e", "cloud.adc-e.uk", "eu-isoe-"},
	{"aws-iso-f", "csp.hci.ic.gov", "us-isof-"},
	{"aws", "amazonaws.com", ""},
}

// PartitionOf goes by the region's name, so that it also knows regions that open later.
func PartitionOf(region string) Partition {
	return partitions[slices.IndexFunc(partitions, func(p Partition) bool { return strings.HasPrefix(region, p.regionPrefix) })]
}

// ReverseDNSPrefix returns the DNS suffix with its labels in reverse.
func (p Partition) ReverseDNSPrefix() string {
	labels := strings.Split(p.DNSSuffix, ".")
	slices.Reverse(labels)
	return strings.Join(labels, ".")
}

func isRegion(name string) bool {
	return regexp.MustCompile(`^[a-z]+(-[a-z]+)+-\d+$|^aws(-[a-z]+)*-global$`).MatchString(name)
}

// Region returns the named region, or else the provider's, and fails if that is none of AWS's.
func Region(d *resource.Data, named string) (region string, err error) {
	if region = named; region == "" {
		if region, err = cloudOf(d).defaultRegion(); err != nil {
			return "", err
		}
	}
	return cloudOf(d).regionFor("", region)
}

// defaultRegion returns "" if there is none, or none yet.
func (c *cloud) defaultRegion() (string, error) {
	if !c.settings.Known("region") {
		return "", nil
	}
	if region := c.namedRegion(); region != "" {
		return region, nil
	}
	if !c.settings.Known("profile", "shared_config_files") {
		return "", nil
	}
	config, err := c.config()
	return config.Region, err
}

func (c *cloud) namedRegion() string {
	return setting.OrEnv(c.settings, "region", "AWS_REGION", "AWS_DEFAULT_REGION")
}

// regionFor checks the region of a client. The provider's may be meant for another cloud, which must not stop global APIs.
func (c *cloud) regionFor(api, region string) (string, error) {
	switch {
	case api == "sts" && c.settings.Is("sts_region"):
		return c.settings.String("sts_region"), nil
	case isRegion(region), region != "" && c.settings.Bool("skip_region_validation"):
		return region, nil
	case api == "sts", api == "iam", api == "route53":
		return homeRegion, nil
	case region == "":
		return "", errors.New("no AWS region is set: set region in the provider block or on the resource, or set AWS_REGION")
	}
	return "", fmt.Errorf("%q is not an AWS region, such as us-east-1. For a service that only imitates AWS, set skip_region_validation", region)
}
