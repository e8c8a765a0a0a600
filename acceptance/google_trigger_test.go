package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
)

func TestGoogleFunctionFollowsAChangedFirestorePath(t *testing.T) {
	c := acctest.New(t)
	watching := func(path string, patches int) resource.TestStep {
		config := gcfConfig(`content = "one"`, fmt.Sprintf(`
			event_trigger {
			  event_type = "providers/cloud.firestore/eventTypes/document.write"
			  resource   = %q
			}`, path))
		return resource.TestStep{Config: strings.Replace(config, "trigger_http", "# trigger_http", 1), Check: c.CheckCalls(gcfAPI, gcfPatch, patches)}
	}
	c.Run(
		watching("teams/{team}/users/{user}", 0),
		watching("users/{user}", 1),
		watching("projects/"+c.GoogleProject+"/databases/(default)/documents/users/{user}", 1),
	)
}
