package dynamodb

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const streaming = "stream_enabled = true\nstream_view_type = \"NEW_AND_OLD_IMAGES\"\n"

// table is named var.name, a dash and its label.
func table(label string, parts ...string) string {
	return fmt.Sprintf(`
		resource "aws_dynamodb_table" %[1]q {
		  name         = "${var.name}-%[1]s"
		  billing_mode = "PAY_PER_REQUEST"
		  hash_key     = "id"
		  attribute {
		    name = "id"
		    type = "S"
		  }
		  %[2]s
		}
	`, label, strings.Join(parts, "\n"))
}

func items(ids ...string) string {
	return fmt.Sprintf(`
		locals { ids = ["%s"] }
		resource "aws_dynamodb_table_item" "this" {
		  count      = length(local.ids)
		  table_name = aws_dynamodb_table.source.name
		  hash_key   = "id"
		  item       = jsonencode({ id = { S = local.ids[count.index] } })
		}
	`, strings.Join(ids, `", "`))
}

func holdsItems(t *testing.T, c *acctest.Case, label string, want int32) resource.TestCheckFunc {
	return func(*terraform.State) error {
		out, err := dynamodb.NewFromConfig(c.AWSConfig()).Scan(t.Context(), &dynamodb.ScanInput{TableName: new(c.Name + "-" + label)})
		if err == nil && out.Count != want {
			return fmt.Errorf("the table %s holds %d items, want %d", label, out.Count, want)
		}
		return err
	}
}

func losing(c *acctest.Case, call string) func() {
	return func() { c.Inject(sim.Fault{Service: "dynamodb", Call: call, Kind: sim.Lost, Times: 1}) }
}

func TestItemsSurviveAShiftOfTheirList(t *testing.T) {
	c := acctest.New(t)
	c.Run(
		resource.TestStep{PreConfig: losing(c, "PutItem"), Config: table("source") + items("a", "b", "c", "d"), Check: c.CheckCalls("dynamodb", "PutItem", 4)},
		resource.TestStep{Config: table("source") + items("b", "c", "d"), Check: resource.ComposeTestCheckFunc(
			holdsItems(t, c, "source", 3),
			resource.TestCheckResourceAttr("aws_dynamodb_table_item.this.0", "id", c.Name+"-source|id|b"),
		)},
	)
}

func TestRestoredTableGetsItsSettingsAndOutlivesItsOrigin(t *testing.T) {
	c := acctest.New(t)
	source := table("source", "point_in_time_recovery {\nenabled = true\n}") + items("a")
	const settings, origin = streaming + `tags = { team = "shop" }`, "restore_source_name = aws_dynamodb_table.source.name\nrestore_to_latest_time = true"
	c.Run(
		resource.TestStep{Config: source},
		resource.TestStep{PreConfig: losing(c, "RestoreTableToPointInTime"), Config: source + table("copy", settings, origin), Check: c.CheckCalls("dynamodb", "RestoreTableToPointInTime", 1)},
		resource.TestStep{Config: source + table("copy", settings), Check: holdsItems(t, c, "copy", 1)},
	)
}

func TestTableIsRestoredFromABackup(t *testing.T) {
	c := acctest.New(t)
	c.Keep("dynamodb/backup")
	client, source := dynamodb.NewFromConfig(c.AWSConfig()), new(c.Name+"-source")
	_, err := client.CreateTable(t.Context(), &dynamodb.CreateTableInput{
		TableName: source, BillingMode: types.BillingModePayPerRequest,
		KeySchema:            []types.KeySchemaElement{{AttributeName: new("id"), KeyType: types.KeyTypeHash}},
		AttributeDefinitions: []types.AttributeDefinition{{AttributeName: new("id"), AttributeType: types.ScalarAttributeTypeS}},
	})
	c.Must(err)
	backup, err := client.CreateBackup(t.Context(), &dynamodb.CreateBackupInput{TableName: source, BackupName: source})
	c.Must(err)
	_, err = client.DeleteTable(t.Context(), &dynamodb.DeleteTableInput{TableName: source})
	c.Must(err)
	c.Run(resource.TestStep{
		Config: fmt.Sprintf("resource \"aws_dynamodb_table\" \"this\" {\nname = var.name\nbilling_mode = \"PAY_PER_REQUEST\"\nrestore_backup_arn = %q\n}", *backup.BackupDetails.BackupArn),
		Check:  resource.TestCheckResourceAttr("aws_dynamodb_table.this", "hash_key", "id"),
	})
}

func TestTableImportsItsItemsOrSaysWhyNot(t *testing.T) {
	c := acctest.New(t)
	const files = `
		resource "aws_s3_bucket" "this" {
		  bucket = var.name
		}
		resource "aws_s3_object" "this" {
		  bucket  = aws_s3_bucket.this.bucket
		  key     = "items.json"
		  content = jsonencode({ Item = { id = { S = "a" } } })
		}
	`
	from := func(bucket string) string {
		return "import_table {\ninput_format = \"DYNAMODB_JSON\"\ns3_bucket_source {\nbucket = " + bucket + "\n}\n}"
	}
	c.Run(
		resource.TestStep{Config: table("failed", from(`"no-such-bucket"`)), ExpectError: regexp.MustCompile("S3NoSuchBucket")},
		resource.TestStep{PreConfig: losing(c, "ImportTable"), Config: files + table("filled", from("aws_s3_object.this.bucket")), Check: c.CheckCalls("dynamodb", "ImportTable", 3)},
		resource.TestStep{Config: files + table("filled"), Check: holdsItems(t, c, "filled", 1)},
	)
}

func replica(region string, settings ...string) string {
	return fmt.Sprintf("replica {\nregion_name = %q\n%s\n}", region, strings.Join(settings, "\n"))
}

func TestTableChangesItsReplicasInPlace(t *testing.T) {
	c := acctest.New(t)
	c.Tenant().SetTiming(sim.Timing{Operation: 200 * time.Millisecond}) // a call that came too early would be refused, and counted
	total := 0
	step := func(calls int, parts ...string) resource.TestStep {
		total += calls
		return resource.TestStep{
			Config: table("global", append(parts, streaming)...),
			Check:  resource.ComposeTestCheckFunc(c.CheckCalls("dynamodb", "UpdateTable", total), c.CheckCalls("dynamodb", "CreateTable", 1)),
		}
	}
	const strong = `consistency_mode = "STRONG"`
	west := replica("us-west-2", "point_in_time_recovery = true", "propagate_tags = true")
	first := step(2, west, replica("eu-west-1"))
	first.PreConfig = losing(c, "UpdateTable")
	tagged := step(1, west, `tags = { team = "shop" }`)
	tagged.Check = resource.ComposeTestCheckFunc(tagged.Check, c.CheckCalls("dynamodb", "TagResource", 2))
	c.Run(
		first,
		tagged,
		step(1, replica("us-west-2", "deletion_protection_enabled = true")),
		step(1, replica("us-west-2", "deletion_protection_enabled = false")),
		resource.TestStep{Config: table("global", replica("us-west-2", strong)), PlanOnly: true, ExpectError: regexp.MustCompile("strong consistency takes")},
		step(2, replica("us-west-2", strong), replica("us-east-2", strong)),
	)
}
