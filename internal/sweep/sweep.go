// Package sweep removes what live tests left behind: the objects whose names have the test prefix, and no others.
// It lists them with the generated code beside this file, then imports and destroys each through the provider.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/go-multierror"

	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/provider/resource"
)

// sweeper lists one type's objects.
type sweeper struct {
	Type, API, Call string
	Variables       []string // provider settings that the listing names
	List            func(ctx context.Context, d *resource.Data, found func(name, id string)) error
}

var sweepers = map[string]*sweeper{}

func register(s *sweeper) { sweepers[s.Type] = s }

// Types lists the resource types that are swept. Others go with their parents.
func Types() []string { return slices.Sorted(maps.Keys(sweepers)) }

// Options say where to sweep.
type Options struct {
	// Root is the checkout, whose examples say which types depend on which.
	Root string
	// Clouds are the prefixes of the types to sweep, such as "aws".
	Clouds []string
	// Settings are arguments of the provider block. The usual variables supply the rest.
	Settings map[string]string
	// DryRun reports the objects and removes none.
	DryRun bool
	// Report hears of each object as it is removed.
	Report func(typeName, id string)
}

// Run carries on past a failure, and returns them all.
func Run(ctx context.Context, options Options) error {
	types, err := childrenFirst(options.Root, slices.DeleteFunc(Types(), func(name string) bool {
		cloud, _, _ := strings.Cut(name, "_")
		return !slices.Contains(options.Clouds, cloud)
	}))
	if err != nil {
		return err
	}
	session, err := connect(ctx, options.Settings)
	if err != nil {
		return err
	}
	var failures *multierror.Error
	for _, name := range types {
		if ctx.Err() != nil {
			return multierror.Append(failures, ctx.Err())
		}
		failures = multierror.Append(failures, session.sweep(ctx, name, options))
	}
	return failures.ErrorOrNil()
}

// sweep lists again until nothing is new, since a list may show only the latest of an object's versions.
func (s *session) sweep(ctx context.Context, typeName string, options Options) error {
	var failures *multierror.Error
	for tried := map[string]bool{}; ; {
		ids, err := s.list(ctx, typeName)
		if err != nil {
			return multierror.Append(failures, fmt.Errorf("listing %s: %w", typeName, err))
		}
		if ids = slices.DeleteFunc(ids, func(id string) bool { return tried[id] }); len(ids) == 0 {
			return failures.ErrorOrNil()
		}
		for _, id := range ids {
			tried[id] = true
			state, err := s.find(ctx, typeName, id)
			if err == nil && !options.DryRun {
				err = s.destroy(ctx, typeName, state)
			}
			if err == nil {
				options.Report(typeName, id)
			} else if !errors.Is(err, errGone) {
				failures = multierror.Append(failures, fmt.Errorf("%s %s: %w", typeName, id, err))
			}
		}
	}
}

// isTests reports whether a name, or the last part of a path, URL or ARN, starts with the test prefix.
func isTests(name string) bool {
	return strings.HasPrefix(name[strings.LastIndexAny(name, "/:")+1:], scenario.NamePrefix) ||
		strings.HasPrefix(strings.TrimPrefix(name, "/"), scenario.NamePrefix)
}
