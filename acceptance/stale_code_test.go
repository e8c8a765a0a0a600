package acceptance

import (
	"testing"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

// When only the code changes, no argument shows that a read is from before the update.
func TestNewCodeOutlastsStaleReads(t *testing.T) {
	const version = "output \"version\" { value = " + gcfAddress + ".version_id }\n"
	first := func(code string) string { return gcfConfig(`content = "`+code+`"`, "") + version }
	second := func(code string) string { return gen2{object: "code.zip", code: code}.config() }
	stale := func(service, call string, skip int) sim.Fault {
		return sim.Fault{Service: service, Call: call, Kind: sim.Stale, Skip: skip, Times: 2}
	}
	for name, test := range map[string]struct {
		config func(code string) string
		faults []sim.Fault
	}{
		"first generation":  {first, []sim.Fault{stale(gcfAPI, "Projects.Locations.Functions.Get", 0)}},
		"second generation": {second, []sim.Fault{stale(gen2API, "Projects.Locations.Functions.Get", 0)}},
		"an adopted upload": {second, []sim.Fault{
			{Service: "storage/v1", Call: "Objects.Insert", Kind: sim.Lost, Times: 1}, stale("storage/v1", "Objects.Get", 1),
		}},
	} {
		t.Run(name, func(t *testing.T) {
			c := acctest.New(t)
			dir := c.Dir(test.config("one"))
			c.Apply(dir)
			c.Rewrite(dir, test.config("two"))
			plan := c.Plan(dir)
			for _, fault := range test.faults {
				c.Inject(fault)
			}
			_, err := plan.Apply(t.Context())
			c.Must(err)
			c.Tenant().ClearFaults()
			c.Must(dir.CheckEmptyPlan(t.Context()))
			c.Destroy(dir)
		})
	}
}
