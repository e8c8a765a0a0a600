package route53

import (
	"fmt"
	"regexp"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const (
	zoneKind   = "route53/hosted-zone"
	recordKind = "route53/record-set"
	change     = "ChangeResourceRecordSets"
)

func zone(arguments string) string {
	return `
		resource "aws_route53_zone" "this" {
		  name = "${var.name}.example.com"
		  ` + arguments + `
		}`
}

// hosts is a zone with eight records, each of which has the address that the expression gives.
func hosts(address string) string {
	return zone("") + `
		resource "aws_route53_record" "these" {
		  count   = 8
		  zone_id = aws_route53_zone.this.id
		  name    = "host-${count.index}"
		  type    = "A"
		  ttl     = 60
		  records = [` + address + `]
		}`
}

// slowChanges gives all the records that a busy machine starts late the time to gather behind the first change.
func slowChanges(c *acctest.Case) {
	c.Inject(sim.Fault{Service: "route53", Call: change, Kind: sim.Delay, Delay: time.Second, Times: 1})
}

func TestRecordsThatAreReadyTogetherGoInOneChange(t *testing.T) {
	c := acctest.New(t)
	slowChanges(c)
	c.Run(resource.TestStep{
		Config: hosts(`"192.0.2.1"`),
		Check: resource.ComposeTestCheckFunc(c.CheckObjects(recordKind, 8), func(*terraform.State) error {
			if sent := c.Calls("route53", change); sent > 2 {
				return fmt.Errorf("8 records took %d changes", sent)
			}
			return nil
		}),
	})
}

func TestABadRecordFailsAlone(t *testing.T) {
	c := acctest.New(t)
	slowChanges(c)
	c.Run(resource.TestStep{
		Config:      hosts(`count.index == 5 ? "nowhere" : "192.0.2.1"`),
		ExpectError: regexp.MustCompile(`(?s)these\[5\].*nowhere`),
	}, resource.TestStep{
		PreConfig: func() { c.Must(c.CheckObjects(recordKind, 7)(nil)) },
		Config:    hosts(`"192.0.2.1"`),
		Check:     c.CheckObjects(recordKind, 8),
	})
}

func TestRecordsOutliveLostReplies(t *testing.T) {
	c := acctest.New(t)
	loseTwo := func() { c.Inject(sim.Fault{Service: "route53", Call: change, Kind: sim.Lost, Times: 2}) }
	c.Run(
		resource.TestStep{PreConfig: loseTwo, Config: hosts(`"192.0.2.1"`), Check: c.CheckObjects(recordKind, 8)},
		resource.TestStep{PreConfig: loseTwo, Config: hosts(`"192.0.2.2"`), Check: c.CheckObjects(recordKind, 8)},
		resource.TestStep{PreConfig: loseTwo, Config: zone(""), Check: c.CheckObjects(recordKind, 0)},
	)
}

func TestARecordChangesItsTypeInOneChange(t *testing.T) {
	c := acctest.New(t)
	www := func(kind, value string) string {
		return zone("") + fmt.Sprintf(`
			resource "aws_route53_record" "this" {
			  zone_id = aws_route53_zone.this.id
			  name    = "*.WWW"
			  type    = %q
			  ttl     = 60
			  records = [%q]
			}`, kind, value)
	}
	c.Run(resource.TestStep{Config: www("TXT", "some text")}, resource.TestStep{
		Config: www("CNAME", "example.org"),
		Check: resource.ComposeTestCheckFunc(
			c.CheckObjects(recordKind, 1),
			c.CheckCalls("route53", change, 2),
			resource.TestMatchResourceAttr("aws_route53_record.this", "id", regexp.MustCompile(`_CNAME$`)),
		),
	})
}

func TestALostReplyMakesOneZoneBesideItsNamesake(t *testing.T) {
	c := acctest.New(t)
	c.Inject(sim.Fault{Service: "route53", Call: "CreateHostedZone", Kind: sim.Lost, Skip: 1, Times: 1})
	c.Run(resource.TestStep{
		Config: zone("") + `
			resource "aws_route53_zone" "second" { name = aws_route53_zone.this.name }
			output "distinct" { value = tostring(aws_route53_zone.this.id != aws_route53_zone.second.id) }`,
		Check: resource.ComposeTestCheckFunc(c.CheckObjects(zoneKind, 2), resource.TestCheckOutput("distinct", "true")),
	})
}

func TestOnlyForceDestroyDeletesAZonesOtherRecords(t *testing.T) {
	c := acctest.New(t)
	addRecord := func(state *terraform.State) error {
		made := state.RootModule().Resources["aws_route53_zone.this"].Primary
		_, err := route53.NewFromConfig(c.AWSConfig()).ChangeResourceRecordSets(t.Context(), &route53.ChangeResourceRecordSetsInput{
			HostedZoneId: &made.ID,
			ChangeBatch: &types.ChangeBatch{Changes: []types.Change{{Action: types.ChangeActionCreate, ResourceRecordSet: &types.ResourceRecordSet{
				Name: new("child." + made.Attributes["name"]), Type: types.RRTypeNs, TTL: new(int64(60)),
				ResourceRecords: []types.ResourceRecord{{Value: new("ns.example.org")}},
			}}}},
		})
		return err
	}
	c.Run(
		resource.TestStep{Config: zone(""), Check: addRecord},
		resource.TestStep{Config: zone(""), Destroy: true, ExpectError: regexp.MustCompile("HostedZoneNotEmpty")},
		resource.TestStep{Config: zone("force_destroy = true"), Check: c.CheckObjects(recordKind, 1)},
	)
}
