package provider

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers lists the packages from the bottom up. Each may import only those of earlier lines.
var layers = [][]string{
	{"value", "fault", "redact", "child", "install"},
	{"retry", "setting"},
	{"session"},
	{"content", "remote"},
	{"resource"},
	{"engine", "aws", "google", "ibm"},
	{"server"},
	{"standin"},
	{"command"},
}

// protocol are the packages that only the server and the stand-in may import. The others share no more of SDKv2 than its schema types,
// its waiter and its unique ids.
var protocol = []string{"terraform-plugin-go/", "terraform-plugin-sdk/v2/diag", "terraform-plugin-sdk/v2/plugin"}

const (
	module      = "terraform.local/steady/"
	mostMethods = 32
)

// eachFile visits the Go files under a folder, tests aside.
func eachFile(t *testing.T, root string, visit func(path string, file *ast.File)) {
	t.Helper()
	visited := 0
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if visited++; err == nil {
			visit(filepath.ToSlash(path), file)
		}
		return err
	})
	if err != nil || visited == 0 {
		t.Fatalf("read %d files under %s: %v", visited, root, err)
	}
}

func importsOf(file *ast.File) (paths []string) {
	for _, imported := range file.Imports {
		path, _ := strconv.Unquote(imported.Path.Value)
		paths = append(paths, path)
	}
	return paths
}

func topFolder(path string) string { return strings.Split(path, "/")[0] }

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) })
}

func TestImportsRunOneWay(t *testing.T) {
	eachFile(t, ".", func(path string, file *ast.File) {
		own := topFolder(path)
		if layerOf(own) < 0 {
			t.Errorf("%s is in no layer", path)
		}
		for _, imported := range importsOf(file) {
			inner, inProvider := strings.CutPrefix(imported, module+"provider/")
			switch other := topFolder(inner); {
			case inProvider && other != own && layerOf(other) >= layerOf(own):
				t.Errorf("%s imports %s, which is not below it", path, other)
			case !inProvider && strings.HasPrefix(imported, module):
				t.Errorf("%s imports %s, which is outside the provider", path, imported)
			case own != "server" && own != "standin" && slices.ContainsFunc(protocol, func(part string) bool { return strings.Contains(imported, part) }):
				t.Errorf("%s imports %s, which speaks the protocol", path, imported)
			}
		}
	})
}

func TestHooksDoNotReachTheEngine(t *testing.T) {
	eachFile(t, filepath.Join("..", "resources"), func(path string, file *ast.File) {
		for _, imported := range importsOf(file) {
			if name := strings.TrimPrefix(imported, module+"provider/"); slices.Contains([]string{"engine", "server", "session"}, name) {
				t.Errorf("%s imports %s", path, name)
			}
		}
	})
}

func TestNoTypeHasTooManyMethods(t *testing.T) {
	methods := map[string]int{}
	eachFile(t, ".", func(path string, file *ast.File) {
		for _, declaration := range file.Decls {
			if function, is := declaration.(*ast.FuncDecl); is && function.Recv != nil {
				for node := range ast.Preorder(function.Recv.List[0].Type) {
					if name, is := node.(*ast.Ident); is {
						methods[filepath.Dir(path)+"."+name.Name]++
						break
					}
				}
			}
		}
	})
	for name, count := range methods {
		if count > mostMethods {
			t.Errorf("%s has %d methods, and the most is %d: split it by its jobs", name, count, mostMethods)
		}
	}
}
