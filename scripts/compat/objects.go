package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"terraform.local/steady/internal/scenario"
	"terraform.local/steady/sandbox"
	"terraform.local/steady/sandbox/sim"
)

// inventory is a tenant's objects as the sandbox lists them.
type inventory struct {
	Account string
	// Given holds the values of the examples' variables, such as the project.
	Given   []string
	Objects []sim.Object
}

func inventoryOf(ctx context.Context, tenant *sandbox.Tenant) (inventory, error) {
	v := inventory{Account: tenant.AWSAccount(), Given: slices.Sorted(maps.Values(scenario.AccountFrom(tenant.Env()).Variables("")))}
	objects, err := tenant.Objects(ctx)
	if err != nil {
		return v, err
	}
	// Through JSON, they have the same Go types as when they come from the cache.
	text, err := json.Marshal(objects)
	if err == nil {
		err = json.Unmarshal(text, &v.Objects)
	}
	return v, err
}

// objectKey's owner is the var.name of a sample or a variant, or "" for an object that shows none.
type objectKey struct{ owner, kind, id string }

// snapshot is a tenant's objects in a form that can be compared with another tenant's.
type snapshot map[objectKey]values

// snapshot also returns the mask that it learned. owners holds the subjects by var.name.
func (v inventory) snapshot(rules fieldRules, owners map[string]*subject) (snapshot, mask) {
	ids := v.chosenIDs(rules, owners)
	m := newMask(rules, v.Account, slices.Collect(maps.Keys(ids)))
	alike := map[objectKey][]values{}
	for _, object := range v.Objects {
		key := objectKey{ownerOf(object, ids), object.Kind, m.text(object.ID)}
		var ordered orderedLists
		if s := owners[key.owner]; s != nil {
			ordered = s.ordered
		}
		leaves := valuesOf(m.document("", withDecodedJSON(object.Data), ordered))
		maps.DeleteFunc(leaves, func(path, text string) bool { return isZero(text) && rules.zeroIsAbsent[path] != "" })
		leaves["exists"] = "true"
		alike[key] = append(alike[key], leaves)
	}
	all := snapshot{}
	for key, objects := range alike { // objects that only a chosen id tells apart are paired by their values
		slices.SortFunc(objects, func(a, b values) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		for i, leaves := range objects {
			all[objectKey{key.owner, key.kind, key.id + strings.Repeat("'", i)}] = leaves
		}
	}
	return all, m
}

// chosenIDs maps each id that the cloud chose to its object's owner. One that an example wrote is not among them.
func (v inventory) chosenIDs(rules fieldRules, owners map[string]*subject) map[string]string {
	subjects := map[*subject]bool{}
	for _, s := range owners {
		subjects[s] = true
	}
	isWritten := func(id string) bool {
		return id == v.Account || slices.Contains(v.Given, id) ||
			slices.ContainsFunc(slices.Collect(maps.Keys(subjects)), func(s *subject) bool { return s.writes(id) })
	}
	ids := map[string]string{}
	for _, object := range v.Objects {
		owner := ownerOf(object, nil)
		for path, text := range valuesOf(object.Data) {
			id := rules.chosenID(path[strings.LastIndex(path, ".")+1:], text)
			if id != "" && ids[id] == "" && !isWritten(id) {
				ids[id] = owner
			}
		}
	}
	return ids
}

// ownerOf finds a name in the object or, failing that, the id of a parent that has one.
func ownerOf(object sim.Object, ids map[string]string) string {
	text := fmt.Sprint(object.ID, object.Data)
	if name := anyName.FindString(text); name != "" {
		return name
	}
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		if ids[id] != "" && strings.Contains(object.ID, id) {
			return ids[id]
		}
	}
	return ""
}

// withDecodedJSON opens the documents that a cloud holds as text, whose spacing and order of keys mean nothing.
func withDecodedJSON(value any) any {
	switch value := value.(type) {
	case map[string]any:
		decoded := map[string]any{}
		for key, item := range value {
			decoded[key] = withDecodedJSON(item)
		}
		return decoded
	case string:
		var document map[string]any
		if json.Unmarshal([]byte(value), &document) == nil && len(document) > 0 {
			return document
		}
	}
	return value
}

// keysOf lists a variant's objects in any of the snapshots.
func keysOf(v *variant, snapshots ...snapshot) (keys []objectKey) {
	for _, s := range snapshots {
		for key := range s {
			if key.owner == v.name && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

func (t *trial) snapshotOfVariants(v inventory, variants []*variant) snapshot {
	owners := map[string]*subject{}
	for _, variant := range variants {
		owners[variant.name] = variant.subject
	}
	objects, _ := v.snapshot(t.fields, owners)
	return objects
}

// snapshotOfSamples also returns the mask for the same side's state.
func (t *trial) snapshotOfSamples(v inventory) (snapshot, mask) {
	owners := map[string]*subject{}
	for _, s := range t.samples {
		owners[s.name] = s.subject
	}
	return v.snapshot(t.fields, owners)
}
