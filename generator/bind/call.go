package bind

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
	"terraform.local/steady/generator/spec"
)

const hookParams = "ctx context.Context, d *resource.Data"

// generate prints the function that makes a step's call, and returns its name.
func (s *step) generate() string {
	job := s.method()
	if s.role == finds || s.role == fetches || s.role == deletes && !strings.Contains(job, "Delete") && s.spec.Edit != nil {
		job = string(s.role) + job
	}
	s.function = s.code.Add(&golang.Function{Params: hookParams, Results: "error", OnError: "err", Return: "nil"})
	s.openCall()
	s.takeReply()
	return s.code.Settle(s.function, job, s.goNames(job)...)
}

// openCall prints all that comes before the sending.
func (s *step) openCall() {
	constructor := s.code.Import(s.call.Types.Path(), s.call.Types.Name()) + "." + s.call.Constructor.Name()
	s.function.Try("client, err := %s.Client(ctx, d, %q, %s)", s.cloud, s.call.API, constructor)
	options := s.buildRequest()
	if s.spec.Before.Given() {
		s.need(s.spec.Before.Pos, s.call.Request != nil, "a request body to amend")
		if s.call.Request != nil {
			s.function.Check("%s(ctx, d, in)", s.hook(s.spec.Before, hookSignature([]types.Type{s.call.Request}, "error")))
		}
	}
	if s.call.Cloud == sdk.Google {
		s.buildGoogleCall(options)
	}
}

// send prints the expression that sends the request. It gives the reply, if there is one, and an error.
func (s *step) send(pageToken string) string { return s.sendChecked(pageToken, s.needsResult()) }

// needsResult reports a call whose success says nothing if its result is blank.
func (s *step) needsResult() bool {
	tells := func(part sdk.Part) bool { return part.Name != "ResultMetadata" }
	switch {
	case s.call.Reply == nil, sdk.ShapeOf(s.call.Reply) == sdk.Struct && !slices.ContainsFunc(sdk.Fields(s.call.Reply), tells):
		return false
	case s.callsS3():
		return false
	case s.role == creates, s.role == reads && s.spec == s.siblings[0]:
		return true
	case s.spec.Via.Given(): // a hook may have nothing to tell
		return false
	case len(s.spec.Changes) > 0: // its reply holds the new values
		return true
	case s.call.Cloud == sdk.Google:
		return s.role != deletes || s.call.StartsOperation()
	}
	return s.role == reads && s.call.Cloud == sdk.IBM || s.spec.Find != nil // AWS answers {} for a setting that is not set
}

// callsS3 reports the one API whose results are often blank. provider/aws checks its XML instead.
func (s *step) callsS3() bool { return s.call.Cloud == sdk.AWS && strings.HasPrefix(s.call.API, "s3") }

func (s *step) sendChecked(pageToken string, needsResult bool) string {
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
	if needsResult {
		code = "resource.Filled(" + code + ")"
	}
	if s.spec.Shared.Given() && s.call.Reply != nil {
		key := valueOf(s.template(s.spec.Shared)) + ".String()" + pageToken
		code = fmt.Sprintf("resource.Shared(d, %s, func() (%s, error) {\nreturn %s\n})", key, s.code.Type(s.call.Reply), code)
	}
	return code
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
