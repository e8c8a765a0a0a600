package draft

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"terraform.local/steady/generator/sdk"
)

// awsSource is what the Go files of an AWS service say beyond their types.
type awsSource struct {
	comments map[string]string   // by Struct.Field, or by call
	enums    map[string][]string // by type
	codes    map[string]string   // by error type
}

func readAWSSource(dir string) (*awsSource, error) {
	s := &awsSource{comments: map[string]string{}, enums: map[string][]string{}, codes: map[string]string{}}
	calls, _ := fs.Glob(os.DirFS(dir), "api_op_*.go") // the patterns are valid
	shapes, _ := fs.Glob(os.DirFS(dir), "types/*.go")
	for _, name := range append(calls, shapes...) {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		ast.Inspect(file, s.note)
	}
	return s, nil
}

func (s *awsSource) note(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.TypeSpec:
		if declared, ok := node.Type.(*ast.StructType); ok {
			for _, member := range declared.Fields.List {
				for _, name := range member.Names {
					s.comments[node.Name.Name+"."+name.Name] = member.Doc.Text()
				}
			}
		}
	case *ast.ValueSpec:
		if kind, ok := node.Type.(*ast.Ident); ok {
			s.enums[kind.Name] = append(s.enums[kind.Name], stringsIn(node)...)
		}
	case *ast.FuncDecl:
		s.comments[node.Name.Name] = node.Doc.Text()
		if codes := stringsIn(node); node.Name.Name == "ErrorCode" && node.Recv != nil && len(codes) > 0 {
			s.codes[strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*")] = codes[0]
		}
	default:
		return true
	}
	return false
}

func stringsIn(node ast.Node) (found []string) {
	for inner := range ast.Preorder(node) {
		if literal, ok := inner.(*ast.BasicLit); ok {
			if text, err := strconv.Unquote(literal.Value); err == nil {
				found = append(found, text)
			}
		}
	}
	return found
}

var mentionsDefault = regexp.MustCompile(`(?i)\bdefaults?\b`)

func (s *awsSource) about(owner types.Type, part sdk.Part) facts {
	comment, item := s.comments[sdk.Name(owner)+"."+part.Name], part.Type
	if sdk.ShapeOf(item) == sdk.Scalars {
		item = sdk.Elem(item)
	}
	return facts{
		required:   strings.Contains(comment, "This member is required."),
		deprecated: strings.Contains(comment, "Deprecated:"),
		defaulted:  mentionsDefault.MatchString(comment) && sdk.TerraformType(part.Type) != "bool",
		values:     s.enums[sdk.Name(item)],
	}
}
