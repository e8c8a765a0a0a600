package resource

import (
	"cmp"
	"regexp"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/id"
)

// generateNames runs once for a create, so that every attempt sends the same name.
func (d *Data) generateNames() {
	for name, prefix := range d.resource.Generated {
		if !d.Is(name) {
			d.SetString(name, id.PrefixedUniqueId(cmp.Or(d.String(prefix), id.UniqueIdPrefix)))
		}
	}
}

// derive fills in the attributes that follow from others.
func (d *Data) derive() {
	for _, derived := range d.resource.Derived {
		d.Set(derived.Name, derived.Value(d))
	}
	for name, prefix := range d.resource.Generated {
		if match := regexp.MustCompile(`^(.*)\d{18}[0-9a-f]{8}(\.\w+)?$`).FindStringSubmatch(d.String(name)); match != nil {
			d.SetString(prefix, match[1])
		}
	}
}

// deriveAhead fills in those that are still empty and already follow, since a call may need one, such as an ARN.
func (d *Data) deriveAhead() {
	for _, derived := range d.resource.Derived {
		if !d.Is(derived.Name) {
			d.Fill(derived.Name, derived.Value(d))
		}
	}
}

func (d *Data) assignID() { d.Fill("id", d.Format(d.resource.ID)) }
