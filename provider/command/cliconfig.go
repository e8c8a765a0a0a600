package command

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl"
	"github.com/hashicorp/hcl/hcl/ast"
	"github.com/hashicorp/hcl/hcl/token"

	"terraform.local/steady/provider/standin/workspace"
)

const (
	installationBlock = "provider_installation"
	overridesBlock    = "dev_overrides"
)

// cliConfig is the user's CLI configuration, which is in HCL's first version. A CLI that is given one file reads no other,
// so this holds the items of all.
type cliConfig struct{ items []*ast.ObjectItem }

// configFiles returns the files that the CLI would read, some of which may not exist.
func (c cli) configFiles() []string {
	if named := cmp.Or(os.Getenv("TF_CLI_CONFIG_FILE"), os.Getenv("TERRAFORM_CONFIG")); named != "" {
		return []string{named}
	}
	home, _ := os.UserHomeDir()
	files, dirs := []string{filepath.Join(home, ".terraformrc")}, []string{filepath.Join(home, ".terraform.d")}
	tofuFile := filepath.Join(home, ".tofurc")
	if runtime.GOOS == "windows" {
		home = os.Getenv("APPDATA")
		files, dirs, tofuFile = []string{filepath.Join(home, "terraform.rc")}, []string{filepath.Join(home, "terraform.d")}, filepath.Join(home, "tofu.rc")
	}
	if c.isTofu() {
		files = slices.Insert(files, 0, tofuFile)
		if xdg := os.Getenv("XDG_CONFIG_HOME"); xdg != "" {
			files, dirs = append(files, filepath.Join(xdg, "opentofu", "tofurc")), append(dirs, filepath.Join(xdg, "opentofu"))
		}
	}
	found, dir := []string{firstThatExists(files)}, firstThatExists(dirs)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasSuffix(strings.TrimSuffix(entry.Name(), ".json"), ".tfrc") {
			found = append(found, filepath.Join(dir, entry.Name()))
		}
	}
	return found
}

func firstThatExists(paths []string) string {
	return paths[max(0, slices.IndexFunc(paths, func(path string) bool { _, err := os.Stat(path); return err == nil }))]
}

// readCLIConfig goes on without a file that it cannot read, as the CLI does.
func readCLIConfig(paths []string, warn func(error)) (config cliConfig) {
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		var file *ast.File
		if err == nil {
			file, err = hcl.ParseBytes(content)
		}
		if err != nil {
			warn(fmt.Errorf("the CLI configuration %s is left out: %w", path, err))
		} else if list, is := file.Node.(*ast.ObjectList); is {
			config.items = append(config.items, list.Items...)
		}
	}
	return config
}

// installation returns the items inside the provider_installation block, and all items beside it.
func (c cliConfig) installation() (inside, beside []*ast.ObjectItem) {
	for _, item := range c.items {
		body, isBlock := item.Val.(*ast.ObjectType)
		switch {
		case item.Keys[0].Token.Value() != installationBlock || !isBlock:
			beside = append(beside, item)
		case len(item.Keys) > 1: // JSON's parser joins the keys of nested objects
			inside = append(inside, &ast.ObjectItem{Keys: item.Keys[1:], Val: body})
		default:
			inside = append(inside, body.List.Items...)
		}
	}
	return inside, beside
}

// overrides reports whether the user has a development override of their own for a provider.
func (c cliConfig) overrides(source workspace.Source) bool {
	inside, _ := c.installation()
	for _, item := range (&ast.ObjectList{Items: inside}).Filter(overridesBlock).Items {
		var dirs map[string]string
		_ = hcl.DecodeObject(&dirs, item.Val) // the CLI reports a bad one
		for address := range dirs {
			if workspace.SourceOf(address) == source {
				return true
			}
		}
	}
	return false
}

// text returns the configuration with further overrides: folders, by provider address.
func (c cliConfig) text(overrides map[string]string) []byte {
	var text bytes.Buffer
	inside, beside := c.installation()
	writeItems(&text, beside)
	if len(inside)+len(overrides) == 0 {
		return text.Bytes()
	}
	fmt.Fprintf(&text, "%s {\n%s {\n", installationBlock, overridesBlock)
	for _, address := range slices.Sorted(maps.Keys(overrides)) {
		fmt.Fprintf(&text, "%s = %s\n", quote(address), quote(overrides[address]))
	}
	text.WriteString("}\n")
	writeItems(&text, inside)
	text.WriteString("}\n")
	return text.Bytes()
}

// writeItems writes every object as a block. The library's printer keeps JSON's equals signs, which the CLI refuses there.
func writeItems(text *bytes.Buffer, items []*ast.ObjectItem) {
	for _, item := range items {
		for _, key := range item.Keys {
			text.WriteString(quote(fmt.Sprint(key.Token.Value())) + " ")
		}
		if _, isBlock := item.Val.(*ast.ObjectType); !isBlock {
			text.WriteString("= ")
		}
		writeValue(text, item.Val)
		text.WriteString("\n")
	}
}

func writeValue(text *bytes.Buffer, node ast.Node) {
	switch node := node.(type) {
	case *ast.ObjectType:
		text.WriteString("{\n")
		writeItems(text, node.List.Items)
		text.WriteString("}")
	case *ast.ListType:
		text.WriteString("[")
		for _, item := range node.List {
			writeValue(text, item)
			text.WriteString(",")
		}
		text.WriteString("]")
	case *ast.LiteralType:
		if node.Token.Type == token.STRING || node.Token.Type == token.HEREDOC {
			text.WriteString(quote(fmt.Sprint(node.Token.Value())))
		} else {
			text.WriteString(node.Token.Text)
		}
	}
}

// quote escapes the dollar sign too, since this HCL reads "${" as the start of text with other rules.
func quote(text string) string { return strings.ReplaceAll(strconv.Quote(text), "$", `\u0024`) }
