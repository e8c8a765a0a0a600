package traits

import "testing"

func TestSamePolicy(t *testing.T) {
	const (
		grants = `"bindings":[{"role":"r","members":["user:a@example.com","user:b@example.com"]}]`
		audits = `"auditConfigs":[{"service":"s","auditLogConfigs":[{"logType":"DATA_READ"}]}]`
	)
	for other, want := range map[string]bool{
		audits + `,"bindings":[{"role":"r","members":["user:B@example.com"]},{"role":"r","members":["user:a@example.com"]},{"role":"none"}]`: true,
		audits + `,"bindings":[{"role":"r","members":["user:a@example.com"]}]`:                                                               false,
		audits + `,"bindings":[{"role":"r","members":["user:a@example.com","user:b@example.com"],"condition":{"title":"t"}}]`:                false,
		grants + `,"auditConfigs":[{"service":"s","auditLogConfigs":[{"logType":"DATA_READ","exemptedMembers":["allUsers"]}]}]`:              false,
		grants + `,"auditConfigs":[null,{"service":"s","auditLogConfigs":[null]}]`:                                                           false,
		grants:       false,
		grants + ",": false,
	} {
		a, b := "{"+grants+","+audits+"}", "{"+other+"}"
		if SamePolicy(a, b) != want || SamePolicy(b, a) != want {
			t.Errorf("SamePolicy(%s, %s) is not %v both ways", a, b, want)
		}
	}
}
