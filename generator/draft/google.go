package draft

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
)

// googleDraft works from a collection, such as Projects.Secrets, whose methods have standard names.
type googleDraft struct {
	*drafter
	document   *discovery
	collection string // with its last dot
	get        *sdk.Call
	own        string // the attribute with the last part of the object's name
	chosen     bool   // the cloud chooses that part
	parent     *field // holds the full name of the object that it belongs to
}

func (d *drafter) draftGoogle() error {
	document, err := readDiscovery(d.pkg.Types.Path())
	if err != nil {
		return err
	}
	g := &googleDraft{drafter: d, document: document, own: "name"}
	if !g.findCollection() {
		return fmt.Errorf("found no Get that reads what %s makes; is it a call that creates something?", d.Call)
	}
	object := g.get.Reply
	d.source, d.noun = document, sdk.Name(object)
	if strings.HasPrefix(d.noun, "Google") || strings.HasPrefix(d.noun, "Cloud") { // such as GoogleCloudRunV2Job
		d.noun = g.member()
	}
	if !strings.HasPrefix(document.CanonicalName, "Cloud ") {
		d.service = golang.Snake(document.CanonicalName)
	}
	d.use, d.create = []string{"project", "deletion_policy"}, &step{call: d.Call}
	into, body := objectIn(d.call, object)
	d.create.into = into
	d.fields, d.outputs = d.arguments(body, nil)
	labelled := d.fields.remove("Labels") != nil
	g.draftIdentity(body)
	g.fill(d.create, d.call)

	d.reads = []*step{g.stepOf(g.get)}
	d.readFrom(d.fields, object)
	if !types.Identical(body, object) {
		d.addOutputs(object)
	}
	g.readFurther()
	d.draftState(object)
	g.draftUpdate(labelled)
	if d.delete = missingDelete(); g.method("Delete", "Destroy") != nil {
		d.delete = g.stepOf(g.method("Delete", "Destroy"))
	}
	d.finishFields()
	return nil
}

// findCollection looks beside the creating call, or for a call such as AddVersion, at the Get with the same reply.
func (g *googleDraft) findCollection() bool {
	g.collection = g.Call[:strings.LastIndex(g.Call, ".")+1]
	if g.get = g.method("Get"); g.get != nil && (g.call.StartsOperation() || g.call.Reply != nil && types.Identical(g.get.Reply, g.call.Reply)) {
		return g.get.Reply != nil
	}
	for _, name := range g.pkg.CallNames() {
		if call := g.pkg.Call(name); strings.HasPrefix(name, g.collection) && strings.HasSuffix(name, ".Get") && call.Reply != nil && g.call.Reply != nil && types.Identical(call.Reply, g.call.Reply) {
			g.collection, g.get = strings.TrimSuffix(name, "Get"), call
			return true
		}
	}
	return false
}

// member is the Secret of Projects.Secrets.
func (g *googleDraft) member() string {
	collection := strings.TrimSuffix(g.collection, ".")
	return singular(collection[strings.LastIndex(collection, ".")+1:])
}

func (g *googleDraft) method(names ...string) *sdk.Call {
	for _, name := range names {
		if call := g.pkg.Call(g.collection + name); call != nil {
			return call
		}
	}
	return nil
}

// objectIn returns where a call's body holds the object, or else the body itself.
func objectIn(call *sdk.Call, object types.Type) (string, types.Type) {
	for _, part := range sdk.Fields(call.Request) {
		if types.Identical(part.Type, object) && !types.Identical(call.Request, object) {
			return part.Name, object
		}
	}
	return "", call.Request
}

// parameter is a part of a call's URL.
type parameter struct {
	name        string   // in Go
	wire        string   // in the discovery document
	collections []string // of a resource name, such as projects and secrets
}

func (g *googleDraft) parameters(call *sdk.Call) (found []parameter) {
	described := g.document.method(call.Name)
	for i, wire := range described.ParameterOrder[:min(len(described.ParameterOrder), len(call.Params))] {
		p := parameter{name: call.Params[i].Name(), wire: wire}
		pattern := strings.Trim(described.Parameters[wire].Pattern, "^$")
		if strings.Contains(pattern, "/[^/]+") {
			p.collections = strings.Split(strings.TrimSuffix(pattern, "/[^/]+"), "/[^/]+/")
		}
		found = append(found, p)
	}
	return found
}

