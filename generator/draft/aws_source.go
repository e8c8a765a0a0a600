package draft

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"terraform.local/steady/generator/golang"
	"terraform.local/steady/generator/sdk"
)

// awsSource is what the Go files of an AWS service say beyond their types.
type awsSource struct {
	comments map[string]string   // by Struct.Field
	enums    map[string][]string // by type
	codes    map[string]string   // by error type
	global   bool                // the service has no regions
}

func readAWSSource(importPath string) (*awsSource, error) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedFiles}, importPath, importPath+"/types", importPath+"/internal/endpoints")
	if err != nil {
		return nil, err
	}
	s := &awsSource{comments: map[string]string{}, enums: map[string][]string{}, codes: map[string]string{}}
	for _, pkg := range loaded {
		for _, path := range pkg.GoFiles {
			name := filepath.Base(path)
			listsEndpoints := name == "endpoints.go" && filepath.Base(filepath.Dir(path)) == "endpoints"
			if !listsEndpoints && !strings.HasPrefix(name, "api_op_") && !slices.Contains([]string{"types.go", "enums.go", "errors.go"}, name) {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments|parser.SkipObjectResolution)
			if err != nil {
				return nil, err
			}
			if listsEndpoints {
				s.global = isGlobal(file)
			} else {
				ast.Inspect(file, s.note)
			}
		}
	}
	return s, nil
}

// isGlobal goes by the first partition in a service's table of endpoints, which is the commercial one.
func isGlobal(endpoints *ast.File) bool {
	for node := range ast.Preorder(endpoints) {
		if pair, ok := node.(*ast.KeyValueExpr); ok && types.ExprString(pair.Key) == "IsRegionalized" {
			return types.ExprString(pair.Value) == "false"
		}
	}
	return false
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

var (
	// documentedKey is an item of the list in which a comment names a map's keys.
	documentedKey   = regexp.MustCompile(`(?m)^\s+- ([A-Z]\w+) [–-] ((?:.+\n)+)`)
	numberKey       = regexp.MustCompile(`(Rate|Size|Seconds|Period|Timeout|Version|Count)$|^(Approximate|Subscriptions)`)
	mentionsDefault = regexp.MustCompile(`(?i)\bdefaults?\b`)
	boolKey         = regexp.MustCompile(`\b(true|false)\b|^Enables [^:]*$`)
)

func (s *awsSource) about(owner types.Type, part sdk.Part) facts {
	comment := s.comments[sdk.Name(owner)+"."+part.Name]
	about := facts{
		required:   strings.Contains(comment, "This member is required."),
		deprecated: strings.Contains(comment, "Deprecated:"),
		defaulted:  mentionsDefault.MatchString(comment) && sdk.TerraformType(part.Type) != "bool",
		values:     s.enums[sdk.Name(part.Type)],
	}
	if part.Name != "Attributes" && part.Name != "AttributeName" {
		return about
	}
	if strings.Count(comment, " – ") == 0 { // SQS lists the keys of a reply in its request
		comment = s.comments[strings.TrimSuffix(sdk.Name(owner), "Output")+"Input.AttributeNames"]
	}
	listsValues := false // of the key before, in items that look like keys
	for _, match := range documentedKey.FindAllStringSubmatch(comment, -1) {
		key := mapKey{name: match[1], defaulted: mentionsDefault.MatchString(match[2]) || strings.HasSuffix(match[2], "values:\n")}
		if listsValues = listsValues && !strings.Contains(match[2], "attribute") && strings.Count(golang.Snake(key.name), "_") < 2; listsValues {
			continue
		}
		switch listsValues = strings.HasSuffix(match[2], "values:\n"); {
		case key.name == "All", slices.ContainsFunc(about.keys, func(other mapKey) bool { return other.name == key.name }):
			continue
		case numberKey.MatchString(key.name):
			key.kind = "int"
		case boolKey.MatchString(match[2]) && !strings.HasSuffix(key.name, "Config"):
			key.kind = "bool"
		}
		about.keys = append(about.keys, key)
	}
	return about
}
