package aws

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"terraform.local/steady/provider/resource"
)

// olderEndpoint reads the variables that the official provider had for three services before the SDK had its own.
func olderEndpoint(api string) string {
	name := strings.ToUpper(api)
	if !slices.Contains([]string{"iam", "s3", "sts"}, api) || os.Getenv("AWS_ENDPOINT_URL_"+name) != "" {
		return ""
	}
	return cmp.Or(os.Getenv("TF_AWS_"+name+"_ENDPOINT"), os.Getenv("AWS_"+name+"_ENDPOINT"))
}

// S3IsElsewhere reports that S3 alone has an endpoint of its own, as a store that imitates it does.
func S3IsElsewhere(d *resource.Data) bool {
	c := cloudOf(d)
	return cmp.Or(c.endpoint("s3"), os.Getenv("AWS_ENDPOINT_URL_S3"), olderEndpoint("s3")) != "" &&
		cmp.Or(c.endpoint("s3control"), os.Getenv("AWS_ENDPOINT_URL_S3_CONTROL")) == ""
}
