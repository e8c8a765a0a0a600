package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/sandbox/sim"
)

const iamTrust = `jsonencode({
  Version   = "2012-10-17"
  Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
})`

func iamRole(more string) string {
	return fmt.Sprintf("resource \"aws_iam_role\" \"this\" {\nname = var.name\nassume_role_policy = %s\n%s\n}\n", iamTrust, more)
}

func iamAllowing(action string) string {
	return fmt.Sprintf(`jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = %q, Resource = "*" }] })`, action)
}

func iamPolicy(label, action, more string) string {
	return fmt.Sprintf("resource \"aws_iam_policy\" %q {\nname = var.name\npolicy = %s\n%s\n}\n", label, iamAllowing(action), more)
}

func iamVersionsAre(t *testing.T, c *acctest.Case, count int, inForce string) resource.TestCheckFunc {
	return func(*terraform.State) error {
		policy := c.Objects("iam/policy")[0]
		out, err := iam.NewFromConfig(c.AWSConfig()).ListPolicyVersions(t.Context(), &iam.ListPolicyVersionsInput{PolicyArn: &policy.ID})
		c.Must(err)
		if len(out.Versions) != count || policy.Data["DefaultVersionId"] != inForce {
			return fmt.Errorf("%d versions with %v in force, want %d with %s", len(out.Versions), policy.Data["DefaultVersionId"], count, inForce)
		}
		return nil
	}
}

func TestEquivalentPolicyIsNoChange(t *testing.T) {
	c := acctest.New(t)
	config := func(trust, grant string) string {
		return fmt.Sprintf(`
			resource "aws_iam_role" "this" {
			  name               = var.name
			  assume_role_policy = %[1]q
			}
			resource "aws_iam_role_policy" "this" {
			  role   = aws_iam_role.this.name
			  policy = %[2]q
			}
			resource "aws_iam_policy" "this" { policy = %[2]q }
			resource "aws_sqs_queue" "this" { policy = %[1]q }`, trust, grant)
	}
	trust := `{"Statement":[{"Action":"sts:AssumeRole","Effect":"Allow","Principal":{"AWS":"111122223333"}}],"Version":"2012-10-17"}`
	grant := `{"Statement":[{"Action":["s3:GetObject","s3:PutObject"],"Effect":"Allow","Resource":"arn:aws:s3:::b/a+b 100%25/é"}],"Version":"2012-10-17"}`
	respeltTrust := "\r\n" + `{"Version": "2012-10-17", "Statement": {"Effect": "Allow", "Action": ["sts:AssumeRole"], "Principal": {"AWS": ["arn:aws:iam::111122223333:root"]}}}`
	respeltGrant := `{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Resource": ["arn:aws:s3:::b/a+b 100%25/é"], "Action": ["s3:PutObject", "s3:GetObject"]}]}`
	c.Run(
		resource.TestStep{Config: config(trust, grant)},
		resource.TestStep{Config: config(respeltTrust, respeltGrant), PlanOnly: true},
		resource.TestStep{Config: config(trust, strings.Replace(grant, "Allow", "Deny", 1)), PlanOnly: true, ExpectNonEmptyPlan: true},
	)
}

func TestPolicyLostRepliesLeaveNoExtraVersion(t *testing.T) {
	c := acctest.New(t)
	once := func(call string, kind sim.Kind) func() {
		return func() { c.Inject(sim.Fault{Service: "iam", Call: call, Kind: kind, Times: 1}) }
	}
	const delayed = "delay_after_policy_creation_in_ms = 10"
	c.Run(
		resource.TestStep{PreConfig: once("CreatePolicy", sim.Lost), Config: iamPolicy("this", "s3:A", ""), Check: iamVersionsAre(t, c, 1, "v1")},
		resource.TestStep{PreConfig: once("CreatePolicyVersion", sim.Lost), Config: iamPolicy("this", "s3:B", ""), Check: iamVersionsAre(t, c, 2, "v2")},
		resource.TestStep{PreConfig: once("CreatePolicyVersion", sim.Drop), Config: iamPolicy("this", "s3:A", ""), Check: iamVersionsAre(t, c, 3, "v3")},
		resource.TestStep{PreConfig: once("CreatePolicyVersion", sim.Lost), Config: iamPolicy("this", "s3:C", delayed), Check: iamVersionsAre(t, c, 4, "v4")},
		resource.TestStep{Config: iamPolicy("this", "s3:D", ""), Check: iamVersionsAre(t, c, 5, "v5")},
		resource.TestStep{
			PreConfig: once("CreatePolicyVersion", sim.Lost),
			Config:    iamPolicy("this", "s3:E", ""),
			Check:     resource.ComposeTestCheckFunc(iamVersionsAre(t, c, 5, "v6"), c.CheckCalls("iam", "DeletePolicyVersion", 1)),
		},
	)
}

