package spectest

import (
	"os"

	"github.com/zclconf/go-cty/cty"

	"terraform.local/steady/internal/example"
)

// checkImportTakesOver forgets the subject and imports it under the configuration that made it. That may fill in
// state, but must write nothing to the cloud and leave nothing to plan. State is put back afterwards.
func (r *trial) checkImportTakesOver() {
	r.t.Helper()
	ids := r.importIDs()
	if len(ids) == 0 {
		return
	}
	r.step("forget it, and import it with the same configuration")
	config := r.config
	state, err := os.ReadFile(r.statePath())
	r.Must(err)
	_, err = r.dir.Run(r.t.Context(), "state", "rm", r.Address())
	r.Must(err)
	file, _ := r.parse(config)
	r.addImport(file, example.Subject).SetAttributeValue("id", cty.StringVal(ids[0]))
	r.write(string(file.Bytes()))

	before := len(r.writeCalls())
	if r.apply() == replaced {
		r.t.Fatalf("the import replaced %s", r.Address())
	}
	for _, call := range r.writeCalls()[before:] {
		if _, harmless := r.Resends[call.Call]; !harmless {
			r.t.Errorf("the import wrote to the cloud: %s", call)
		}
	}
	r.write(config)
	r.Must(r.dir.CheckEmptyPlan(r.t.Context()))
	r.Must(os.WriteFile(r.statePath(), state, 0o600))
}
