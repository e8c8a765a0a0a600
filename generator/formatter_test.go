package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
)

// TestGenerateEqualsAFullRun leans on check, which formats everything. A change to a template, to the generator or to
// an SDK reaches the formatter as these do: as another source.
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
		{"deleted output", func() { must(t, os.Remove(aliasCode)) }},
		{"emptied output", func() { writeFile(t, aliasCode, "") }},
		{"a space in the output", func() { edit(t, aliasCode, "Type: ", "Type:  ") }},
		{"another file's output", func() { writeFile(t, aliasCode, readFile(t, "resources/all_gen.go")) }},
		{"damaged digests", func() {
			writeFile(t, formatterFile, readFile(t, formatterFile)[3:])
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
	edit(t, "resources/aws/lambda/alias.go", "a, b string", "a, b int")
	_, err := run("generate")
	wantError(t, err, "hook sameText is a func(int, int) bool")
}

func TestOnlyGenerateTrustsTheDigests(t *testing.T) {
	enterProject(t)
	files, _, err := printAll()
	must(t, err)
	source := files[aliasCode]
	writeFile(t, aliasCode, string(source))
	lie := sha256.Sum256(fmt.Appendf(nil, "%s %x %[2]x", runtime.Version(), sha256.Sum256(source)))
	writeFile(t, formatterFile, string(lie[:]))
	if printed := mustRun(t, "generate"); !strings.HasPrefix(printed, "0 of") {
		t.Errorf("generate formatted a file that it was told is formatted: %s", printed)
	}
	_, err = run("check")
	wantError(t, err, "stale", "alias_gen.go")
}
