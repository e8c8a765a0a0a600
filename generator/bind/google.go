package bind

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
	"terraform.local/steady/provider/value"
)

// slot is the code for a Google parameter or option, and the condition for setting it.
type slot struct{ code, condition string }

// googleSlot finds a parameter or an option of a Google call, and returns its own spelling and its type.
func googleSlot(call *sdk.Call, name string) (string, types.Type) {
	for _, param := range call.Params {
		if name == param.Name() && param.Type() != call.Request {
			return name, param.Type()
		}
	}
	if option := call.Options[name]; option != nil {
		return name, option.Params().At(0).Type()
	}
	return "", nil
}

func googleSlots(call *sdk.Call) []string {
	slots := slices.Collect(maps.Keys(call.Options))
	for _, param := range call.Params {
		if param.Type() != call.Request {
			slots = append(slots, param.Name())
		}
	}
	return slots
}

// placeOwnName gives the id to a call on the resource itself: one that lies beside the Get that reads it, and whose first
// parameter is called name or after their collection, as topic is in Projects.Topics.
func (s *step) placeOwnName(slots map[string]slot) {
	own := s.call.Name[:strings.LastIndex(s.call.Name, ".")+1]
	if len(s.call.Params) == 0 || len(s.Spec.Read) == 0 || s.Spec.Read[0].Call.Value != own+"Get" || s.role == finds || s.role == lists {
		return
	}
	param := s.call.Params[0]
	_, given := slots[param.Name()]
	names := param.Name() == "name" && strings.Contains(s.Spec.ID.Value, "/") || strings.HasSuffix(strings.ToLower("."+own), "."+param.Name()+"s.")
	if names && !given && param.Type() != s.call.Request {
		slots[param.Name()] = s.slot(param.Type(), spec.Text{Pos: s.spec.Pos, Value: "{id}"})
	}
}

func (s *step) buildGoogleCall(slots map[string]slot) {
	args := each(s.call.Params, func(param *types.Var) string {
		if param.Type() == s.call.Request {
			return "in"
		}
		if _, given := slots[param.Name()]; !given {
			s.Add(s.spec.Pos, "%s needs its parameter %s; set it under with", s.call.Name, param.Name())
		}
		return slots[param.Name()].code
	})
	s.function.Do("call := client.%s(%s).Context(ctx)", s.call.Name, strings.Join(args, ", "))
	for _, name := range slices.Sorted(maps.Keys(slots)) {
		option, code := s.call.Options[name], slots[name].code
		switch {
		case option == nil:
			continue
		case option.Variadic():
			code += "..."
		}
		if condition := slots[name].condition; condition != "" {
			s.function.Do("if %s {\ncall.%s(%s)\n}", condition, name, code)
		} else {
			s.function.Do("call.%s(%s)", name, code)
		}
	}
}

func (s *step) awaitOperation() {
	poll := s.call.Poll()
	if poll == nil {
		s.Add(s.spec.Call.Pos, "%s starts an operation, but the API has no call that reads one by name", s.call.Name)
		return
	}
	s.function.Try("out, err := %s", s.send(""))
	s.function.Return = fmt.Sprintf("google.Await(d, %q, out, func(ctx context.Context, name string) (%s, error) {\nreturn client.%[1]s(name).Context(ctx).Do()\n})",
		poll.Name, s.code.Type(poll.Reply))
}

func (s *step) placeMask(root, into *part, slots map[string]slot) {
	field, inBody := sdk.Field(root.Type, "UpdateMask")
	if _, given := slots["UpdateMask"]; given || inBody && root.at([]sdk.Part{field}).code != "" {
		return
	}
	var mask attributeTable
	for _, f := range s.fields {
		paths := spec.Values(f.Spec.Mask)
		for _, child := range into.children {
			carriesContent := f.Name == contentHash && slices.ContainsFunc(each(s.contentArguments, value.RootName), child.uses)
			if len(f.Spec.Mask) == 0 && (child.uses(f.Name) || carriesContent) {
				paths = append(paths, child.JSONName())
			}
		}
		for _, path := range paths {
			mask.add(path, f.Name)
		}
	}
	code := fmt.Sprintf("value.Mask(d.Object, %s)", mask)
	if inBody {
		root.at([]sdk.Part{field}).code = code
	} else {
		slots["UpdateMask"] = slot{code: code}
	}
}

// attributeTable is a value.Names in the making.
type attributeTable struct {
	keys       []string
	attributes map[string][]string
}

func (t *attributeTable) add(key string, attributes ...string) {
	if t.attributes == nil {
		t.attributes = map[string][]string{}
	}
	if !slices.Contains(t.keys, key) {
		t.keys = append(t.keys, key)
	}
	t.attributes[key] = append(t.attributes[key], attributes...)
}

func (t attributeTable) String() string {
	literal := &golang.Literal{Type: "value.Names"}
	for _, key := range t.keys {
		literal.Set(strconv.Quote(key), "{"+golang.Args(t.attributes[key]...)+"}")
	}
	return literal.String()
}
