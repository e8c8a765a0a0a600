package sns

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/sns"

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
	"terraform.local/steady/resources/aws/traits"
)

// defaultPolicy opens a topic to its own account alone. Older topics have one action more.
func defaultPolicy(topic string, older bool) string {
	parsed, _ := arn.Parse(topic) // for any other text, the result equals no stored policy
	return fmt.Sprintf(`{"Version":"2008-10-17","Id":"__default_policy_ID","Statement":[{"Sid":"__default_statement_ID","Effect":"Allow",`+
		`"Principal":{"AWS":"*"},"Action":["SNS:AddPermission","SNS:DeleteTopic","SNS:GetTopicAttributes","SNS:ListSubscriptionsByTopic",`+
		`"SNS:Publish",%s"SNS:RemovePermission","SNS:SetTopicAttributes","SNS:Subscribe"],`+
		`"Resource":%q,"Condition":{"StringEquals":{"AWS:SourceOwner":%q}}}]}`, value.If(older, `"SNS:Receive",`), topic, parsed.AccountID)
}

func isDefaultPolicy(document string) bool {
	var policy struct{ Statement []struct{ Resource string } }
	if json.Unmarshal([]byte(document), &policy) != nil {
		return false
	}
	topic := value.First(policy.Statement).Resource
	return traits.SamePolicy(document, defaultPolicy(topic, false)) || traits.SamePolicy(document, defaultPolicy(topic, true))
}

// samePolicy takes the default policy for none, since a topic always has one.
func samePolicy(a, b string) bool {
	return traits.SamePolicy(a, b) || a == "" && isDefaultPolicy(b) || b == "" && isDefaultPolicy(a)
}

func restoreDefaultPolicy(_ context.Context, _ *resource.Data, in *sns.SetTopicAttributesInput) error {
	if value.Val(in.AttributeName) == "Policy" && value.Val(in.AttributeValue) == "" {
		in.AttributeValue = new(defaultPolicy(value.Val(in.TopicArn), false))
	}
	return nil
}

// findOwnPolicy lets a create write over the default policy, and no other.
func findOwnPolicy(_ context.Context, _ *resource.Data, topic *sns.GetTopicAttributesOutput) error {
	if samePolicy("", topic.Attributes["Policy"]) {
		return fault.NotFound("the topic has its default policy")
	}
	return nil
}
