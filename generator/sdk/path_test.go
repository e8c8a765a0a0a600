package sdk

import (
	"testing"

	"terraform.local/steady/generator/spec"
)

// An AWS client's export data does not name the members of its unions.
func TestAPathLeadsIntoARealUnion(t *testing.T) {
	clouds := map[string]*spec.Cloud{AWS: {Packages: []spec.Text{{Value: "github.com/aws/aws-sdk-go-v2/service"}}}}
	loaded, err := Load(clouds, []spec.Text{{Value: "aws/dynamodb"}}, new(spec.Problems))
	if err != nil {
		t.Fatal(err)
	}
	item, _ := Field(loaded["aws/dynamodb"].Call("PutItem").Request, "Item")
	if _, found := (Unions{}).Resolve(Elem(item.Type), "BOOL"); !found {
		t.Errorf("%s has no member BOOL", item.Type)
	}
}
