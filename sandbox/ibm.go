package sandbox

import "terraform.local/steady/sandbox/ibm"

// IBM gives the tenant's IBM Cloud accounts, seeded instances and controls.
func (t *Tenant) IBM() *ibm.Customer { return ibm.CustomerOf(t.Tenant) }
