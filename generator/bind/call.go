package bind

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

const hookParams = "ctx context.Context, d *lifecycle.Data"

// generate prints the function that makes a step's call, and returns its name.
func (s *step) generate() string {
	method := s.call.Name[strings.LastIndex(s.call.Name, ".")+1:]
	if s.role == finds || s.role == fetches || s.role == deletes && !strings.Contains(method, "Delete") && s.spec.Edit != nil {
		method = string(s.role) + method
	}
	s.function = s.code.Add(&golang.Function{Name: s.prefix + method, Params: hookParams, Results: "error", OnError: "err", Return: "nil"})
	s.openCall()
	s.takeReply()
	return s.function.Name
}

// openCall prints all that comes before the sending.
func (s *step) openCall() {
	constructor := s.code.Import(s.call.Types.Path(), s.call.Types.Name()) + "." + s.call.Constructor.Name()
	s.function.Try("client, err := %s.Client(ctx, d, %q, %s)", s.cloud, s.call.API, constructor)
	options := s.buildRequest()
	if s.spec.Before.Given() {
		s.need(s.spec.Before.Pos, s.call.Request != nil, "a request body to amend")
		if s.call.Request != nil {
			s.function.Try("err = %s(ctx, d, in)", s.hook(s.spec.Before, hookSignature([]types.Type{s.call.Request}, "error")))
		}
	}
	if s.call.Cloud == sdk.Google {
		s.buildGoogleCall(options)
	}
}

// send prints the expression that sends the request. It gives the reply, if there is one, and an error.
func (s *step) send(pageToken string) string {
	params, args := []types.Type{s.call.Client, s.call.Request}, "client, in"
	var code string
	switch {
	case s.call.Cloud == sdk.Google:
		params, args, code = []types.Type{s.call.Builder}, "call", "call.Do()"
	case s.call.Cloud == sdk.AWS:
		code = fmt.Sprintf("client.%s(ctx, in)", s.call.Name)
	case s.call.Reply == nil:
		code = fmt.Sprintf("ibm.NoReply(client.%sWithContext(ctx, in))", s.call.Name)
	default:
		code = fmt.Sprintf("ibm.Reply(client.%sWithContext(ctx, in))", s.call.Name)
	}
	if s.spec.Via.Given() {
		results := []string{"error"}
		if s.call.Reply != nil {
			results = []string{s.call.Reply.String(), "error"}
		}
		code = fmt.Sprintf("%s(ctx, d, %s)", s.hook(s.spec.Via, hookSignature(params, results...)), args)
	}
	if s.spec.Shared.Given() && s.call.Reply != nil {
		key := valueOf(s.template(s.spec.Shared)) + ".String()" + pageToken
		code = fmt.Sprintf("lifecycle.Shared(d, %s, func() (%s, error) {\nreturn %s\n})", key, s.code.Type(s.call.Reply), code)
	}
	return code
}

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

// slot is the code for a Google parameter or option, and the condition for setting it.
type slot struct{ code, condition string }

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

func takesMask(call *sdk.Call) bool {
	_, inBody := sdk.Field(call.Request, "UpdateMask")
	return inBody || call.Options["UpdateMask"] != nil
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

// pageTokens names the request's and the reply's token, as AWS and Google spell them.
var pageTokens = [][2]string{{"NextToken", "NextToken"}, {"Marker", "NextMarker"}, {"Marker", "Marker"}, {"ContinuationToken", "NextContinuationToken"}}

// pages prints the function that reads one page of a list.
func (s *step) pages(list string, item types.Type) string {
	ask, next := "", "return "+list+`, "", nil`
	if _, paged := sdk.Field(s.call.Reply, "NextPageToken"); paged && s.call.Options["PageToken"] != nil {
		ask, next = "if token != \"\" {\ncall.PageToken(token)\n}\n", "return "+list+", out.NextPageToken, nil"
	}
	if method, _, _ := types.LookupFieldOrMethod(s.call.Reply, true, nil, "GetNextStart"); method != nil {
		ask, next = "in.Start = convert.If(token != \"\", &token)\n", "next, err := out.GetNextStart()\nreturn "+list+", convert.Val(next), err"
	}
	if method, _, _ := types.LookupFieldOrMethod(s.call.Reply, true, nil, "GetNextOffset"); method != nil {
		ask, next = "in.Offset = convert.Ptr[int64](convert.From(token).UnlessEmpty())\n", "next, err := out.GetNextOffset()\nreturn "+list+", convert.FromPtr(next).String(), err"
	}
	for _, names := range pageTokens {
		in, asks := sdk.Field(s.call.Request, names[0])
		out, tells := sdk.Field(s.call.Reply, names[1])
		if asks && tells && ask == "" && s.call.Cloud == sdk.AWS {
			ask, next = "in."+in.Name+" = convert.If(token != \"\", &token)\n", "return "+list+", convert.Val(out."+out.Name+"), nil"
		}
	}
	return fmt.Sprintf("func(token string) ([]%s, string, error) {\n%sout, err := %s\nif err != nil {\nreturn nil, \"\", err\n}\n%s\n}",
		s.code.Type(item), ask, s.send(`+" "+token`), next)
}

// path resolves a path that a step's key gives.
func (s *step) path(root types.Type, text spec.Text) ([]sdk.Part, bool) {
	parts, found := s.unions.Resolve(root, text.Value)
	if !found {
		known := s.pathsIn(root)
		if s.call.Cloud == sdk.Google && root == s.call.Request {
			known = slices.Concat(known, googleSlots(s.call))
		}
		s.Add(text.Pos, "%s has no %q%s", s.call.Name, text.Value, spec.Suggest(text.Value, known))
	}
	return parts, found
}
