// Package changes works out which services a change bears on, so that the slow checks stay bounded as types are added.
package changes

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"terraform.local/steady/internal/example"
)

// BaseVariable names the commit to compare with, where that is not the main branch.
const BaseVariable = "STEADY_BASE"

// History is what git says of a change.
type History struct {
	// Shared treats the change as one to shared code, whatever its files.
	Shared bool

	head string
	// base is "" if there is none to compare with. paths are then the uncommitted files, and recent those of the latest commits, newest first.
	base          string
	paths, recent []string
}

// Read compares the working tree with the given commit or else with where it left the main branch.
func Read(ctx context.Context, root, given string) (History, error) {
	git := func(args ...string) string { // outside a repository, or without that branch, there is no answer
		output, _ := exec.CommandContext(ctx, "git", append([]string{"-C", root}, args...)...).Output()
		return strings.TrimSpace(string(output))
	}
	since := func(base string) []string {
		return strings.Fields(git("diff", "--name-only", "--no-renames", base) + "\n" + git("ls-files", "--others", "--exclude-standard"))
	}
	h := History{head: git("rev-parse", "HEAD")}
	if given != "" {
		if h.base = git("merge-base", "HEAD", given); h.base == "" {
			return h, fmt.Errorf("the base %s is no commit that shares history with this one", given)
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
	h.paths, h.recent = since("HEAD"), strings.Fields(git("log", "-50", "--format=", "--name-only"))
	return h, nil
}

// Touches reports whether the change has a file under the folder.
func (h History) Touches(folder string) bool {
	return slices.ContainsFunc(h.paths, func(file string) bool { return strings.HasPrefix(file, folder+"/") })
}

// Type is a resource, a data source, or the two of one name.
type Type struct {
	// Service is the folder of its generated test, such as "aws/sqs".
	Name, Service string

	examples string
}

func (t Type) uses(other Type) bool { return strings.Contains(t.examples, `resource "`+other.Name+`"`) }

// Types lists those that have a generated test.
func Types(root string) (types []Type, _ error) {
	tests, _ := filepath.Glob(filepath.Join(root, "acceptance", "*", "*", "*_*_gen_test.go")) // the pattern is valid
	for _, test := range tests {
		folder := filepath.Dir(test)
		t := Type{Name: strings.TrimSuffix(filepath.Base(test), "_gen_test.go"), Service: filepath.Base(filepath.Dir(folder)) + "/" + filepath.Base(folder)}
		for _, dataSource := range []bool{false, true} {
			if set, err := example.Load(root, t.Name, dataSource); err == nil {
				t.examples += strings.Join(slices.Collect(maps.Values(set.Configs)), "")
			} else if !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
		types = append(types, t)
	}
	return types, nil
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

// Affected keeps the types of every service that the change touches. Up to size, it adds the services whose examples
// use those types and, if the change may bear on any, others. Each commit draws those anew, so all get their turn.
func (h History) Affected(types []Type, size int) (kept []Type) {
	byService, services := map[string][]Type{}, map[string]string{}
	for _, t := range types {
		byService[t.Service], services[t.Name] = append(byService[t.Service], t), t.Service
	}
	take := func(service string, most int) {
		if len(kept)+len(byService[service]) <= most {
			kept = append(kept, byService[service]...)
			delete(byService, service)
		}
	}
	anyService := h.Shared || h.base == ""
	for _, file := range h.paths {
		service, shared := reachOf(file, services)
		anyService = anyService || shared
		take(service, len(types))
	}
	for _, file := range h.recent {
		service, _ := reachOf(file, services)
		take(service, size/2)
	}
	touched := slices.Clone(kept)
	drawn := slices.SortedFunc(maps.Keys(byService), func(a, b string) int { return slices.Compare(h.lot(a), h.lot(b)) })
	for _, service := range drawn {
		if slices.ContainsFunc(byService[service], func(t Type) bool { return slices.ContainsFunc(touched, t.uses) }) {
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

func (h History) lot(service string) []byte {
	sum := sha256.Sum256([]byte(h.head + service))
	return sum[:]
}

func (h History) String() string {
	if h.base == "" {
		return "with no commit to compare with, the services changed last and a sample of the others"
	}
	return fmt.Sprintf("for the changes since %.10s", h.base)
}
