package engine

import (
	"bytes"
	"testing"

	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"terraform.local/steady/provider/value"
)

func TestMessagesNameTheObject(t *testing.T) {
	inInstance := func(c *fakeCloud) { // as IBM's secrets: the id is the instance's and one that the cloud picks
		c.resource.ID, c.resource.ImportIDs = "{size}/{state}", []value.Template{"{size}/{state}"}
	}
	cases(t, map[string]func(*testing.T, *fakeCloud){
		"the log of a retry": func(t *testing.T, c *fakeCloud) {
			var log bytes.Buffer
			c.fail("Create", errNotYet)
			c.do(tflogtest.RootLogger(t.Context(), &log), creating, nil, wanted).passed(t)
			entries, err := tflogtest.MultilineJSONDecode(&log)
			equal(t, "error", err, nil)
			named := map[any]any{}
			for _, entry := range entries {
				named[entry["@message"]] = entry["object"]
			}
			equal(t, "the attempt", named["attempt failed"], `fake_widget "widgets/a"`)
			equal(t, "the rule", named["rule applies"], `fake_widget "widgets/a"`)
		},
		"before it has an id": func(t *testing.T, c *fakeCloud) {
			inInstance(c)
			c.fail("Create", errDenied)
			c.apply(t).failedWith(t, `Cannot create fake_widget "a"`)
		},
		"beside an id that does not show the name": func(t *testing.T, c *fakeCloud) {
			inInstance(c)
			c.fail("Get", errDenied)
			stored := values{"id": "41/42", "name": "login", "size": "41"}
			c.do(t.Context(), refreshing, stored, stored).failedWith(t, `Cannot read fake_widget "login" (41/42)`)
		},
	})
}
