// Package setting declares the arguments of the provider block. All are optional unless marked Required.
package setting

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/convert"
)

// Text is a string.
func Text(description string, checks ...convert.Check) *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Optional: true, Description: description, ValidateFunc: convert.Validate(checks...)}
}

// Secret is a string that plans, logs and errors hide.
func Secret(description string, conflicts ...string) *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Optional: true, Description: description, Sensitive: true, ConflictsWith: conflicts}
}

// Number is a whole number.
func Number(description string, checks ...convert.Check) *schema.Schema {
	return &schema.Schema{Type: schema.TypeInt, Optional: true, Description: description, ValidateFunc: convert.Validate(checks...)}
}

// Flag is true or false.
func Flag(description string) *schema.Schema {
	return &schema.Schema{Type: schema.TypeBool, Optional: true, Description: description}
}

// Texts is a list, set or map of strings.
func Texts(collection schema.ValueType, description string) *schema.Schema {
	return &schema.Schema{Type: collection, Optional: true, Description: description, Elem: &schema.Schema{Type: schema.TypeString}}
}

// Blocks is a block that can repeat.
func Blocks(description string, fields convert.Schema) *schema.Schema {
	return &schema.Schema{Type: schema.TypeList, Optional: true, Description: description, Elem: &schema.Resource{Schema: fields}}
}

// Block is one that cannot.
func Block(description string, fields convert.Schema) *schema.Schema {
	s := Blocks(description, fields)
	s.MaxItems = 1
	return s
}

// Required makes an argument of a block compulsory.
func Required(s *schema.Schema) *schema.Schema {
	s.Optional, s.Required = false, true
	return s
}
