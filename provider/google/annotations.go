package google

import (
	"context"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// PlanAnnotations plans effective_annotations, which is what is sent.
func PlanAnnotations(_ context.Context, d *lifecycle.Data) error {
	if !d.Known("annotations") {
		d.PlanUnknown("effective_annotations")
		return nil
	}
	effective := relabel(d.StringMap("effective_annotations|old"), d.StringMap("annotations|old"), d.StringMap("annotations"))
	d.Set("effective_annotations", convert.FromMap(effective))
	return nil
}

// SplitAnnotations follows the read of effective_annotations. annotations shows only the keys that it had.
func SplitAnnotations(_ context.Context, d *lifecycle.Data) error {
	d.Set("annotations", convert.FromMap(only(d.StringMap("effective_annotations"), d.StringMap("annotations"))))
	return nil
}
