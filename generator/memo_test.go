package main

import (
	"os"
	"strings"
	"testing"

	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/spec"
)

// TestGenerateEqualsAFullRun leans on check, which prints everything.
func TestGenerateEqualsAFullRun(t *testing.T) {
	enterProject(t)
	for _, c := range []struct {
		name   string
		change func()
	}{
		{"a spec", func() { edit(t, aliasSpec, "Name of the alias.", "Its name.") }},
		{"a spec, back again", func() { edit(t, aliasSpec, "Its name.", "Name of the alias.") }},
		{"a trait", func() { edit(t, "resources/aws/traits/region.yaml", "doc: ", "doc: Where. ") }},
		{"a cloud", func() { edit(t, "resources/aws/cloud.yaml", "NotFound]", "Gone]") }},
		{"an example", func() { edit(t, "examples/resources/aws_lambda_alias/minimal.tf", "resource", "# One.\nresource") }},
		{"a new hook", func() {
			writeFile(t, "resources/aws/lambda/alias.go", "package lambda\n\nfunc sameText(a, b string) bool { return a == b }\n")
			edit(t, aliasSpec, "doc: The version.", "doc: The version.\n    same: sameText")
		}},
		{"the last hook gone", func() {
			writeFile(t, "resources/aws/lambda/alias.go", "package lambda\n")
			edit(t, aliasSpec, "\n    same: sameText", "")
		}},
		{"a hook in the folder alone", func() {
			writeFile(t, "resources/aws/lambda/alias.go", "package lambda\n\nfunc sameText(a, b string) bool { return a == b }\n")
		}},
		{"a service", func() { writeFile(t, "resources/aws/lambda/service.yaml", "lock: one at a time\n") }},
		{"an official schema", func() {
			writeFile(t, "resources/aws/official/aws_lambda_alias.json", `{"version": 3, "block": {}}`)
		}},
		{"deleted output", func() { must(t, os.Remove(aliasCode)) }},
		{"emptied output", func() { writeFile(t, aliasCode, "") }},
		{"a space in the output", func() { edit(t, aliasCode, "Type: ", "Type:  ") }},
		{"another file's output", func() { writeFile(t, aliasCode, readFile(t, "resources/all_gen.go")) }},
		{"damaged digests", func() {
			writeFile(t, memoFile, readFile(t, memoFile)[3:])
			edit(t, aliasSpec, "The version.", "A version.")
		}},
	} {
		c.change()
		if printed := mustRun(t, "generate"); strings.HasPrefix(printed, "0 of") {
			t.Errorf("%s changed nothing", c.name)
		}
		if _, err := run("check"); err != nil {
			t.Errorf("after %s: %v", c.name, err)
		}
	}
	edit(t, aliasSpec, "doc: A version.", "doc: A version.\n    same: sameText")
	edit(t, "resources/aws/lambda/alias.go", "a, b string", "a, b int")
	_, err := run("generate")
	wantError(t, err, "hook sameText is a func(int, int) bool")
}

func TestOnlyGenerateTrustsTheDigests(t *testing.T) {
	enterProject(t)
	specs, err := spec.Load(specDir, new(spec.Problems))
	must(t, err)
	inputs, err := codeInputs(specs)
	must(t, err)
	const lie = "package lambda\n"
	var memo output.Memo
	memo.Note(aliasCode, inputs[aliasCode], []byte(lie))
	must(t, memo.Save(memoFile))
	writeFile(t, aliasCode, lie)
	if printed := mustRun(t, "generate"); !strings.HasPrefix(printed, "0 of") {
		t.Errorf("generate printed a file that it was told is current: %s", printed)
	}
	_, err = run("check")
	wantError(t, err, "stale", "alias_gen.go")
}
