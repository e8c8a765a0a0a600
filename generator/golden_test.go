package main

import (
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/spec"
)

// eachCase runs a test in a workspace with testdata/base and one folder of a group.
func eachCase(t *testing.T, group string, test func(t *testing.T, dir string)) {
	cases, err := os.ReadDir(testdata(group))
	must(t, err)
	for _, entry := range cases {
		t.Run(entry.Name(), func(t *testing.T) {
			dir := testdata(group, entry.Name())
			enterWorkspace(t, testdata("base"), dir)
			test(t, dir)
		})
	}
}

func TestCode(t *testing.T) {
	eachCase(t, "code", func(t *testing.T, dir string) {
		files, err := compileWorkspace(t)
		must(t, err)
		specs, err := filepath.Glob(filepath.Join(specDir, "*", "*", "*.yaml"))
		must(t, err)
		for _, source := range specs {
			if path := strings.TrimSuffix(source, ".yaml") + golang.Suffix; filepath.Base(filepath.Dir(path)) != "traits" {
				golden(t, filepath.Join(dir, path+".golden"), string(files[path]))
				must(t, verify(t, files, path))
			}
		}
	})
}

func TestMistakes(t *testing.T) {
	eachCase(t, "mistakes", func(t *testing.T, dir string) {
		_, err := compileWorkspace(t)
		if err == nil {
			t.Fatal("the specs passed")
		}
		golden(t, filepath.Join(dir, "errors.txt"), filepath.ToSlash(err.Error())+"\n")
	})
}

const aliasSpec = "resources/aws/lambda/alias.yaml"

func TestSpecsAsPeopleSaveThem(t *testing.T) {
	enterWorkspace(t, testdata("base"), testdata("code", "aws"))
	clean := readFile(t, aliasSpec)
	want, err := compileWorkspace(t)
	must(t, err)
	for name, saved := range map[string]string{
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"BOM":              "\ufeff" + clean,
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll("# résumé\n"+clean, "\n", "\r\n"),
		"no final newline": strings.TrimSuffix(clean, "\n"),
		"document marks":   "---\n" + clean + "...\n",
		"comments":         strings.NewReplacer("\nfields:", "\n\n# Größe: {x}\nfields: # naïve", "\nread:", "\n#\nread:").Replace(clean),
		"anchor":           strings.Replace(strings.Replace(clean, "is: required", "is: &key required", 1), "is: required", "is: *key", 1),
		"merge":            strings.Replace(clean, "is: required", "<<: {is: required, doc: Overridden.}", 1),
	} {
		if saved == clean {
			t.Fatalf("%s changes nothing", name)
		}
		writeFile(t, aliasSpec, saved)
		got, err := compileWorkspace(t)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestTextStaysTextInGo(t *testing.T) {
	const awkward = "Say \"hi\" | a ` tick, 100%d {\n\n}, {{ .Braces }} C:\\dir\\ é"
	enterWorkspace(t, testdata("base"), testdata("project"))
	edit(t, aliasSpec, "What it is for.", strconv.Quote(awkward))
	edit(t, aliasSpec, "create:", "plan: {when: description, fail: "+strconv.Quote(awkward)+"}\ncreate:")
	files, err := compileWorkspace(t)
	must(t, err)
	must(t, verify(t, files, aliasCode))
	if count := strings.Count(string(files[aliasCode]), strconv.Quote(awkward)); count != 2 {
		t.Errorf("the doc and the message show %d times in\n%s", count, files[aliasCode])
	}
}

func TestLimits(t *testing.T) {
	enterWorkspace(t, testdata("base"))
	bomb := "a: &a [x, x, x, x, x, x, x, x, x]\n"
	for name := 'b'; name <= 'z'; name++ {
		bomb += string(name) + ": &" + string(name) + " [" + strings.Repeat("*"+string(name-1)+", ", 9) + "]\n"
	}
	for source, want := range map[string]string{
		strings.Repeat("# padding\n", spec.MaxBytes/10+1):           "larger than the limit of 1048576 bytes",
		"doc: " + strings.Repeat("[", 50) + strings.Repeat("]", 50): "deeper than the limit of 40 levels",
		"doc: " + strings.Repeat("[", 500_000):                      "max depth",
		"fields: &self\n  a:\n    fields: *self\n":                  "deeper than the limit of 40 levels",
		bomb: "more values than the limit of 20000",
	} {
		writeFile(t, aliasSpec, source)
		_, err := compileWorkspace(t)
		wantError(t, err, "alias.yaml", want, "mistakes: 1")
	}
}

func TestOutputIsDeterministic(t *testing.T) {
	t.Chdir(repository)
	first, _, err := produce(new(output.Memo))
	must(t, err)
	second, _, err := produce(new(output.Memo))
	must(t, err)
	maps.DeleteFunc(first, func(path string, content []byte) bool { return string(second[path]) == string(content) })
	for path := range first {
		t.Errorf("two runs differ in %s", path)
	}
}
