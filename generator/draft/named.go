package draft

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
)

// This file drafts what AWS and IBM share: calls that are named by a verb and a noun, and take one struct.

// reading is a call that returns the object, and where in its reply.
type reading struct {
	call   *sdk.Call
	from   string
	object types.Type
	listed bool // from is a list of objects
}

// readingOf finds the object in a call's reply: the reply itself, its one struct, or the items of its list.
func (d *drafter) readingOf(call *sdk.Call) reading {
	reply := d.narrow(sdk.Part{Type: call.Reply}).Type
	result := reading{call: call, object: reply}
	parts := slices.DeleteFunc(sdk.Fields(reply), func(part sdk.Part) bool { return slices.Contains(plumbing, part.Name) })
	lists := strings.HasPrefix(call.Name, "List") || strings.HasSuffix(call.Name, plural(d.noun))
	for _, part := range parts {
		switch shape := sdk.ShapeOf(part.Type); {
		case shape == sdk.Structs && lists:
			return reading{call, part.Name, sdk.Elem(part.Type), true}
		case shape == sdk.Struct && d.pkg.Cloud == sdk.AWS && (len(parts) == 1 || sameName(part.Name, d.noun) || sdk.Name(part.Type) == d.noun+"Configuration"):
			result.from, result.object = part.Name, part.Type
		}
	}
	return result
}

func (d *drafter) required(request types.Type) []sdk.Part {
	return slices.DeleteFunc(sdk.Fields(request), func(part sdk.Part) bool { return !d.source.about(request, part).required })
}

// draftNamed drafts all steps, given the struct in which the creating call takes the fields.
func (d *drafter) draftNamed(body types.Type) error {
	get := d.firstCall(slices.Concat(around(d.noun, "Get", "Describe", "Head"),
		[]string{"Get" + d.noun + "Attributes", "Get" + d.noun + "Configuration", "Describe" + plural(d.noun), "List" + plural(d.noun)})...)
	if get == nil || get.Reply == nil {
		return fmt.Errorf("found no call that reads what %s makes, such as Get%s; is it a call that creates something?", d.Call, d.noun)
	}
	if attributes := d.pkg.Call("Get" + d.noun + "Attributes"); attributes != nil {
		get = attributes
	}
	read, remove := d.readingOf(get), d.firstCall(around(d.noun, "Delete", "Remove", "Deregister", "Destroy", "Cancel")...)
	d.fields, _ = d.arguments(body, nil)
	d.fields.remove("Overwrite")
	if f := d.fields.get(d.noun + "Name"); f != nil && d.fields.get("Name") == nil {
		f.rename("name")
	}
	tagged := d.pkg.Cloud == sdk.AWS && d.fields.remove("Tags") != nil
	d.addOutputs(read.object)
	d.nameOutputs()

	naming := get
	if read.listed && remove != nil {
		naming = remove
	}
	keys := d.draftKeys(naming)
	d.reads = []*step{d.readStep(read, keys)}
	d.readFrom(d.fields, read.object)
	d.readFrom(d.fields, get.Reply)
	d.readFurther(get, keys)
	d.draftState(read.object)
	if !d.deriveARN(keys) {
		d.draftFind(keys)
	}
	d.draftUpdates(keys)
	if tagged {
		d.draftTags(read, keys)
	}
	if d.delete = missingDelete(); remove != nil {
		d.delete = d.keyedStep(remove)
		if d.state != nil && len(d.state.pending) > 0 {
			d.delete.wait = "gone"
		}
	}
	d.finishFields()
	return nil
}

func missingDelete() *step {
	return &step{todo: "found no call that deletes it; name one, or a hook"}
}

// nameOutputs follows the official providers, which write arn for TopicArn.
func (d *drafter) nameOutputs() {
	if f := d.outputs.get(d.noun + "Arn"); f != nil && d.outputs.get("Arn") == nil && d.fields.get("Arn") == nil {
		f.rename("arn")
	}
}

// draftKeys settles the attributes that name the object, from what a call needs to find it, and the id.
func (d *drafter) draftKeys(naming *sdk.Call) (keys fields) {
	needed := d.required(naming.Request)
	if name, found := sdk.Field(naming.Request, d.noun+"Name"); found && len(needed) == 0 {
		needed = append(needed, name)
	}
	var placeholders []string
	for _, part := range needed {
		key := d.keyFor(part)
		keys, placeholders = append(keys, key), append(placeholders, placeholder(key.name))
	}
	if d.id = strings.Join(placeholders, "/"); len(keys) == 0 {
		d.id = cmp.Or(d.region, "{account_id}")
	}
	if len(keys) == 1 && d.pkg.Cloud == sdk.AWS { // names, ARNs and URLs may hold slashes
		d.imports = []string{placeholder(keys[0].name + "...")}
	}
	d.idTodo = "check the id and the import ids against the official provider's"
	return keys
}

