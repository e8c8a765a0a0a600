// Package golang knows how Go is spelt: names, imports, durations and the layout of literals.
package golang

import (
	"fmt"
	"go/types"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Module is the project's import path.
const Module = "terraform.local/steady"

// Suffix ends the name of a generated file that is no test.
const Suffix = "_gen.go"

// ImportPath is that of one of the project's folders.
func ImportPath(dir string) string { return Module + "/" + filepath.ToSlash(dir) }

// Imports are the packages that a file may name, by name.
type Imports map[string]string

// Add returns the name by which the file refers to a package.
func (imports Imports) Add(importPath, name string) string {
	for dir := path.Dir(importPath); imports[name] != "" && imports[name] != importPath; dir = path.Dir(dir) {
		name = strings.Trim(strings.NewReplacer("-", "", ".", "").Replace(path.Base(dir)), "/") + name
	}
	imports[name] = importPath
	return name
}

// Type prints a type, and notes its packages.
func (imports Imports) Type(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string { return imports.Add(pkg.Path(), pkg.Name()) })
}

// Groups returns the import lines that code needs: the standard library, other modules, and ours.
func (imports Imports) Groups(code string) [][]string {
	groups, used := make([][]string, 3), qualifiers(code)
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		importPath, group := imports[name], 0
		if strings.HasPrefix(importPath, Module) {
			group = 2
		} else if strings.Contains(importPath, ".") {
			group = 1
		}
		line := strconv.Quote(importPath)
		if name != path.Base(importPath) {
			line = name + " " + line
		}
		if used[name] {
			groups[group] = append(groups[group], line)
		}
	}
	return slices.DeleteFunc(groups, func(group []string) bool { return len(group) == 0 })
}

// Duration prints a duration in its largest whole unit.
func Duration(duration time.Duration) string {
	for _, unit := range []struct {
		length time.Duration
		name   string
	}{{time.Minute, "Minute"}, {time.Second, "Second"}} {
		if duration == unit.length {
			return "time." + unit.name
		}
		if duration%unit.length == 0 {
			return fmt.Sprintf("%d * time.%s", duration/unit.length, unit.name)
		}
	}
	return fmt.Sprintf("%d * time.Millisecond", duration.Milliseconds())
}
