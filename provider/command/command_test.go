package command

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/hcl"
)

func TestArguments(t *testing.T) {
	t.Setenv("TF_CLI_ARGS_plan", `-out "my plan"`)
	for line, want := range map[string]string{
		"-chdir=a plan":                     `a plan true "my plan" ""`,
		"plan --out=b":                      ` plan true "b" ""`,
		"apply -var x=y -auto-approve":      ` apply true "" ""`,
		"apply -target a.b -input=false p":  ` apply true "" "p"`,
		"apply -help":                       ` apply false "" ""`,
		"init -upgrade":                     ` init false "" ""`,
		"providers lock":                    ` providers false "" ""`,
		"import -var-file vars a.b some-id": ` import true "" ""`,
	} {
		in := parseInvocation(strings.Fields(line))
		if got := fmt.Sprintf("%s %s %t %q %q", in.chdir, in.name, in.callsProviders(), in.flag("out"), in.savedPlan()); got != want {
			t.Errorf("%s: got %s", line, got)
		}
	}
}

func readFiles(t *testing.T, contents ...string) (_ cliConfig, warnings error) {
	t.Helper()
	paths := []string{filepath.Join(t.TempDir(), "absent")}
	for i, content := range contents {
		paths = append(paths, filepath.Join(t.TempDir(), fmt.Sprint(i)))
		if err := os.WriteFile(paths[i+1], []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	config := readCLIConfig(paths, func(err error) { warnings = errors.Join(warnings, err) })
	return config, warnings
}

func TestTheUsersCLIConfigurationStays(t *testing.T) {
	config, warnings := readFiles(t,
		"disable_checkpoint = true\ncredentials_helper \"h\" { args = [\"a\", \"b\"] }",
		"broken {",
		`{"provider_installation": {"dev_overrides": {"example.com/hashicorp/Google": "/mine"}, "direct": {"exclude": ["a/b"]}}}`)
	if warnings == nil || !config.overrides("hashicorp/google") || config.overrides("hashicorp/aws") {
		t.Errorf("warnings: %v", warnings)
	}
	want := `"disable_checkpoint" = true "credentials_helper" "h" { "args" = ["a","b",] } provider_installation { dev_overrides { "hashicorp/aws" = "/ours" } ` +
		`"dev_overrides" { "example.com/hashicorp/Google" = "/mine" } "direct" { "exclude" = ["a/b",] } }`
	if got := strings.Join(strings.Fields(string(config.text(map[string]string{"hashicorp/aws": "/ours"}))), " "); got != want {
		t.Errorf("got %s", got)
	}
}

func TestTextStaysTextInTheCLIConfiguration(t *testing.T) {
	pieces := []string{`"`, `\`, "${", "}", "$", "\n", "\r", "\t", "é", "a", " ", "#", "😀"}
	for seed := range uint64(500) {
		r, text := rand.New(rand.NewPCG(seed, 0)), ""
		for range r.IntN(8) {
			text += pieces[r.IntN(len(pieces))]
		}
		var decoded struct{ Token string }
		if err := hcl.Decode(&decoded, "token = "+quote(text)); err != nil || decoded.Token != text {
			t.Fatalf("%q came back as %q: %v", text, decoded.Token, err)
		}
	}
}
