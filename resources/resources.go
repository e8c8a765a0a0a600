// Package resources lists every resource and data source. Each is a YAML spec under <cloud>/<service>/.
package resources

import "terraform.local/steady/provider/lifecycle"

// under puts a cloud's resources under its policy.
func under(policy *lifecycle.Policy, resources ...*lifecycle.Resource) []*lifecycle.Resource {
	for _, resource := range resources {
		resource.Policy = policy
	}
	return resources
}
