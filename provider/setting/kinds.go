package setting

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/value"
)

// text is a string.
func text(description string, checks ...value.Check) *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Optional: true, Description: description, ValidateFunc: value.Validate(checks...)}
}

// secret is a string that plans, logs and errors hide.
func secret(description string, conflicts ...string) *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Optional: true, Description: description, Sensitive: true, ConflictsWith: conflicts}
}

// number is a whole number.
func number(description string, checks ...value.Check) *schema.Schema {
	return &schema.Schema{Type: schema.TypeInt, Optional: true, Description: description, ValidateFunc: value.Validate(checks...)}
}

// flag is true or false.
func flag(description string) *schema.Schema {
	return &schema.Schema{Type: schema.TypeBool, Optional: true, Description: description}
}

// texts is a list, set or map of strings.
func texts(collection schema.ValueType, description string) *schema.Schema {
	return &schema.Schema{Type: collection, Optional: true, Description: description, Elem: &schema.Schema{Type: schema.TypeString}}
}

// blocks is a block that can repeat.
func blocks(description string, fields value.Schema) *schema.Schema {
	return &schema.Schema{Type: schema.TypeList, Optional: true, Description: description, Elem: &schema.Resource{Schema: fields}}
}

// block is one that cannot.
func block(description string, fields value.Schema) *schema.Schema {
	s := blocks(description, fields)
	s.MaxItems = 1
	return s
}

// required makes an argument of a block compulsory.
func required(s *schema.Schema) *schema.Schema {
	s.Optional, s.Required = false, true
	return s
}
