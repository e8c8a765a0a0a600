package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terraform.local/steady/generator/surface"
)

// FuzzSpec gives any bytes to the parser and the binder. They must not panic, and what they pass must be sound.
func FuzzSpec(f *testing.F) {
	seeds, err := filepath.Glob(testdata("*", "*", specDir, "*", "*", "*.yaml"))
	must(f, err)
	for _, path := range seeds {
		f.Add(readFile(f, path))
	}
	start, err := os.Getwd()
	must(f, err)
	workspace := enterWorkspace(f, testdata("base"))
	f.Chdir(start) // where go test keeps the inputs that failed
	f.Fuzz(func(t *testing.T, source string) {
		t.Chdir(workspace)
		cloud := "aws"
		for _, other := range []string{"google", "ibm"} {
			if strings.Contains(source, other+"_") {
				cloud = other
			}
		}
		stem := filepath.Join(specDir, cloud, "service", "thing")
		writeFile(t, stem+".yaml", source)
		files, err := compileWorkspace(t)
		must(t, os.Remove(stem+".yaml"))
		if err == nil {
			must(t, verify(t, files, stem+surface.Suffix))
		} else if errors.As(err, new(faultOfOurs)) {
			t.Fatal(err)
		}
	})
}
