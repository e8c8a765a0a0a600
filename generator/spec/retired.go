package spec

// retired says what to write in place of the keys that the language once had.
var retired = map[string]string{
	"Cloud.elsewhere": "add each import path to the list under packages",
	"Step.one_by_one": "remove it, with AttributeName and AttributeValue under with: such a call is made for each field by itself",
	"Step.only":       "remove it: in a data source, several items that fit where are always an error",
}
