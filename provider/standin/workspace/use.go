package workspace

import (
	"maps"
	"strings"
)

// Use is what a configuration sets and reads of one type, as dotted paths with no indexes.
type Use struct {
	blocks map[string]bool
	set    map[string]bool
	read   map[string]bool // "" stands for the whole object
}

func newUse() *Use { return &Use{map[string]bool{}, map[string]bool{}, map[string]bool{}} }

func (u *Use) add(other *Use) {
	maps.Copy(u.blocks, other.blocks)
	maps.Copy(u.set, other.set)
}

// Sets reports whether the configuration may give a value to a path.
func (u *Use) Sets(path string) bool { return u.blocks[path] || overlaps(u.set, path) }

// Reads reports whether an expression may depend on a path.
func (u *Use) Reads(path string) bool { return u.read[""] || overlaps(u.read, path) }

// overlaps reports whether one of the paths is the given one, holds it or lies in it.
func overlaps(paths map[string]bool, path string) bool {
	for other := range paths {
		if strings.HasPrefix(path+".", other+".") || strings.HasPrefix(other, path+".") {
			return true
		}
	}
	return false
}

// refer records a reference, given as its names. In a resource's own block, self is that resource.
func (c *Config) refer(names []string, self *Use) {
	switch {
	case len(names) < 2 && names[0] != "self":
	case names[0] == "self" && self != nil:
		self.read[strings.Join(names[1:], ".")] = true
	case names[0] == string(Data) && len(names) > 2:
		c.Use(Type{Data, names[1]}).read[strings.Join(names[3:], ".")] = true
	case len(names) > 1:
		c.Use(Type{Resource, names[0]}).read[strings.Join(names[2:], ".")] = true
	}
}
