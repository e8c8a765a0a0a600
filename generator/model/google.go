package model

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/provider/value"
)

// googleSlot returns the type of a Google call's parameter or option, nil if it has none of that name.
func googleSlot(call *sdk.Call, name string) types.Type {
	for _, param := range call.Params {
		if name == param.Name() && param.Type() != call.Request {
			return param.Type()
		}
	}
	if option := call.Options[name]; option != nil {
		return option.Params().At(0).Type()
	}
	return nil
}

func googleSlots(call *sdk.Call) []string {
	slots := sortedKeys(call.Options)
	for _, param := range call.Params {
		if param.Type() != call.Request {
			slots = append(slots, param.Name())
		}
	}
	return slots
}

// fullName splits an id into its parent, its collection and its own name.
var fullName = regexp.MustCompile(`^(projects/.+)/(\w+)/(\$\{[^{}]+\})$`)

// placeNames names the object to a call that lies beside the Get that reads it. The first parameter takes the id if it
// is called name, or after the collection, as topic is in Projects.Topics. Otherwise a Create takes the parent there,
// and the object's own name in an option, or else the id in its body.
func (s *step) placeNames(into *part, slots map[string]Option) {
	own, id := s.call.Collection(), s.Spec.ID
	if len(s.call.Params) == 0 || len(s.Spec.Read) == 0 || s.Spec.Read[0].Call.Value != own+"Get" || s.role == Find || s.role == List {
		return
	}
	fill := func(name string, t types.Type, template string) {
		if _, given := slots[name]; !given && t != s.call.Request {
			slots[name] = s.slot(t, spec.Text{Pos: s.source.Pos, Value: template})
		}
	}
	param, parts := s.call.Params[0], fullName.FindStringSubmatch(id.Value)
	if param.Name() == "name" && strings.Contains(id.Value, "/") || strings.HasSuffix(strings.ToLower("."+own), "."+param.Name()+"s.") {
		fill(param.Name(), param.Type(), "${id}")
		return
	}
	if parts == nil || s.call.Method() != "Create" {
		return
	}
	fill(param.Name(), param.Type(), parts[1])
	for _, option := range sortedKeys(s.call.Options) {
		if noun, is := strings.CutSuffix(option, "Id"); is && strings.HasPrefix(spec.Fold(parts[2]), spec.Fold(strings.TrimSuffix(noun, "y"))) {
			fill(option, googleSlot(s.call, option), parts[3])
			return
		}
	}
	if name, found := sdk.Field(into.Type, "Name"); found && into.at([]sdk.Part{name}).input == nil {
		into.at([]sdk.Part{name}).input = s.slot(name.Type, id).Value
	}
}

func (s *step) takeSlots(slots map[string]Option) {
	s.exchange.Arguments = each(s.call.Params, func(param *types.Var) *Node {
		if param.Type() == s.call.Request {
			return word("in")
		}
		if _, given := slots[param.Name()]; !given {
			s.Add(s.source.Pos, "%s needs its parameter %s; set it under with", s.call.Name, param.Name())
		}
		return slots[param.Name()].Value
	})
	for _, name := range sortedKeys(slots) {
		if option, slot := s.call.Options[name], slots[name]; option != nil {
			s.exchange.Choices = append(s.exchange.Choices, Option{name, slot.Value, slot.When, option.Variadic()})
		}
	}
}

func (s *step) placeMask(root, into *part, slots map[string]Option) {
	field, inBody := sdk.Field(root.Type, "UpdateMask")
	if given := s.source.With.Get("UpdateMask"); given.Value == "${null}" { // without a mask, the request replaces the object
		delete(slots, "UpdateMask")
		return
	}
	if s.source.With.Get("UpdateMask").Given() || !s.call.TakesMask() || s.role != Update && s.role != Amend || root.child("UpdateMask") != nil {
		return
	}
	mask := node("mask")
	for _, f := range s.fields {
		paths := spec.Values(f.Spec.Mask)
		for _, child := range into.children {
			carriesContent := f.Name == ContentHash && slices.ContainsFunc(each(s.contentArguments, value.RootName), child.uses)
			if len(f.Spec.Mask) == 0 && (child.uses(f.Name) || carriesContent) {
				paths = append(paths, child.JSONName())
			}
		}
		for _, path := range paths {
			mask.Table.add(path, f.Name)
		}
	}
	if inBody {
		root.at([]sdk.Part{field}).input = mask
	} else {
		slots["UpdateMask"] = Option{Value: mask}
	}
}
