package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/internal/tfcli"
)

// steady is Steady's local name. An official provider's is its cloud's.
const steady = "steady"

// providerSettings are what an official provider needs beyond the sandbox's variables. Steady gets the same block.
var providerSettings = map[string]string{
	"aws":    "s3_use_path_style = true",
	"google": `poll_interval = "1s"`,
}

func requirement(providers ...string) string {
	var lines string
	for _, name := range providers {
		source := "hashicorp/" + name
		if name == steady {
			source = tfcli.Source
		}
		lines += fmt.Sprintf("    %s = { source = %q }\n", name, source)
	}
	return "terraform {\n  required_providers {\n" + lines + "  }\n}\n"
}

func providerBlocks(cloud string, providers ...string) string {
	text := requirement(providers...)
	for _, name := range providers {
		text += fmt.Sprintf("provider %q {\n  %s\n}\n", name, providerSettings[cloud])
	}
	return text
}

// configure writes one configuration in which the provider manages all the samples.
func configure(ctx context.Context, dir *tfcli.Dir, cloud, provider string, samples []sample) error {
	root := providerBlocks(cloud, provider)
	for _, s := range samples {
		root += fmt.Sprintf("module %q {\n  source = \"./%[1]s\"\n}\n", s.module)
		text, err := s.config(provider, scenario.AccountFrom(dir.Env))
		if err != nil {
			return err
		}
		if err := dir.WriteFile(s.module+"/main.tf", text); err != nil {
			return err
		}
	}
	code, err := example.Code(1)
	if err != nil {
		return err
	}
	if err := dir.WriteFile(example.CodeFile, code); err != nil {
		return err
	}
	if err := dir.WriteConfig(root); err != nil {
		return err
	}
	if err := dir.Init(ctx); err != nil {
		return err
	}
	_, err = dir.Run(ctx, "get", "-no-color")
	return err
}

// config returns the sample's module. For Steady, each block gains the one line.
func (s sample) config(provider string, account scenario.Account) ([]byte, error) {
	// One archive serves all modules, so that state can be copied between them.
	text := requirement(provider) + strings.ReplaceAll(s.examples.Configs[s.example], "path.module", "path.root") + "\n"
	text = strings.ReplaceAll(text, "\" {}\n", "\" {\n}\n") // a block on one line cannot take another argument
	file, diagnostics := hclwrite.ParseConfig([]byte(text), s.module, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, diagnostics
	}
	for _, block := range file.Body().Blocks() {
		if provider == steady && (block.Type() == "resource" || block.Type() == "data") {
			block.Body().SetAttributeRaw("provider", hclwrite.TokensForIdentifier(steady))
		}
		if len(s.keys) > 0 && slices.Equal(block.Labels(), []string{s.typeName, example.Subject}) {
			s.addCopy(file.Body(), block)
		}
	}
	values := account.Variables(s.name)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if strings.Contains(text, "var."+name) {
			file.Body().AppendNewBlock("variable", []string{name}).Body().SetAttributeValue("default", cty.StringVal(values[name]))
		}
	}
	return file.Bytes(), nil
}

func (s sample) addCopy(module *hclwrite.Body, subject *hclwrite.Block) {
	keys := map[string]cty.Value{}
	for _, key := range s.keys {
		keys[key] = cty.True
	}
	body := module.AppendNewBlock("resource", []string{s.typeName, copyName}).Body()
	body.SetAttributeValue("for_each", cty.MapVal(keys))
	body.AppendUnstructuredTokens(subject.Body().BuildTokens(nil))
}