func (d *drafter) keyFor(part sdk.Part) *field {
	if f := d.fields.get(part.Name); f != nil {
		f.read = true
		f.is = slices.DeleteFunc(f.is, func(flag string) bool { return flag == "computed" })
		return f.flag("required", "replace")
	}
	created := d.readingOf(d.call)
	d.create.from = created.from
	short := strings.TrimPrefix(part.Name, d.noun)
	for _, name := range []string{part.Name, short, d.noun + part.Name, strings.TrimSuffix(short, "Number")} {
		returned, found := sdk.Field(created.object, name)
		if !found {
			continue
		}
		f := cmp.Or(d.outputs.get(name), d.outputs.get(short))
		if f == nil {
			f = d.outputs.add(&field{name: golang.Snake(cmp.Or(short, part.Name)), part: part}).flag("unread")
		}
		for _, path := range []string{returned.Name, part.Name} {
			if len(f.api) == 0 && !sameName(path, f.name) && sameName(f.name, f.part.Name) && f.read {
				f.api = []string{f.part.Name}
			}
			if (len(f.api) > 0 || !sameName(path, f.name)) && !slices.Contains(f.api, path) {
				f.api = append(f.api, path)
			}
		}
		return f
	}
	f := d.outputs.remove(part.Name)
	if f == nil {
		f = &field{name: golang.Snake(part.Name), part: part}
	}
	f.read = true
	mark(&f.todo, "reads need it, and %s neither takes nor returns it by this name", d.Call)
	return d.fields.add(f.flag("required", "replace", "unsent"))
}

// keyedStep is a step whose call gets the keys, and marks what else that call needs.
func (d *drafter) keyedStep(call *sdk.Call) *step {
	s := &step{call: call.Name}
	for _, part := range d.required(call.Request) {
		switch f := d.fitting(call, part); {
		case part.Name == "Attributes": // the fields that are its keys fill it
			s.send = "changed"
		case f == nil && part.Name == d.noun+"Identifier":
			s.with.add(part.Name, "{id}")
		case f == nil:
			s.with.add(part.Name, "")
			mark(&s.todo, "say what to send as %s", part.Name)
		case !strings.Contains(d.id, placeholder(f.name)):
			s.with.add(part.Name, placeholder(f.name))
		}
	}
	return s
}

// fitting returns the attribute that belongs in a part of a call's request, nil for none.
func (d *drafter) fitting(call *sdk.Call, part sdk.Part) *field {
	for _, f := range slices.Concat(d.fields, d.outputs) {
		if len(f.api) == 0 && sameName(f.name, part.Name) || slices.ContainsFunc(f.api, func(path string) bool { return sameName(path, part.Name) }) {
			if t, _ := f.at(d.unions, call.Request); itemOf(t) == nil {
				return f
			}
		}
	}
	return nil
}

func (d *drafter) readStep(read reading, keys fields) *step {
	s := d.keyedStep(read.call)
	s.from = read.from
	for _, everything := range (pairs{{"WithDecryption", "true"}, {"AttributeNames", "All"}}) {
		if _, found := sdk.Field(read.call.Request, everything[0]); found {
			s.with = append(s.with, everything)
		}
	}
	if !read.listed {
		return s
	}
	narrowed := false
	for _, key := range keys {
		if part, found := sdk.Field(read.object, key.part.Name); found {
			s.where.add(part.Name, placeholder(key.name))
		}
		if part, found := sdk.Field(read.call.Request, key.part.Name+"Prefix"); found {
			s.with.add(part.Name, placeholder(key.name))
			narrowed = true
		}
	}
	if !narrowed {
		mark(&s.todo, "this pages through all %s; narrow the request if the API can", strings.ReplaceAll(golang.Snake(plural(d.noun)), "_", " "))
	}
	return s
}

// readFurther adds the reads that return arguments which the first leaves out.
func (d *drafter) readFurther(first *sdk.Call, keys fields) {
	names := slices.DeleteFunc(d.pkg.CallNames(), func(name string) bool { return !strings.HasPrefix(name, "Get"+d.noun) })
	for _, name := range append([]string{"Describe" + d.noun, "Describe" + plural(d.noun)}, names...) {
		call := d.pkg.Call(name)
		if call == nil || call == first || call.Reply == nil || !d.isAboutTheObject(call) || !d.canCall(call) || sdk.ShapeOf(d.readingOf(call).object) != sdk.Struct {
			continue
		}
		read := d.readingOf(call)
		if s := d.readStep(read, keys); !read.listed || len(s.where) > 0 {
			if s.fields = d.readFrom(d.fields, read.object); len(s.fields) > 0 {
				d.reads = append(d.reads, s)
			}
		}
	}
}

