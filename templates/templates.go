// Package templates prints what the generator has worked out. Templates decide nothing.
package templates

import (
	"bytes"
	"embed"
	"text/template"
)

//go:embed *.tmpl go/*.tmpl
var files embed.FS

var pages = template.Must(template.ParseFS(files, "*.tmpl"))

// Print fills in the template of that name, less its .tmpl.
func Print(name string, data any) ([]byte, error) {
	var printed bytes.Buffer
	err := pages.ExecuteTemplate(&printed, name+".tmpl", data)
	return printed.Bytes(), err
}

// Go returns the templates of Go code, which call the functions.
func Go(functions template.FuncMap) *template.Template {
	return template.Must(template.New("").Funcs(functions).ParseFS(files, "go/*.tmpl"))
}
