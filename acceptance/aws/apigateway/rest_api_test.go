package apigateway

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const thisAPI = "aws_api_gateway_rest_api.this"

func restAPI(arguments string) string {
	return "resource \"aws_api_gateway_rest_api\" \"this\" {\nname = var.name\n" + arguments + "\n}\n"
}

func definition(title, version, extensions string) string {
	return fmt.Sprintf("body = jsonencode({\nopenapi = \"3.0.1\"\npaths = {}\ninfo = { title = %s, version = %q }\n%s\n})\n", title, version, extensions)
}

func TestRestAPIsArgumentsWinOverItsDefinition(t *testing.T) {
	c := acctest.New(t)
	const (
		extensions = `
			x-amazon-apigateway-binary-media-types       = ["image/gif"]
			x-amazon-apigateway-minimum-compression-size = 512
		`
		mediaTypes = "binary_media_types = [\"image/png\"]\n"
		policy     = `policy = jsonencode({ Statement = [{ Effect = "Allow", Principal = "*", Action = "execute-api:Invoke", Resource = "execute-api:/*" }] })`
	)
	holds := resource.ComposeTestCheckFunc(
		c.CheckStored("apigateway/rest-api", "name", c.Name),
		resource.TestCheckResourceAttr(thisAPI, "minimum_compression_size", "512"),
		resource.TestMatchResourceAttr(thisAPI, "policy", regexp.MustCompile("execute-api:Invoke")),
	)
	c.Run(resource.TestStep{ // nothing to put back, so no permission to patch is needed
		Config: restAPI(definition("var.name", "1", "")),
		Check:  c.CheckCalls("apigateway", "UpdateRestApi", 0),
	}, resource.TestStep{
		Config: restAPI(definition(`"Orders"`, "2", extensions) + mediaTypes + policy),
		Check:  holds,
	}, resource.TestStep{ // a policy that another resource may own outlasts the overwrite
		Config: restAPI(definition(`"Orders"`, "3", extensions) + mediaTypes),
		Check:  holds,
	}, resource.TestStep{ // a definition that is imported again would delete the paths of other resources
		Config: restAPI(definition(`"Orders"`, "3", extensions) + mediaTypes + "fail_on_warnings = true"),
		Check:  c.CheckCalls("apigateway", "PutRestApi", 3),
	})
}

func TestRestAPIWithALostReplyNeverAdoptsANamesake(t *testing.T) {
	for _, kind := range []sim.Kind{sim.Lost, sim.Drop} {
		t.Run(string(kind), func(t *testing.T) {
			c := acctest.New(t)
			first, second := c.Dir(restAPI("")), c.Dir(restAPI(""))
			c.Apply(first)
			c.Inject(sim.Fault{Service: "apigateway", Call: "CreateRestApi", Kind: kind, Times: 1})
			c.Apply(second)
			c.Must(c.CheckObjects("apigateway/rest-api", 2)(nil))
			_, err := second.Destroy(t.Context())
			c.Must(err)
			c.Must(first.CheckEmptyPlan(t.Context()))
			c.Destroy(first)
		})
	}
}
