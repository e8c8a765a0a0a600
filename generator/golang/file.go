// Package golang holds the pieces of a generated Go file until the templates print them.
package golang

import (
	"fmt"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Module is the project's import path.
const Module = "terraform.local/steady"

// Suffix ends the name of a generated file that is no test.
const Suffix = "_gen.go"

// File is a generated Go file. It notes an import whenever a name from another package is printed.
type File struct {
	Source    string // the spec that it comes from, if it is one
	Package   string
	Functions []*Function
	imports   map[string]string // path by name
}

// Function is a generated function.
type Function struct {
	Doc, Name, Params, Results string
	Body                       []Statement
	OnError                    string // what a failed statement returns
	Return                     string
	job                        string
}

// Statement is a line of a function. One that Fails sets err, and one that is Checked is a call that returns it.
type Statement struct {
	Code           string
	Fails, Checked bool
}

// Do adds a statement.
func (f *Function) Do(format string, args ...any) {
	f.Body = append(f.Body, Statement{Code: fmt.Sprintf(format, args...)})
}

// Try adds a statement that sets err.
func (f *Function) Try(format string, args ...any) {
	f.Body = append(f.Body, Statement{Code: fmt.Sprintf(format, args...), Fails: true})
}

// Check adds a call whose only result is an error.
func (f *Function) Check(format string, args ...any) {
	f.Body = append(f.Body, Statement{Code: fmt.Sprintf(format, args...), Checked: true})
}

// Lines returns the code of its statements and of what it returns.
func (f *Function) Lines() (lines []string) {
	for _, statement := range f.Body {
		lines = append(lines, statement.Code)
	}
	return append(lines, f.Return)
}

// Add appends a function. One with no name yet gets it from Settle.
func (f *File) Add(function *Function) *Function {
	f.Functions = append(f.Functions, function)
	return function
}

// Settle returns the name by which to call a function that is now whole. If another does the same job with the same
// code, that one serves for both. Else it gets the first of the names that is free.
func (f *File) Settle(function *Function, job string, names ...string) string {
	for _, other := range f.Functions {
		if other.job == job && other.Params == function.Params && other.Results == function.Results &&
			other.Return == function.Return && slices.Equal(other.Body, function.Body) {
			f.Functions = slices.DeleteFunc(f.Functions, func(each *Function) bool { return each == function })
			return other.Name
		}
	}
	for i := 0; ; i++ {
		name := names[min(i, len(names)-1)]
		if i >= len(names) {
			name += strconv.Itoa(i - len(names) + 2)
		}
		if !slices.ContainsFunc(f.Functions, func(other *Function) bool { return other.Name == name }) {
			function.Name, function.job = name, job
			return name
		}
	}
}

// Import returns the name by which the file refers to a package.
func (f *File) Import(importPath, name string) string {
	if f.imports == nil {
		f.imports = map[string]string{}
	}
	for dir := path.Dir(importPath); f.imports[name] != "" && f.imports[name] != importPath; dir = path.Dir(dir) {
		name = strings.Trim(strings.NewReplacer("-", "", ".", "").Replace(path.Base(dir)), "/") + name
	}
	f.imports[name] = importPath
	return name
}

// Type prints a type.
func (f *File) Type(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string { return f.Import(pkg.Path(), pkg.Name()) })
}

// Imports returns the import lines in groups: the standard library, other modules, and ours.
// It leaves out a package that no printed code names.
func (f *File) Imports() [][]string {
	var code []string
	for _, function := range slices.Backward(f.Functions) { // the long tables come first, and name few packages
		code = append(append(code, function.Params, function.Results), function.Lines()...)
	}
	groups := make([][]string, 3)
	for _, name := range slices.Sorted(maps.Keys(f.imports)) {
		importPath, group := f.imports[name], 0
		if strings.HasPrefix(importPath, Module) {
			group = 2
		} else if strings.Contains(importPath, ".") {
			group = 1
		}
		line := strconv.Quote(importPath)
		if name != path.Base(importPath) {
			line = name + " " + line
		}
		if slices.ContainsFunc(code, func(line string) bool { return uses(line, name, true) }) {
			groups[group] = append(groups[group], line)
		}
	}
	return slices.DeleteFunc(groups, func(group []string) bool { return len(group) == 0 })
}
