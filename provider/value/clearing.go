package value

import (
	"maps"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Clearing is a change to a computed argument that neither Terraform nor SDKv2 would plan: both keep its old value
// where the configuration has none or an empty one.
type Clearing struct {
	Path     []string  // of names, through single blocks
	Proposed cty.Value // for SDKv2's plan, to which no block and an unknown value would both mean no change
	Planned  cty.Value // NilVal leaves it to that plan
}

// Clearings compares a configuration with state. applied is what Applied returned for the last configuration.
func (r Removals) Clearings(s Schema, config, state cty.Value, applied []string) []Clearing {
	if config.IsNull() || state.IsNull() {
		return nil
	}
	root := NewSettings(s, state)
	return clearer{r, root, applied}.inBlock("", root, config, false)
}

type clearer struct {
	removals Removals
	root     *Object
	applied  []string
}

// inBlock takes a null configuration for a computed block that was removed. The paths start inside the block.
func (c clearer) inBlock(prefix string, state *Object, config cty.Value, inCleared bool) (found []Clearing) {
	for name, s := range state.schema {
		path, written := prefix+name, attribute(config, name)
		if IsBlock(s) && !isSingleBlock(s) && written.IsKnown() && !written.IsNull() && written.Length().RawEquals(cty.Zero) {
			written = cty.NullVal(written.Type()) // blocks cannot be written empty, only left out
		}
		removal := c.removals.of(path, s, inCleared && config.IsNull())
		switch {
		case !written.IsKnown(), givesWay(s, config):
		case !isSingleBlock(s):
			if s.Computed || config.IsNull() || removal.To != "" {
				found = append(found, c.argument(path, name, removal, state, written)...)
			}
		case !state.Is(name):
		case onlyBlock(written).IsNull() && (s.Computed || config.IsNull()):
			inside := c.inBlock(path+".", state.Block(name), cty.NilVal, removal.clearsInside(s, inCleared))
			found = append(found, removedBlock(name, removal, state, inside)...)
		case !onlyBlock(written).IsNull() && onlyBlock(written).IsKnown():
			for _, inner := range c.inBlock(path+".", state.Block(name), onlyBlock(written), false) {
				inner.Path = slices.Insert(inner.Path, 0, name)
				found = append(found, inner)
			}
		}
	}
	return found
}

// givesWay reports an argument in whose place the configuration now sets another, with which a default would conflict.
func givesWay(s *schema.Schema, config cty.Value) bool {
	return slices.ContainsFunc(s.ConflictsWith, func(other string) bool { return !holdsNothing(attribute(config, lastName(other))) })
}

// removedBlock keeps what the configuration had not set. The block itself goes if that is nothing.
func removedBlock(name string, removal Removal, state *Object, inside []Clearing) []Clearing {
	if len(inside) == 0 {
		return nil
	}
	before := onlyBlock(attribute(state.config, name))
	proposed, planned := Propose(before, inside), Plan(before, inside)
	block := Clearing{[]string{name}, cty.ListVal([]cty.Value{proposed}), cty.ListVal([]cty.Value{planned})}
	rest := NewSettings(blockSchema(state.schema[name]), planned)
	holds := func(name string) bool { return IsArgument(rest.schema[name]) && rest.Is(name) }
	if removal.Action == Clear && !slices.ContainsFunc(slices.Collect(maps.Keys(rest.schema)), holds) {
		block.Planned = cty.ListValEmpty(before.Type())
	}
	return []Clearing{block}
}

func (c clearer) argument(path, name string, removal Removal, state *Object, written cty.Value) []Clearing {
	s, before, held := state.schema[name], attribute(state.config, name), state.values[name]
	stays := []Clearing{{Path: []string{name}, Proposed: before}}
	if removal.Action == 0 || !written.IsWhollyKnown() { // empty text then means unset
		return If(written.RawEquals(cty.StringVal("")) && IsArgument(s) && !s.ForceNew && !isZero(held), stays)
	}
	left := slices.DeleteFunc(parts(s, held), func(part any) bool { return slices.Contains(c.applied, digest(path, part)) })
	wasApplied := len(left) < len(parts(s, held))
	cloudChooses := removal.Action == Reset && removal.To == ""
	var want any
	switch wanted := fromCty(Schema{name: s}, cty.ObjectVal(map[string]cty.Value{name: written}))[name]; {
	case written.IsNull() && (!wasApplied || !removal.removes()):
		return nil
	case !written.IsNull() && isZero(held): // SDKv2 plans any change from nothing
		return nil
	case written.IsNull() && len(left) > 0:
		want = joined(s, left)
	case !written.IsNull() && s.Type == schema.TypeMap: // SDKv2 also overlooks an entry that becomes empty
		want = withCloudEntries(s, entries(wanted), entries(held))
	case !written.IsNull() && (!isZero(wanted) || isChoice(s) && !cloudChooses):
		return nil
	case removal.Action == Reset && !wasApplied: // written empty, which leaves the choice to the cloud
		return stays
	case removal.To != "":
		want = c.root.Format(removal.To).raw
		if s.Type == schema.TypeList || s.Type == schema.TypeSet {
			want = []any{want}
		}
	}
	if want = coerce(s, want); (comparison{}).same(s, want, held) {
		return If(!written.IsNull() && removal.Action == Reset, stays)
	}
	cleared := Clearing{Path: []string{name}, Proposed: toCty(want, before.Type())}
	if cleared.Planned = cleared.Proposed; cloudChooses && isZero(want) {
		cleared.Planned = cty.UnknownVal(before.Type())
	}
	return []Clearing{cleared}
}

func withCloudEntries(s *schema.Schema, wanted, held map[string]any) map[string]any {
	all := maps.Clone(held)
	maps.DeleteFunc(all, func(key string, value any) bool { return !addedByCloud(s, key, value) })
	maps.Copy(all, wanted)
	return all
}

// Propose puts the clearings into a proposed state.
func Propose(object cty.Value, clearings []Clearing) cty.Value {
	for _, clearing := range clearings {
		object = replaceAt(object, clearing.Path, clearing.Proposed)
	}
	return object
}

// Plan puts the clearings into a planned state.
func Plan(object cty.Value, clearings []Clearing) cty.Value {
	for _, clearing := range clearings {
		if clearing.Planned != cty.NilVal {
			object = replaceAt(object, clearing.Path, clearing.Planned)
		}
	}
	return object
}

func replaceAt(object cty.Value, path []string, value cty.Value) cty.Value {
	values := object.AsValueMap()
	if len(path) > 1 {
		blocks := values[path[0]]
		if !blocks.IsKnown() || onlyBlock(blocks).IsNull() {
			return object
		}
		value = cty.ListVal([]cty.Value{replaceAt(onlyBlock(blocks), path[1:], value)})
	}
	values[path[0]] = value
	return cty.ObjectVal(values)
}
