package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"terraform.local/steady/generator/official"
	"terraform.local/steady/generator/output"
	"terraform.local/steady/generator/spec"
)

// sampleType is where a service names the resource on which one of its rules is tested.
var sampleType = regexp.MustCompile(`\bresource: \w+`)

var iamEnding = regexp.MustCompile(`^(google_\w+)_iam_(?:member|binding|policy)$`)

// enterProjectOf moves to a copy of the repository's specs, repeated whole under new names until there are enough.
// It returns how many there are, and the path of one.
func enterProjectOf(b *testing.B, least int) (count int, one string) {
	enterWorkspace(b)
	for _, dir := range []string{specDir, "examples", "acceptance"} {
		copyTree(b, filepath.Join(repository, dir), dir)
	}
	specs, err := spec.Load(specDir, &spec.Problems{})
	must(b, err)
	for count = len(specs.Files); count < least || count%len(specs.Files) != 0; count++ {
		file, suffix := specs.Files[count%len(specs.Files)], fmt.Sprintf("_%d", count/len(specs.Files))
		var stems []string // a family of IAM types may go by another name than its resource
		for _, each := range file.Specs {
			stems = append(stems, iamEnding.ReplaceAllString(each.Type().Value, "$1"))
		}
		typeName := regexp.MustCompile(`\b(` + strings.Join(stems, "|") + `)(_iam_\w+)?\b`)
		rename := func(text string) string { return typeName.ReplaceAllString(text, "${1}"+suffix+"${2}") }
		for name, content := range tree(b, filepath.Dir(file.Path)) {
			if name == filepath.Base(file.Path) {
				writeFile(b, filepath.Join(filepath.Dir(file.Path)+suffix, name), rename(content))
			} else if name == "service.yaml" {
				writeFile(b, filepath.Join(filepath.Dir(file.Path)+suffix, name), sampleType.ReplaceAllString(content, "${0}"+suffix))
			} else if filepath.Ext(name) == ".go" && !strings.HasSuffix(name, "_gen.go") {
				writeFile(b, filepath.Join(filepath.Dir(file.Path)+suffix, name), content)
			}
		}
		for _, each := range file.Specs {
			name := each.Type().Value
			for _, kind := range []official.Kind{official.Resource, official.DataSource} {
				if schema, err := os.ReadFile(official.Path(specDir, kind, name)); err == nil {
					writeFile(b, official.Path(specDir, kind, rename(name)), string(schema))
				}
			}
			examples, err := filepath.Glob(filepath.Join("examples", "*", name, "*.tf"))
			must(b, err)
			for _, path := range examples {
				writeFile(b, rename(path), rename(readFile(b, path)))
			}
		}
	}
	return count, specs.Files[0].Path
}

// BenchmarkGenerate times a run that has to write every file.
func BenchmarkGenerate(b *testing.B) {
	count, _ := enterProjectOf(b, 1000)
	mustRun(b, "generate")
	files, _, err := produce(new(output.Memo))
	must(b, err)
	for b.Loop() {
		b.StopTimer()
		for path := range files {
			writeFile(b, path, "")
		}
		b.StartTimer()
		mustRun(b, "generate")
	}
	b.ReportMetric(float64(b.Elapsed().Milliseconds())/float64(b.N*count), "ms/spec")
}

// BenchmarkEditOneSpec times the run after an edit, among the repository's specs and among 1,000.
func BenchmarkEditOneSpec(b *testing.B) {
	for name, least := range map[string]int{"repository": 0, "1000": 1000} {
		b.Run(name, func(b *testing.B) {
			_, path := enterProjectOf(b, least)
			mustRun(b, "generate")
			source, version := readFile(b, path), 0
			for b.Loop() {
				version++
				writeFile(b, path, strings.Replace(source, "\ndoc:", fmt.Sprintf("\nlock: edit-%d\ndoc:", version), 1))
				if printed := mustRun(b, "generate"); strings.HasPrefix(printed, "0 of") {
					b.Fatal("the edit changed nothing")
				}
			}
		})
	}
}
