// Package templates prints what the generator has worked out. Templates decide nothing.
package templates

import (
	"bytes"
	"embed"
	"fmt"
	"go/format"
	"strings"
	"text/template"
)

//go:embed *.tmpl
var files embed.FS

var all = template.Must(template.ParseFS(files, "*.tmpl"))

// Print fills in the template of that name, less its .tmpl. Go comes back formatted.
func Print(name string, data any) ([]byte, error) {
	var printed bytes.Buffer
	if err := all.ExecuteTemplate(&printed, name+".tmpl", data); err != nil || !strings.HasSuffix(name, ".go") {
		return printed.Bytes(), err
	}
	formatted, err := format.Source(printed.Bytes())
	if err != nil {
		return nil, fmt.Errorf("generated code does not parse, which is a fault in the generator: %w", err)
	}
	return formatted, nil
}
