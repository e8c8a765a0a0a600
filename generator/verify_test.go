package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"golang.org/x/tools/go/packages"

	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/surface"
)

// compiled imports packages from the build cache, so that checking a file takes milliseconds.
var compiled = sync.OnceValue(func() types.Importer {
	exports := map[string]string{}
	find := func(pattern string) error {
		loaded, err := packages.Load(&packages.Config{Dir: repository, Mode: packages.NeedName | packages.NeedExportFile}, pattern)
		for _, pkg := range loaded {
			exports[pkg.PkgPath] = pkg.ExportFile
		}
		return err
	}
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		if exports[path] == "" {
			if err := find(path); err != nil {
				return nil, err
			}
		}
		return os.Open(exports[path])
	})
})

// verify returns what the compiler and SDKv2 have against one generated file, beside the others of its package.
func verify(t testing.TB, files output.Files, path string) error {
	t.Helper()
	sources := output.Files{}
	neighbours, err := filepath.Glob(filepath.Join(filepath.Dir(path), "*.go"))
	must(t, err)
	for _, neighbour := range neighbours {
		sources[neighbour] = []byte(readFile(t, neighbour))
	}
	maps.Copy(sources, files)
	var (
		positions = token.NewFileSet()
		parsed    []*ast.File
		faults    []error
	)
	for name, source := range sources {
		if filepath.Dir(name) == filepath.Dir(path) && name != path && !strings.HasSuffix(name, "_test.go") {
			file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
			must(t, err)
			parsed = append(parsed, file)
		}
	}
	file, err := parser.ParseFile(positions, path, files[path], parser.SkipObjectResolution)
	must(t, err)
	config := types.Config{Importer: compiled(), Error: func(err error) {
		var fault types.Error
		if errors.As(err, &fault) && positions.Position(fault.Pos).Filename == path {
			faults = append(faults, fmt.Errorf("%w\n\t%s", err, strings.TrimSpace(strings.Split(string(files[path]), "\n")[positions.Position(fault.Pos).Line-1])))
		}
	}}
	_, _ = config.Check("generated", positions, append(parsed, file), nil) // config.Error has the errors of this file
	return errors.Join(append(faults, validateSchemas(path, files[path]))...)
}

func validateSchemas(path string, source []byte) error {
	served := surface.Surface{}
	if err := served.Add(path, source); err != nil {
		return err
	}
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{}, DataSourcesMap: map[string]*schema.Resource{}}
	for name, resource := range served {
		if short, isData := strings.CutPrefix(name, surface.DataPrefix); isData {
			provider.DataSourcesMap[short] = resource
		} else {
			provider.ResourcesMap[name] = resource
		}
	}
	return provider.InternalValidate()
}
