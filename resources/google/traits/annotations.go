package traits

import (
	"context"

	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// PlanAnnotations plans effective_annotations, which is what is sent.
func PlanAnnotations(_ context.Context, d *resource.Data) error {
	if !d.Known("annotations") {
		d.PlanUnknown("effective_annotations")
		return nil
	}
	effective := relabel(value.Prior(d.Object).StringMap("effective_annotations"), value.Prior(d.Object).StringMap("annotations"), d.StringMap("annotations"))
	d.Set("effective_annotations", value.FromMap(effective))
	return nil
}

// SplitAnnotations follows the read of effective_annotations. annotations shows only the keys that it had.
func SplitAnnotations(_ context.Context, d *resource.Data) error {
	d.Set("annotations", value.FromMap(only(d.StringMap("effective_annotations"), d.StringMap("annotations"))))
	return nil
}
