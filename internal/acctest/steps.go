package acctest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform.local/steady/internal/tfcli"
)

// needsFramework reports a step that uses more than runSteps has, such as an import.
func needsFramework(step resource.TestStep) bool {
	step.PreConfig, step.Config, step.Taint, step.ConfigPlanChecks.PreApply = nil, "", nil, nil
	step.PlanOnly, step.Check, step.ExpectError = false, nil, nil
	return !reflect.ValueOf(step).IsZero()
}

// runSteps makes the checks that the framework makes, in three starts of the CLI for each step where that takes eight.
func (c *Case) runSteps(dir *tfcli.Dir, steps []resource.TestStep) {
	c.t.Helper()
	for i, step := range steps {
		if step.PreConfig != nil {
			step.PreConfig()
		}
		switch err := c.runStep(dir, step); {
		case step.ExpectError == nil && err != nil:
			c.t.Fatalf("step %d: %v", i+1, err)
		case step.ExpectError != nil && (err == nil || !step.ExpectError.MatchString(err.Error())):
			c.t.Fatalf("step %d: want an error that matches %s, got %v", i+1, step.ExpectError, err)
		}
	}
	c.destroy(dir, "-refresh=false")
}

func (c *Case) runStep(dir *tfcli.Dir, step resource.TestStep) error {
	c.t.Helper()
	ctx := c.t.Context()
	for _, address := range step.Taint {
		_, err := dir.Run(ctx, "taint", address)
		c.Must(err)
	}
	c.Rewrite(dir, step.Config)
	if !step.PlanOnly {
		if err := c.applyStep(dir, step); err != nil {
			return err
		}
	}
	if err := dir.CheckEmptyPlan(ctx, "-refresh=false"); err != nil {
		return fmt.Errorf("with no refresh: %w", err)
	}
	return dir.CheckEmptyPlan(ctx)
}

func (c *Case) applyStep(dir *tfcli.Dir, step resource.TestStep) error {
	c.t.Helper()
	ctx := c.t.Context()
	var err error
	if checks := step.ConfigPlanChecks.PreApply; len(checks) > 0 {
		err = c.applyCheckedPlan(dir, checks)
	} else {
		_, err = dir.Run(ctx, "apply", "-auto-approve", "-no-color")
	}
	if err != nil || step.Check == nil {
		return err
	}
	state, err := flatState(dir)
	c.Must(err)
	return step.Check(state)
}

func (c *Case) applyCheckedPlan(dir *tfcli.Dir, checks []plancheck.PlanCheck) error {
	c.t.Helper()
	ctx := c.t.Context()
	plan, err := dir.Plan(ctx)
	if err != nil {
		return err
	}
	details, err := plan.JSON(ctx)
	c.Must(err)
	for _, check := range checks {
		var response plancheck.CheckPlanResponse
		check.CheckPlan(ctx, plancheck.CheckPlanRequest{Plan: details}, &response)
		c.Must(response.Error)
	}
	_, err = plan.Apply(ctx)
	return err
}

// flatState reads the root module's state in the form that checks take.
func flatState(dir *tfcli.Dir) (*terraform.State, error) {
	var stored struct {
		Outputs   map[string]*terraform.OutputState
		Resources []struct {
			Module, Mode, Type, Name string
			Instances                []struct {
				Key        any `json:"index_key"`
				Attributes map[string]any
			}
		}
	}
	text, err := os.ReadFile(filepath.Join(dir.Path, "terraform.tfstate"))
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		err = decoder.Decode(&stored)
	}
	root := &terraform.ModuleState{Path: []string{"root"}, Outputs: stored.Outputs, Resources: map[string]*terraform.ResourceState{}}
	for _, r := range stored.Resources {
		for _, instance := range r.Instances {
			address, attributes := strings.TrimPrefix(r.Mode+".", "managed.")+r.Type+"."+r.Name, map[string]string{}
			if instance.Key != nil {
				address += fmt.Sprint(".", instance.Key)
			}
			for name, v := range instance.Attributes {
				if typed, _ := v.(map[string]any); r.Type == "terraform_data" && typed != nil { // these are stored with their types
					instance.Attributes[name] = typed["value"]
				}
			}
			flatten("", instance.Attributes, attributes)
			root.Resources[strings.TrimPrefix(r.Module+"."+address, ".")] = &terraform.ResourceState{
				Type: r.Type, Primary: &terraform.InstanceState{ID: attributes["id"], Attributes: attributes},
			}
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return &terraform.State{Modules: []*terraform.ModuleState{root}}, err
}

func flatten(prefix string, value any, into map[string]string) {
	switch value := value.(type) {
	case nil:
	case map[string]any:
		into[prefix+"%"] = fmt.Sprint(len(value))
		for key, entry := range value {
			flatten(prefix+key+".", entry, into)
		}
	case []any:
		into[prefix+"#"] = fmt.Sprint(len(value))
		for i, item := range value {
			flatten(fmt.Sprint(prefix, i, "."), item, into)
		}
	default:
		into[strings.TrimSuffix(prefix, ".")] = fmt.Sprint(value)
	}
}
