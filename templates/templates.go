// Package templates prints what the generator has worked out. Templates decide nothing.
package templates

import (
	"bytes"
	"embed"
	"text/template"
)

//go:embed *.tmpl
var files embed.FS

var all = template.Must(template.ParseFS(files, "*.tmpl"))

// Print fills in the template of that name, less its .tmpl.
func Print(name string, data any) ([]byte, error) {
	var printed bytes.Buffer
	err := all.ExecuteTemplate(&printed, name+".tmpl", data)
	return printed.Bytes(), err
}
