package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// sampleSize is how many types -changed compares when it cannot tell which ones a change bears on.
const sampleSize = 60

// history is what git says of a change.
type history struct {
	head string
	// base is "" if there is none to compare with. paths are then those of the latest commits, newest first.
	base  string
	paths []string
}

// readHistory compares the working tree with the given commit or else with where it left the main branch.
func readHistory(ctx context.Context, root, given string) (history, error) {
	git := func(args ...string) string { // outside a repository, or without that branch, there is no answer
		output, _ := exec.CommandContext(ctx, "git", append([]string{"-C", root}, args...)...).Output()
		return strings.TrimSpace(string(output))
	}
	since := func(base string) []string {
		return strings.Fields(git("diff", "--name-only", "--no-renames", base) + "\n" + git("ls-files", "--others", "--exclude-standard"))
	}
	h := history{head: git("rev-parse", "HEAD")}
	if given != "" {
		if h.base = git("merge-base", "HEAD", given); h.base == "" {
			return h, fmt.Errorf("-base %s is no commit that shares history with this one", given)
		}
		h.paths = since(h.base)
		return h, nil
	}
	for _, branch := range []string{"origin/HEAD", "origin/main", "main"} {
		// A commit that is already on the branch differs from it in nothing, which says nothing of what it changed.
		if base := git("merge-base", "HEAD", branch); base != "" && base != h.head {
			h.base, h.paths = base, since(base)
			return h, nil
		}
	}
	h.paths = append(since("HEAD"), strings.Fields(git("log", "-50", "--format=", "--name-only"))...)
	return h, nil
}

// servicesOf maps each type to its service, such as "aws/sqs", which is the folder of its generated test.
func servicesOf(root string) map[string]string {
	services := map[string]string{}
	tests, _ := filepath.Glob(filepath.Join(root, "acceptance", "*", "*", "*_gen_test.go")) // the pattern is valid
	for _, test := range tests {
		folder := filepath.Dir(test)
		services[strings.TrimSuffix(filepath.Base(test), "_gen_test.go")] = filepath.Base(filepath.Dir(folder)) + "/" + filepath.Base(folder)
	}
	return services
}

// reachOf returns the one service that a file bears on, or says that it may bear on any.
func reachOf(file string, services map[string]string) (service string, shared bool) {
	parts := strings.Split(file, "/")
	switch {
	case strings.HasSuffix(file, ".md"), strings.HasSuffix(file, "_test.go"), strings.HasSuffix(file, "_gen.go"):
		return "", false // generated code changes only along with a spec or the generator
	case parts[0] == "examples" && len(parts) > 2:
		return services[parts[2]], false
	case parts[0] == "resources" && len(parts) > 3 && slices.Contains(slices.Collect(maps.Values(services)), path.Join(parts[1:3]...)):
		return path.Join(parts[1:3]...), false
	}
	return "", true
}

// affected keeps the subjects of every service that the change touches. Up to size, it adds the services whose examples
// use those types and, if the change may bear on any, others. Each commit draws those anew, so all get their turn.
func (h history) affected(subjects []*subject, services map[string]string, size int) (kept []*subject) {
	byService := map[string][]*subject{}
	for _, s := range subjects {
		byService[services[s.typeName]] = append(byService[services[s.typeName]], s)
	}
	take := func(service string, most int) {
		if len(kept)+len(byService[service]) <= most {
			kept = append(kept, byService[service]...)
			delete(byService, service)
		}
	}
	anyService, most := h.base == "", len(subjects)
	if h.base == "" {
		most = size / 2
	}
	for _, file := range h.paths {
		service, shared := reachOf(file, services)
		if anyService = anyService || shared; service != "" {
			take(service, most)
		}
	}
	touched := slices.Clone(kept)
	drawn := slices.SortedFunc(maps.Keys(byService), func(a, b string) int { return cmp.Compare(digest(h.head, a), digest(h.head, b)) })
	for _, service := range drawn {
		if slices.ContainsFunc(byService[service], func(s *subject) bool { return slices.ContainsFunc(touched, s.uses) }) {
			take(service, size)
		}
	}
	if anyService {
		for _, service := range drawn {
			take(service, size)
		}
	}
	return kept
}

func (h history) String() string {
	if h.base == "" {
		return "with no commit to compare with, the services changed last and a sample of the others"
	}
	return fmt.Sprintf("for the changes since %.10s", h.base)
}
