// Package resources lists every resource and data source. Each is a YAML spec under <cloud>/<service>/.
package resources

import "terraform.local/steady/provider/resource"

// under puts a cloud's resources under its policy.
func under(policy *resource.Policy, resources ...*resource.Resource) []*resource.Resource {
	for _, resource := range resources {
		resource.Policy = policy
	}
	return resources
}
