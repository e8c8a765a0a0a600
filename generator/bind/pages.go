package bind

import (
	"fmt"
	"go/types"

	"terraform.local/steady/generator/sdk"
)

// pageTokens names the request's and the reply's token, as AWS and Google spell them.
var pageTokens = [][2]string{{"NextToken", "NextToken"}, {"Marker", "NextMarker"}, {"Marker", "Marker"}, {"ContinuationToken", "NextContinuationToken"}}

// pages prints the function that reads one page of a list.
func (s *step) pages(list string, item types.Type) string {
	ask, next := "", "return "+list+`, "", nil`
	if _, paged := sdk.Field(s.call.Reply, "NextPageToken"); paged && s.call.Options["PageToken"] != nil {
		ask, next = "if token != \"\" {\ncall.PageToken(token)\n}\n", "return "+list+", out.NextPageToken, nil"
	}
	if method, _, _ := types.LookupFieldOrMethod(s.call.Reply, true, nil, "GetNextStart"); method != nil {
		ask, next = "in.Start = value.If(token != \"\", &token)\n", "next, err := out.GetNextStart()\nreturn "+list+", value.Val(next), err"
	}
	if method, _, _ := types.LookupFieldOrMethod(s.call.Reply, true, nil, "GetNextOffset"); method != nil {
		ask, next = "in.Offset = value.Ptr[int64](value.From(token).UnlessEmpty())\n", "next, err := out.GetNextOffset()\nreturn "+list+", value.FromPtr(next).String(), err"
	}
	for _, names := range pageTokens {
		in, asks := sdk.Field(s.call.Request, names[0])
		out, tells := sdk.Field(s.call.Reply, names[1])
		if asks && tells && ask == "" && s.call.Cloud == sdk.AWS {
			ask, next = "in."+in.Name+" = value.If(token != \"\", &token)\n", "return "+list+", value.Val(out."+out.Name+"), nil"
		}
	}
	page := fmt.Sprintf("func(token string) ([]%s, string, error) {\n%sout, err := %s\nif err != nil {\nreturn nil, \"\", err\n}\n%s\n}",
		s.code.Type(item), ask, s.sendPage(), next)
	if ask == "" {
		return page
	}
	return fmt.Sprintf("resource.Paged(ctx, d, %q, %s)", s.call.Name, page)
}

// sendPage insists on a result where an empty list would drop the resource from state. Only Google writes one as {}.
func (s *step) sendPage() string {
	return s.sendChecked(`+" "+token`, s.role == reads && s.call.Cloud != sdk.Google && !s.callsS3())
}
