package google

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"google.golang.org/api/googleapi"

	"terraform.local/steady/sandbox/rules"
)

// api is the part of a discovery document that routing and checking need.
type api struct {
	collection
	Name, Version, Title, ServicePath string
	Parameters, Schemas               map[string]*schema

	routes   []*method
	settings settings
}

type collection struct {
	Methods   map[string]*method
	Resources map[string]*collection
}

type method struct {
	HTTPMethod, Path, FlatPath string
	Parameters                 map[string]*schema
	Request, Response          *schema
	// collection and verb are spelt as in the Go client: "Projects.Topics" and "Create".
	collection, verb string
	kind             *kind
	// pattern is compiled on first use, since Compute Engine has hundreds of methods.
	pattern func() *regexp.Regexp
}

type schema struct {
	Ref                                 string `json:"$ref"`
	Type, Format, Location, Description string
	Enum                                []string
	ReadOnly, Required                  bool
	Properties                          map[string]*schema
	Items, AdditionalProperties         *schema
}

//go:embed endpoints.yaml apis/*.yaml
var data embed.FS

// apis holds a loader for each API that has been asked for.
var apis sync.Map

// findAPI loads an API once. Its error is fs.ErrNotExist if the Go client has no such API.
func findAPI(name, version string) (*api, error) {
	load, _ := apis.LoadOrStore(name+"/"+version, sync.OnceValues(func() (*api, error) { return loadAPI(name, version) }))
	return load.(func() (*api, error))()
}

// moduleDir finds the copy of google.golang.org/api that this program was built from, whatever the working directory.
var moduleDir = sync.OnceValues(func() (string, error) {
	fn := runtime.FuncForPC(reflect.ValueOf(googleapi.CheckResponse).Pointer())
	file, _ := fn.FileLine(fn.Entry())
	dir := filepath.Dir(filepath.Dir(file))
	if filepath.IsAbs(dir) {
		return dir, nil
	}
	// A -trimpath build records paths relative to the module cache.
	cache, err := exec.Command("go", "env", "GOMODCACHE").Output()
	return filepath.Join(strings.TrimSpace(string(cache)), dir), err
})

func loadAPI(name, version string) (*api, error) {
	dir, err := moduleDir()
	if err != nil {
		return nil, fmt.Errorf("finding the google.golang.org/api module: %w", err)
	}
	text, err := os.ReadFile(filepath.Join(dir, name, version, name+"-api.json"))
	if err != nil {
		return nil, err
	}
	a := &api{}
	if err := errors.Join(json.Unmarshal(text, a), rules.Load(data, "apis/"+name+"."+version+".yaml", &a.settings)); err != nil {
		return nil, fmt.Errorf("loading %s/%s: %w", name, version, err)
	}
	a.addRoutes(&a.collection, nil, nil)
	// Where two templates fit one path, the one with more fixed text is meant.
	slices.SortFunc(a.routes, func(x, y *method) int { return y.fixedLength() - x.fixedLength() })
	return a, a.checkSettings()
}

var placeholder = regexp.MustCompile(`\{[^}]*\}`)

func (a *api) addRoutes(c *collection, names []string, parent *kind) {
	k := a.newKind(strings.Join(names, "."), c, parent)
	for name, m := range c.Methods {
		m.collection, m.verb, m.kind = strings.Join(names, "."), capital(name), k
		m.FlatPath = "/" + a.ServicePath + cmp.Or(m.FlatPath, m.Path)
		m.pattern = sync.OnceValue(func() *regexp.Regexp {
			fixed := placeholder.Split(m.FlatPath, -1)
			for i := range fixed {
				fixed[i] = regexp.QuoteMeta(fixed[i])
			}
			return regexp.MustCompile("^" + strings.Join(fixed, "([^/]+)") + "$")
		})
		a.routes = append(a.routes, m)
	}
	for name, child := range c.Resources {
		a.addRoutes(child, append(slices.Clone(names), capital(name)), k)
	}
}

func (m *method) creates() bool { return m.verb == "Create" || m.verb == "Insert" }

func (m *method) fixedLength() int { return len(placeholder.ReplaceAllString(m.FlatPath, "")) }

// route finds the method for an escaped path, and the values of its placeholders in order.
func (a *api) route(verb, escaped string) (*method, []string) {
	for _, m := range a.routes {
		if m.HTTPMethod != verb || strings.Count(m.FlatPath, "/") != strings.Count(escaped, "/") {
			continue
		}
		found := m.pattern().FindStringSubmatch(escaped)
		if found == nil {
			continue
		}
		for i, part := range found {
			if plain, err := url.PathUnescape(part); err == nil {
				found[i] = plain
			}
		}
		return m, found[1:]
	}
	return nil, nil
}

func (a *api) id() string   { return a.Name + "/" + a.Version }
func (a *api) host() string { return a.Name + ".googleapis.com" }

// legacy APIs predate protocol buffers: they keep zero values and answer errors in the older form.
func (a *api) legacy() bool { return a.Name == "storage" || a.Name == "compute" }

func (a *api) resolve(s *schema) *schema {
	if s.Ref != "" {
		return a.Schemas[s.Ref]
	}
	return s
}

func capital(s string) string { return strings.ToUpper(s[:1]) + s[1:] }
