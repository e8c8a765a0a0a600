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
	"time"
)

// Module is the project's import path.
const Module = "terraform.local/steady"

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
}

// Statement is a line of a function. One that Fails sets err.
type Statement struct {
	Code  string
	Fails bool
}

// Do adds a statement.
func (f *Function) Do(format string, args ...any) {
	f.Body = append(f.Body, Statement{Code: fmt.Sprintf(format, args...)})
}

// Try adds a statement that sets err.
func (f *Function) Try(format string, args ...any) {
	f.Body = append(f.Body, Statement{Code: fmt.Sprintf(format, args...), Fails: true})
}

// Add appends a function, under a name that no other has.
func (f *File) Add(function *Function) *Function {
	base := function.Name
	for n := 2; slices.ContainsFunc(f.Functions, func(other *Function) bool { return other.Name == function.Name }); n++ {
		function.Name = base + strconv.Itoa(n)
	}
	f.Functions = append(f.Functions, function)
	return function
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
	var code strings.Builder
	for _, function := range f.Functions {
		fmt.Fprintln(&code, function.Params, function.Results, function.Body, function.Return)
	}
	_, used := identifiers(code.String())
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
		if used[name] {
			groups[group] = append(groups[group], line)
		}
	}
	return slices.DeleteFunc(groups, func(group []string) bool { return len(group) == 0 })
}

// Literal is a composite literal with one key on each line.
type Literal struct {
	Type  string
	lines []string
}

// Set adds a key, unless its code is empty.
func (l *Literal) Set(key, code string) *Literal {
	if code != "" {
		l.lines = append(l.lines, key+": "+code+",\n")
	}
	return l
}

// Text adds a string, unless it is empty.
func (l *Literal) Text(key, value string) *Literal {
	if value == "" {
		return l
	}
	return l.Set(key, strconv.Quote(value))
}

// Texts adds a []string, unless it is empty.
func (l *Literal) Texts(key string, values []string) *Literal {
	return l.Set(key, List("[]string", Quote(values)))
}

// Flag adds a bool, unless it is false.
func (l *Literal) Flag(key string, value bool) *Literal {
	if !value {
		return l
	}
	return l.Set(key, "true")
}

// Int adds a number, unless it is 0.
func (l *Literal) Int(key string, value int) *Literal {
	if value == 0 {
		return l
	}
	return l.Set(key, strconv.Itoa(value))
}

// Empty reports whether no key was added.
func (l *Literal) Empty() bool { return len(l.lines) == 0 }

// String prints a short literal on one line.
func (l *Literal) String() string {
	body := strings.Join(l.lines, "")
	if len(body) <= shortLine && strings.Count(body, "\n") == len(l.lines) {
		return l.Type + "{" + strings.TrimSuffix(strings.ReplaceAll(body, "\n", " "), ", ") + "}"
	}
	return l.Type + "{\n" + body + "}"
}

const shortLine = 70

// List prints a slice literal, or "" for no items.
func List(typeName string, items []string) string {
	switch joined := strings.Join(items, ", "); {
	case len(items) == 0:
		return ""
	case len(joined) <= shortLine && !strings.Contains(joined, "\n"):
		return typeName + "{" + joined + "}"
	}
	return typeName + "{\n" + strings.Join(items, ",\n") + ",\n}"
}

// Quote makes string literals.
func Quote(values []string) []string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = strconv.Quote(value)
	}
	return quoted
}

// Args prints strings as arguments.
func Args(values ...string) string { return strings.Join(Quote(values), ", ") }

// Duration prints a duration in its largest whole unit.
func Duration(duration time.Duration) string {
	for _, unit := range []struct {
		length time.Duration
		name   string
	}{{time.Minute, "Minute"}, {time.Second, "Second"}} {
		if duration%unit.length == 0 {
			return fmt.Sprintf("%d * time.%s", duration/unit.length, unit.name)
		}
	}
	return fmt.Sprintf("%d * time.Millisecond", duration.Milliseconds())
}

// Exported turns layer_version into LayerVersion.
func Exported(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '.' })
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}

// Unexported turns layer_version into layerVersion.
func Unexported(name string) string { return name[:1] + Exported(name)[1:] }
