package server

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

	"terraform.local/steady/provider/fault"
	"terraform.local/steady/provider/setting"
	"terraform.local/steady/provider/value"
)

// userRules reads the retry blocks. It leaves out one that is not wholly known yet, which would match too much.
func userRules(settings *value.Object, p *schema.Provider) (rules []*fault.Rule, _ error) {
	var problems *multierror.Error
	for i, block := range settings.Blocks("retry") {
		if !block.Known("resources", "status", "code", "message", "action", "within") {
			continue
		}
		if err := checkRule(block, p); err != nil {
			problems = multierror.Append(problems, fmt.Errorf("retry block %d %w", i+1, err))
		}
		within, _ := time.ParseDuration(cmp.Or(block.String("within"), setting.DefaultWithin)) // validated by the schema
		rules = append(rules, &fault.Rule{
			Match: fault.Match{
				Status: value.Slice[int](block.Get("status")), Code: block.Strings("code"), Message: block.String("message"),
			},
			Resources: block.Strings("resources"),
			Action:    cmp.Or(value.To[fault.Action](block.Get("action")), fault.Retry),
			Within:    within,
			Because:   fmt.Sprintf("The rule is retry block %d of the provider.", i+1),
		})
	}
	return rules, problems.ErrorOrNil()
}

func checkRule(block *value.Object, p *schema.Provider) error {
	if !block.Is("code", "status", "message") {
		return errors.New(setting.MatchesEveryError)
	}
	types := slices.AppendSeq(slices.Collect(maps.Keys(p.ResourcesMap)), maps.Keys(p.DataSourcesMap))
	for _, pattern := range block.Strings("resources") {
		if !slices.ContainsFunc(types, func(name string) bool { fits, _ := path.Match(pattern, name); return fits }) {
			return fmt.Errorf("has the pattern %q, which fits none of Steady's resource types", pattern)
		}
	}
	return nil
}
