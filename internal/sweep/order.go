package sweep

import (
	"slices"
	"strings"

	"terraform.local/steady/internal/example"
)

// childrenFirst puts each type ahead of those that its examples use.
func childrenFirst(root string, types []string) ([]string, error) {
	parents := map[string][]string{}
	for _, name := range types {
		examples, err := example.Load(root, name, false)
		if err != nil {
			return nil, err
		}
		for _, other := range types {
			for _, config := range examples.Configs {
				if strings.Contains(config, `resource "`+other+`"`) {
					parents[name] = append(parents[name], other)
				}
			}
		}
	}
	return order(types, parents), nil
}

// order breaks a cycle where it first meets it.
func order(types []string, parents map[string][]string) (ordered []string) {
	seen := map[string]bool{}
	var visit func(name string)
	visit = func(name string) {
		if seen[name] {
			return
		}
		seen[name] = true
		for _, child := range types {
			if slices.Contains(parents[child], name) {
				visit(child)
			}
		}
		ordered = append(ordered, name)
	}
	for _, name := range types {
		visit(name)
	}
	return ordered
}