func TestExistingPolicyIsNotTakenOver(t *testing.T) {
	c := acctest.New(t)
	inline := func(label, action string) string {
		return fmt.Sprintf("resource \"aws_iam_role_policy\" %q {\nname = \"own\"\nrole = aws_iam_role.this.name\npolicy = %s\n}\n", label, iamAllowing(action))
	}
	first := iamRole("") + iamPolicy("first", "s3:A", "") + inline("first", "s3:A")
	c.Run(
		resource.TestStep{Config: first},
		resource.TestStep{Config: first + inline("second", "s3:B"), ExpectError: says(`import it with the id "` + c.Name + `:own"`)},
		resource.TestStep{Config: first + iamPolicy("second", "s3:B", ""), ExpectError: says(`import it with the id "arn:aws:iam::\d+:policy/` + c.Name)},
		resource.TestStep{
			PreConfig:   func() { c.Inject(sim.Fault{Service: "iam", Call: "CreatePolicy", Kind: sim.Drop, Times: 1}) },
			Config:      first + iamPolicy("second", "s3:B", ""),
			ExpectError: says(`import it with the id`),
		},
		resource.TestStep{Config: first, PlanOnly: true},
	)
}

func TestRoleDestroyClearsWhatOthersAdded(t *testing.T) {
	c := acctest.New(t)
	c.Keep("iam/instance-profile") // the outsider's
	client, ctx := iam.NewFromConfig(c.AWSConfig()), t.Context()
	c.Run(
		resource.TestStep{Config: iamRole("")},
		resource.TestStep{
			PreConfig: func() {
				_, err := client.AttachRolePolicy(ctx, &iam.AttachRolePolicyInput{RoleName: &c.Name, PolicyArn: new("arn:aws:iam::aws:policy/ReadOnlyAccess")})
				c.Must(err)
				_, err = client.PutRolePolicy(ctx, &iam.PutRolePolicyInput{
					RoleName: &c.Name, PolicyName: new("other"),
					PolicyDocument: new(`{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:*","Resource":"*"}]}`),
				})
				c.Must(err)
				_, err = client.CreateInstanceProfile(ctx, &iam.CreateInstanceProfileInput{InstanceProfileName: &c.Name})
				c.Must(err)
				_, err = client.AddRoleToInstanceProfile(ctx, &iam.AddRoleToInstanceProfileInput{InstanceProfileName: &c.Name, RoleName: &c.Name})
				c.Must(err)
			},
			Config:   iamRole(""),
			PlanOnly: true,
		},
	)
}

func TestRoleAttachmentsShareOneRead(t *testing.T) {
	c := acctest.New(t)
	dir := c.Dir(iamRole("") + `
		resource "aws_iam_role_policy_attachment" "this" {
		  for_each   = toset(["ReadOnlyAccess", "SecurityAudit", "AmazonSQSFullAccess"])
		  role       = aws_iam_role.this.name
		  policy_arn = "arn:aws:iam::aws:policy/${each.key}"
		}`)
	c.Apply(dir)
	before := c.Calls("iam", "ListAttachedRolePolicies")
	c.Must(dir.CheckEmptyPlan(t.Context()))
	if calls := c.Calls("iam", "ListAttachedRolePolicies") - before; calls != 1 {
		t.Errorf("a plan should list the role's attachments once, but did so %d times", calls)
	}
	c.Destroy(dir)
}