// isAboutTheObject tells UpdateFunctionCode from UpdateFunctionUrlConfig, which is about an object of its own.
func (d *drafter) isAboutTheObject(call *sdk.Call) bool {
	_, noun := splitVerb(call.Name)
	return noun == d.noun || noun == plural(d.noun) || d.firstCall(around(noun, "Create", "Delete")...) == nil && !strings.Contains(strings.TrimPrefix(noun, d.noun), "Version")
}

func (d *drafter) canCall(call *sdk.Call) bool {
	return !slices.ContainsFunc(d.required(call.Request), func(part sdk.Part) bool { return d.fitting(call, part) == nil })
}

// draftFind says how to recover from a lost reply, where the cloud chooses the id.
func (d *drafter) draftFind(keys fields) {
	if !slices.ContainsFunc(keys, func(key *field) bool { return slices.Contains(d.outputs, key) }) {
		return
	}
	if _, resends := d.call.Token(); resends {
		return
	}
	for _, file := range d.siblings() {
		for _, other := range file.Specs[0].Create {
			if other.Call.Value == d.Call && other.Find != nil && other.Find.Hook.Given() {
				d.create.find = &step{call: other.Find.Call.Value, hook: other.Find.Hook.Value}
				return
			}
		}
	}
	if lookUp := d.pkg.Call("Get" + keys[0].part.Name); lookUp != nil && len(keys) == 1 && d.canCall(lookUp) { // such as GetQueueUrl
		d.create.find = d.keyedStep(lookUp)
		return
	}
	list, name := d.firstCall(around(plural(d.noun), "List", "Describe")...), d.fields.get("name")
	if list != nil && list.Reply != nil && name != nil && d.canCall(list) {
		read := d.readingOf(list)
		if part, found := sdk.Field(read.object, name.part.Name); found && read.listed {
			d.create.find = d.keyedStep(list)
			d.create.find.from, d.create.find.where = read.from, pairs{{part.Name, placeholder(name.name)}}
			mark(&d.create.find.todo, "this finds the object after a lost reply, which is only safe if names are unique")
			return
		}
	}
	d.askAboutLostReplies()
}

// askAboutLostReplies guesses nothing: the generator refuses the spec until a person has decided.
func (d *drafter) askAboutLostReplies() {
	mark(&d.create.todo, "say what to do when its reply is lost: a find, or lost: resend if a second call makes no second object")
}

func (d *drafter) draftUpdates(keys fields) {
	var calls []*sdk.Call
	for _, verb := range []string{"Update", "Modify", "Set", "Put", "Replace"} {
		for _, name := range d.pkg.CallNames() {
			if strings.HasPrefix(name, verb+d.noun) && d.isAboutTheObject(d.pkg.Call(name)) {
				calls = append(calls, d.pkg.Call(name))
			}
		}
	}
	fit := func(call *sdk.Call) int {
		return len(slices.DeleteFunc(slices.Clone(d.fields), func(f *field) bool { _, fits := f.at(d.unions, call.Request); return !fits }))
	}
	slices.SortStableFunc(calls, func(a, b *sdk.Call) int { return fit(b) - fit(a) })
	for _, call := range calls {
		if d.updateOneByOne(call) {
			continue
		}
		s, root := d.keyedStep(call), call.Request
		if part, patch := d.patchOf(call); patch != nil {
			s.into, s.send, root = part, "changed", patch
			s.with = slices.DeleteFunc(s.with, func(pair [2]string) bool { return pair[0] == part })
		}
		d.own(s, root)
		s.with = slices.DeleteFunc(s.with, func(pair [2]string) bool {
			return slices.ContainsFunc(s.fields, func(name string) bool { return sameName(d.fields.get(name).part.Name, pair[0]) })
		})
		if !slices.ContainsFunc(s.with, func(pair [2]string) bool { return pair[1] == "" }) {
			s.todo = ""
		}
		if _, overwrites := sdk.Field(call.Request, "Overwrite"); overwrites {
			s.with.add("Overwrite", "true")
		}
		for _, f := range d.outputs {
			if _, returned := f.at(d.unions, call.Reply); returned && f.name == "version" && !slices.Contains(keys, f) {
				s.changes = append(s.changes, f.name)
			}
		}
		if d.state != nil && len(d.state.pending) > 0 && d.pkg.Cloud == sdk.AWS {
			s.wait = "ready"
		}
		if len(s.fields) > 0 {
			d.updates = append(d.updates, s)
		}
	}
}
