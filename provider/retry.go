package provider

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/hashicorp/go-multierror"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

const defaultWithin = "2m"

func retrySetting() *schema.Schema {
	text := func(description string, checks ...convert.Check) *schema.Schema {
		return &schema.Schema{Type: schema.TypeString, Optional: true, Description: description, ValidateFunc: convert.Validate(checks...)}
	}
	return &schema.Schema{
		Type: schema.TypeList, Optional: true,
		Description: "Your own rules, tried in order before the built-in ones. Each needs a `code`, `status` or `message`.",
		Elem: &schema.Resource{Schema: convert.Schema{
			"resources": {
				Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString},
				Description: "Resource and data source types, with `*` for any text. Defaults to all.",
			},
			"status": {
				Type: schema.TypeInt, Optional: true, ValidateFunc: convert.Validate(convert.Between(300, 599)),
				Description: "HTTP status of the error.",
			},
			"code":    text("The cloud's code, as the error shows it."),
			"message": text("Regular expression to find in the cloud's message.", convert.ValidPattern),
			"action":  text("`retry` (the default), `recreate` or `fail`.", convert.OneOf("retry", "recreate", "fail")),
			"within":  text("How long to keep trying after the first such error. Defaults to `"+defaultWithin+"`.", convert.ValidDuration),
		}},
	}
}

// userRules reads the retry blocks. It leaves out one that is not wholly known yet, which would match too much.
func userRules(settings *convert.Object, p *schema.Provider) (rules []*lifecycle.Rule, _ error) {
	var problems *multierror.Error
	for i, block := range settings.Blocks("retry") {
		if !block.Known("resources", "status", "code", "message", "action", "within") {
			continue
		}
		if err := checkRule(block, p); err != nil {
			problems = multierror.Append(problems, fmt.Errorf("retry block %d %w", i+1, err))
		}
		within, _ := time.ParseDuration(cmp.Or(block.String("within"), defaultWithin)) // validated by the schema
		rules = append(rules, &lifecycle.Rule{
			Match: lifecycle.Match{
				Status: convert.Slice[int](block.Get("status")), Code: block.Strings("code"), Message: block.String("message"),
			},
			Resources: block.Strings("resources"),
			Action:    cmp.Or(convert.To[lifecycle.Action](block.Get("action")), lifecycle.Retry),
			Within:    within,
			Because:   fmt.Sprintf("The rule is retry block %d of the provider.", i+1),
		})
	}
	return rules, problems.ErrorOrNil()
}

func checkRule(block *convert.Object, p *schema.Provider) error {
	if !block.Is("code", "status", "message") {
		return errors.New("would match every error: give it a code, a status or a message")
	}
	types := slices.AppendSeq(slices.Collect(maps.Keys(p.ResourcesMap)), maps.Keys(p.DataSourcesMap))
	for _, pattern := range block.Strings("resources") {
		if !slices.ContainsFunc(types, func(name string) bool { fits, _ := path.Match(pattern, name); return fits }) {
			return fmt.Errorf("has the pattern %q, which fits none of Steady's resource types", pattern)
		}
	}
	return nil
}
