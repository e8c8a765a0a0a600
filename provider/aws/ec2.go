package aws

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/xml"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/setting"
	"terraform.local/steady/provider/value"
)

// DefaultSecurityGroup returns the id of a VPC's default group. EC2's own client is too large to link for one call.
func DefaultSecurityGroup(ctx context.Context, d *resource.Data, vpc string) (string, error) {
	response, err := cloudOf(d).askEC2(ctx, d.InRole(resource.RoleRegion), url.Values{
		"Action": {"DescribeSecurityGroups"}, "Version": {"2016-11-15"},
		"Filter.1.Name": {"vpc-id"}, "Filter.1.Value.1": {vpc},
		"Filter.2.Name": {"group-name"}, "Filter.2.Value.1": {"default"},
	})
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	var reply struct {
		Group   string `xml:"securityGroupInfo>item>groupId"`
		Code    string `xml:"Errors>Error>Code"`
		Message string `xml:"Errors>Error>Message"`
	}
	switch err = xml.NewDecoder(response.Body).Decode(&reply); {
	case response.StatusCode != http.StatusOK:
		return "", &fault.Fault{Status: response.StatusCode, Code: reply.Code, Message: "EC2 DescribeSecurityGroups: " + cmp.Or(reply.Message, response.Status)}
	case err == nil && reply.Group == "":
		return "", fmt.Errorf("EC2 lists no default security group in %s: set replacement_security_group_ids", vpc)
	}
	return reply.Group, err
}

func (c *cloud) askEC2(ctx context.Context, region string, form url.Values) (*http.Response, error) {
	config, err := c.config()
	if err != nil {
		return nil, err
	}
	credentials, err := config.Credentials.Retrieve(ctx)
	if err != nil {
		return nil, err
	}
	body := form.Encode()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.ec2Endpoint(config, region), strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if err := v4.NewSigner().SignHTTP(ctx, credentials, request, fmt.Sprintf("%x", sha256.Sum256([]byte(body))), "ec2", region, time.Now()); err != nil {
		return nil, err
	}
	return config.HTTPClient.Do(request)
}

func (c *cloud) ec2Endpoint(config sdk.Config, region string) string {
	partition := PartitionOf(region)
	fips := setting.OrEnv(c.settings, "use_fips_endpoint", "AWS_USE_FIPS_ENDPOINT") == "true" && partition.ID != "aws-us-gov" // where the usual host is one
	own := fmt.Sprintf("https://ec2%s.%s.%s", value.If(fips, "-fips"), region, partition.DNSSuffix)
	return cmp.Or(c.endpoint("ec2"), os.Getenv("AWS_ENDPOINT_URL_EC2"), value.Val(config.BaseEndpoint), own)
}
