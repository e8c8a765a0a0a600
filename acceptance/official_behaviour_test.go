package acceptance

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

func TestLambdaMovesToTheDefaultSecurityGroupOnDestroy(t *testing.T) {
	c := newLambdaCase(t)
	ec2 := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		signed := strings.Contains(r.Header.Get("Authorization"), "/"+c.AWSRegion+"/ec2/aws4_request")
		if !signed || !strings.HasPrefix(r.FormValue("Filter.1.Value.1"), "vpc-") || r.FormValue("Filter.2.Value.1") != "default" {
			t.Errorf("EC2 was asked %v, signed: %v", r.Form, signed)
		}
		_, _ = fmt.Fprint(w, `<DescribeSecurityGroupsResponse><securityGroupInfo><item><groupId>sg-default</groupId>
			<ipPermissions><item><groups><item><groupId>sg-peer</groupId></item></groups></item></ipPermissions>
			</item></securityGroupInfo></DescribeSecurityGroupsResponse>`)
	}))
	defer ec2.Close()
	c.inject(sim.Fault{Call: "UpdateFunctionConfiguration", Target: "sg-default", Kind: sim.Delay, Delay: 1})()
	c.Run(resource.TestStep{Config: fmt.Sprintf("provider \"aws\" {\nendpoints {\nec2 = %q\n}\n}\n", ec2.URL) + c.config(`
		replace_security_groups_on_destroy = true
		vpc_config {
		  subnet_ids         = ["subnet-1"]
		  security_group_ids = ["sg-own"]
		}`)})
}

func TestGoogleFunction2UndoesADeploymentFromElsewhere(t *testing.T) {
	for name, source := range map[string]string{"latest": "", "pinned": "generation = google_storage_bucket_object.code.generation"} {
		t.Run(name, func(t *testing.T) {
			c := acctest.New(t)
			ours := gen2{object: "code.zip", code: "ours", source: source}
			own := imported{c, t, c.Dir(ours.config()), gen2Address}
			own.apply(ours.config())

			theirs := strings.Replace(gen2{object: "other.zip", code: "theirs"}.config(), "var.name", `"${var.name}-other"`, 1)
			other := imported{c, t, c.Dir(theirs), gen2Address}
			_, err := other.dir.Import(t.Context(), gen2Address, own.attribute("id"))
			c.Must(err)
			other.apply(theirs)
			other.apply(strings.Replace(theirs, `"theirs"`, `"theirs again"`, 1))
			c.Must(gen2Runs(c, "theirs again")(nil))

			own.checkWrites(ours.config(), gcfPatch)
			c.Must(gen2Runs(c, "ours")(nil))
		})
	}
}

func TestGoogleFunction2RefusesAnInvertedPattern(t *testing.T) {
	const config = `resource "google_cloudfunctions2_function" "this" {
	  name     = var.name
	  location = var.google_region
	  build_config {
	    runtime = "python312"
	    source {
	      repo_source {
	        repo_name    = "code"
	        branch_name  = "main"
	        invert_regex = %v
	      }
	    }
	  }
	}`
	acctest.New(t).Run(
		resource.TestStep{Config: fmt.Sprintf(config, true), ExpectError: googleSays("cannot invert a pattern")},
		resource.TestStep{Config: fmt.Sprintf(config, false)},
	)
}
