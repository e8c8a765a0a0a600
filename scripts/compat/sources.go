package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// sourceFolders hold the code that bears on what an official provider is seen to do.
var sourceFolders = []string{"scripts/compat", "internal/example", "internal/scenario", "internal/tfcli", "sandbox"}

var serviceInFileName = regexp.MustCompile(`^[a-z0-9]*`)

// digestSources returns a digest for each part of the code: "aws/sqs" for the sandbox's files of one service, "aws" for
// the rest of that cloud, and "" for all else. go.mod pins the discovery documents, and tools.sh moto.
func digestSources(root string) (map[string]string, error) {
	checkout, files := os.DirFS(root), []string{"go.mod", "scripts/tools.sh"}
	for _, folder := range sourceFolders {
		if err := fs.WalkDir(checkout, folder, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !strings.HasSuffix(file, "_test.go") && !strings.Contains(file, "/testdata/") {
				files = append(files, file)
			}
			return err
		}); err != nil {
			return nil, err
		}
	}
	digests := map[string]string{}
	for _, file := range files {
		text, err := fs.ReadFile(checkout, file)
		if err != nil {
			return nil, err
		}
		part := partOf(file, files)
		digests[part] = digest(digests[part], file, string(text))
	}
	return digests, nil
}

// partOf takes a file for a service's if its name starts as that of a file of data does: sqs.go, by services/sqs.yaml.
func partOf(file string, all []string) string {
	folders := strings.Split(path.Dir(file), "/")
	if folders[0] != "sandbox" || len(folders) < 2 || !slices.Contains(clouds, folders[1]) && folders[1] != "ibm" {
		return ""
	}
	cloud, service := folders[1], serviceInFileName.FindString(path.Base(file))
	if slices.ContainsFunc(all, func(other string) bool {
		isData, _ := path.Match("sandbox/"+cloud+"/*/"+service+".*", other) // the pattern is valid
		return isData
	}) {
		return cloud + "/" + service
	}
	return cloud
}
