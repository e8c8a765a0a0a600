package spec

// retired says what to write in place of the keys that the language once had.
var retired = map[string]string{
	"Cloud.elsewhere":  "add each import path to the list under packages",
	"Data.id":          "write a data source whose id is not the resource's as a spec of its own, with data_source",
	"Spec.aliases":     "move the spec into a trait, and use that from one spec for each name",
	"Spec.hide":        "mark the argument sensitive, or take the echo out where the cloud's package makes a Fault",
	"Step.above":       "remove it and its note: counts takes the highest number from the lookup",
	"Step.resend_when": "write lost: resend if CONDITION",
	"Sweep.from":       "remove it: the reply's first list is taken",
	"Step.one_by_one":  "remove it, with AttributeName and AttributeValue under with: such a call is made for each field by itself",
	"Step.only":        "remove it: in a data source, several items that fit where are always an error",
}
