package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"terraform.local/steady/internal/acctest"
	"terraform.local/steady/internal/example"
	"terraform.local/steady/internal/tfcli"
)

func docPages(t *testing.T) (pages []string) {
	t.Helper()
	for _, pattern := range []string{"../*.md", "../docs/*.md", "../docs/*/*.md"} {
		found, err := filepath.Glob(pattern)
		if err != nil || len(found) == 0 {
			t.Fatalf("%s: %v, %v", pattern, found, err)
		}
		pages = append(pages, found...)
	}
	return pages
}

func readPage(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

var (
	hclBlock       = regexp.MustCompile("(?ms)^```(?:hcl|terraform)\n(.*?)^```$")
	officialSource = regexp.MustCompile(`"hashicorp/(aws|google)"`)
	onlyAtTheRoot  = regexp.MustCompile(`(?m)^(import|provider|terraform) `)
)

// Plain blocks are validated together, as modules. An import block is validated with the example before it.
func TestDocsHoldValidHCL(t *testing.T) {
	c := acctest.New(t)
	code, err := example.Code(1)
	c.Must(err)
	validate := func(dir *tfcli.Dir, what string) {
		c.Must(dir.WriteFile(example.CodeFile, code))
		for _, command := range [][]string{{"get"}, {"validate", "-no-color"}} {
			if _, err := dir.Run(t.Context(), command...); err != nil {
				t.Errorf("%s: %v", what, err)
			}
		}
	}
	together, modules, blocks := c.Dir(""), "", 0
	for _, page := range docPages(t) {
		previous := ""
		for i, match := range hclBlock.FindAllStringSubmatch(readPage(t, page), -1) {
			blocks++
			name := fmt.Sprintf("%s_%s_%d", filepath.Base(filepath.Dir(filepath.Join("page", "up", page))), strings.TrimSuffix(filepath.Base(page), ".md"), i+1)
			c.Must(together.WriteFile("as_written/"+name+".tf", []byte(match[1])))
			// The official providers are not needed for this: Steady serves the same types.
			config := officialSource.ReplaceAllString(match[1], `"`+tfcli.Source+`"`)
			if strings.HasPrefix(config, "import ") {
				config += previous
			}
			if previous = config; onlyAtTheRoot.MatchString(config) {
				validate(c.Dir(config), name)
				continue
			}
			c.Must(together.WriteFile(name+"/main.tf", []byte(c.Config(config))))
			c.Must(together.WriteFile(name+"/"+example.CodeFile, code))
			modules += fmt.Sprintf("module %q { source = \"./%[1]s\" }\n", name)
		}
	}
	if blocks < 50 {
		t.Fatalf("found only %d blocks", blocks)
	}
	c.Must(together.WriteConfig(modules))
	validate(together, "blocks without provider settings")
	examples, err := filepath.Abs("../examples")
	c.Must(err)
	for _, folder := range []string{"as_written", examples} {
		if result, err := together.Run(t.Context(), "fmt", "-check", "-recursive", folder); err != nil {
			t.Errorf("not formatted:\n%s%v", result.Stdout, err)
		}
	}
}

var (
	codeSpan     = regexp.MustCompile("`[^`\n]+`")
	relativeLink = regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`)
)

func TestDocsLinkToFilesThatExist(t *testing.T) {
	for _, page := range docPages(t) {
		for _, match := range relativeLink.FindAllStringSubmatch(codeSpan.ReplaceAllString(readPage(t, page), ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
