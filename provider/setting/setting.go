// Package setting declares the arguments of the provider block. It links no cloud's client, so that the generator can
// print them.
package setting

import (
	"maps"
	"os"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/value"
)

// DefaultWithin bounds a retry block that gives no bound.
const DefaultWithin = "2m"

// All returns the whole block: the flat union of the official ones.
func All() value.Schema {
	all := Shared()
	for _, share := range Clouds() {
		maps.Copy(all, share)
	}
	return all
}

// Of returns the block at one cloud's address or, for "", at the address for all.
func Of(cloud string) value.Schema {
	if cloud == "" {
		return All()
	}
	block := Shared()
	maps.Copy(block, shares[cloud]())
	return block
}

// Meta returns what a module's provider_meta block takes, at the same addresses. All of it goes into the user agent.
func Meta(cloud string) value.Schema {
	meta := value.Schema{}
	if cloud == "" || cloud == "aws" {
		meta["user_agent"] = texts(schema.TypeList, "Products to add to the User-Agent header of the module's calls.")
	}
	if cloud == "" || cloud == "google" {
		meta["module_name"] = text("A product to add to the User-Agent header of the module's calls.")
	}
	return meta
}

var shares = map[string]func() value.Schema{"aws": AWS, "google": Google, "ibm": IBM}

// Clouds returns each cloud's share.
func Clouds() map[string]value.Schema {
	all := map[string]value.Schema{}
	for cloud, share := range shares {
		all[cloud] = share()
	}
	return all
}

// Shared returns the settings that no one cloud owns. Each cloud adds its own environment variables.
func Shared() value.Schema {
	return value.Schema{
		"region":      text("Default region, for whichever cloud a resource belongs to."),
		"zone":        text("Default zone. Google resources take their region from it when `region` is unset."),
		"max_retries": number("Has no effect: each rule has its own bound. Use a `retry` block to change one."),
		"retry":       blocks("Your own rules, tried in order before the built-in ones. Each needs a `code`, `status` or `message`.", Retry()),
	}
}

// MatchesEveryError is the complaint about a retry block with nothing to match.
const MatchesEveryError = "would match every error: give it a code, a status or a message"

// Retry returns the arguments of a retry block.
func Retry() value.Schema {
	return value.Schema{
		"resources": texts(schema.TypeList, "Resource and data source types, with `*` for any text. Defaults to all."),
		"status":    number("HTTP status of the error.", value.Between(300, 599)),
		"code":      text("The cloud's code, as the error shows it."),
		"message":   text("Regular expression to find in the cloud's message.", value.ValidPattern),
		"action":    text("`retry` (the default), `recreate` or `fail`.", value.OneOf("retry", "recreate", "fail")),
		"within":    text("How long to keep trying after the first such error. Defaults to `"+DefaultWithin+"`.", value.ValidDuration),
	}
}

// OrEnv returns a setting, or else the first of the environment variables that is set.
func OrEnv(block *value.Object, name string, variables ...string) string {
	if block.Has(name) {
		return block.String(name)
	}
	for _, variable := range variables {
		if found := os.Getenv(variable); found != "" {
			return found
		}
	}
	return ""
}
