package provider

import (
	"strings"
	"testing"
)

func TestWhatACommandDoes(t *testing.T) {
	for line, want := range map[string][2]bool{
		"terraform plan -out=import":                   {true, false},
		"tofu -chdir=import apply -auto-approve":       {true, false},
		"terraform apply --replace a.b":                {true, true},
		"terraform plan -destroy=false -out=a-destroy": {true, false},
		"terraform destroy":                            {false, true},
		"terraform import a.b plan":                    {},
		"terraform apply -refresh-only":                {},
		"":                                             {},
	} {
		if c := parseCommand(strings.Fields(line)); [2]bool{c.plans(), c.destroys()} != want {
			t.Errorf("%q: plans %v, destroys %v", line, c.plans(), c.destroys())
		}
	}
	t.Setenv("TF_CLI_ARGS_apply", "-no-color -refresh-only")
	if parseCommand([]string{"terraform", "apply"}).plans() {
		t.Error("a flag in the environment was missed")
	}
}