// draftIdentity settles who names the object, and its id.
func (g *googleDraft) draftIdentity(body types.Type) {
	named, taken := g.parameters(g.get), g.parameters(g.call)
	if len(named) == 0 {
		g.id, g.idTodo = "{project}", "say what names the object"
		return
	}
	last := named[len(named)-1]
	inURL := len(taken) > 0 && len(last.collections) > 0 && slices.Equal(taken[len(taken)-1].collections, last.collections)
	option := ""
	for _, name := range []string{g.noun + "Id", g.member() + "Id"} {
		if _, inBody := sdk.Field(g.call.Request, name); g.call.Options[name] != nil || inBody && g.create.into != "" {
			option = name
		}
	}
	for _, part := range sdk.Fields(g.call.Request) { // such as the AccountId beside a ServiceAccount
		if option == "" && g.create.into != "" && strings.HasSuffix(part.Name, "Id") && part.Name != "RequestId" {
			option = part.Name
		}
	}
	name := g.fields.get("Name")
	switch {
	case option != "":
		if g.own = golang.Snake(option); g.fields.remove("Name") != nil {
			g.outputs.add(name).is = nil
		}
		g.fields.remove(option)
		g.create.with.add(option, placeholder(g.own))
		g.local(g.own)
	case len(last.collections) == 0: // an older API, whose names are short
		if f := g.fields.get(last.wire); f != nil {
			name = f
		}
		switch id := g.outputs.get("Id"); {
		case name != nil:
			g.own, name.read = name.flag("required", "replace").name, true
		case id != nil:
			g.own = id.name
			g.askAboutLostReplies()
		default:
			mark(&g.local(g.own).todo, "say where %s takes it", g.Call)
		}
	case inURL || name != nil:
		g.fields.remove("Name")
		g.outputs.remove("Name")
		g.local(g.own)
	default:
		g.chosen = true
		g.draftChosenName(last, body)
		return
	}
	parts := make([]string, len(named))
	for i, p := range named {
		parts[i] = g.template(p)
	}
	g.id = strings.Join(parts, "/")
	if len(last.collections) > 0 && option == "" && !inURL {
		g.create.with.add(strings.TrimPrefix(g.create.into+".Name", "."), "{id}")
	}
	short := slices.DeleteFunc(strings.Split(g.id, "/"), func(part string) bool { return !strings.HasPrefix(part, "{") })
	g.imports = slices.Compact([]string{g.id, strings.Join(short, "/"), strings.TrimPrefix(strings.Join(short, "/"), "{project}/")})
	if len(g.imports) == 1 {
		g.imports = nil // the id is the default
	}
}

// draftChosenName makes the full name the id, and one argument of a parent that is more than a project and a location.
func (g *googleDraft) draftChosenName(last parameter, body types.Type) {
	g.id, g.imports = "{name}", []string{"{name...}"}
	if g.call.Options["RequestId"] == nil {
		g.askAboutLostReplies()
	}
	_, sendsName := sdk.Field(body, "Name")
	if count := len(last.collections); count > 1 && !sendsName && !slices.Contains([]string{"projects", "locations"}, last.collections[count-2]) {
		parent, own := golang.Snake(singular(last.collections[count-2])), golang.Snake(singular(last.collections[count-1]))
		g.parent = g.local(parent)
		g.parent.same = "last_segment" // a reply has the project's number where the request had its id
		g.joined.add("Name", fmt.Sprintf("{%s...}/%s/{%s}", parent, last.collections[count-1], own))
		g.outputs.add(&field{name: own})
	}
}

// local adds an argument that only the object's name holds.
func (g *googleDraft) local(name string) *field {
	if f := g.fields.get(name); f != nil {
		f.read = true
		return f.flag("required", "replace")
	}
	g.outputs.remove(name)
	f := (&field{name: name}).flag("required", "replace", "local")
	g.fields = slices.Insert(g.fields, 0, f)
	return f
}

// template writes what to send as a parameter, and adds the arguments that this takes.
func (g *googleDraft) template(p parameter) string {
	named := g.parameters(g.get)
	var last parameter
	if len(named) > 0 {
		last = named[len(named)-1]
	}
	whole := p.wire == last.wire && len(p.collections) == 0 || len(p.collections) > 0 && slices.Equal(p.collections, last.collections)
	switch {
	case whole && g.chosen:
		return "{name}"
	case g.parent != nil:
		return placeholder(g.parent.name)
	case whole && len(p.collections) == 0:
		return placeholder(g.own)
	case len(p.collections) == 0:
		return g.variable(golang.Snake(p.wire))
	}
	var parts []string
	for i, collection := range p.collections {
		if whole && i == len(p.collections)-1 {
			parts = append(parts, collection, placeholder(g.own))
		} else {
			parts = append(parts, collection, g.variable(golang.Snake(singular(collection[strings.LastIndex(collection, "/")+1:]))))
		}
	}
	return strings.Join(parts, "/")
}

func (g *googleDraft) variable(name string) string {
	if name == "project" || name == "project_id" {
		return "{project}"
	}
	if f := g.local(name); name == "location" && f.todo == "" {
		mark(&f.todo, "if the official provider calls it region, write is: [computed, replace, local] and inherit: region")
	}
	return placeholder(name)
}

func (g *googleDraft) stepOf(call *sdk.Call) *step { return g.fill(&step{call: call.Name}, call) }

func (g *googleDraft) fill(s *step, call *sdk.Call) *step {
	var with pairs
	for _, p := range g.parameters(call) {
		template := g.template(p)
		if template == g.id && strings.Contains(template, "/") {
			template = "{id}"
		}
		with.add(p.name, template)
	}
	s.with = append(with, s.with...)
	return s
}

// readFurther looks for the call that returns what a Get keeps back, such as a secret's payload.
func (g *googleDraft) readFurther() {
	if call := g.method("Access"); call != nil {
		s := g.stepOf(call)
		if s.fields = g.readFrom(g.fields, call.Reply); len(s.fields) > 0 {
			g.reads = append(g.reads, s)
		}
	}
}

func (g *googleDraft) draftUpdate(labelled bool) {
	if labelled {
		g.use = slices.Insert(g.use, 1, "labels")
	}
	call := g.method("Patch", "Update")
	if call == nil {
		if labelled {
			g.updates = []*step{{fields: []string{"effective_labels"}, todo: "found no call that changes labels; name one"}}
		}
		return
	}
	s := g.stepOf(call)
	var body types.Type
	s.into, body = objectIn(call, g.get.Reply)
	if g.drafter.own(s, body); labelled {
		s.fields = append(s.fields, "effective_labels")
	}
	if !call.TakesMask() && call != g.method("Patch") {
		s.send = "all"
	}
	if len(s.fields) > 0 {
		g.updates = []*step{s}
	}
}
