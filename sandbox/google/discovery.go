package google

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"google.golang.org/api/googleapi"
)

// api is the part of a discovery document that routing and checking need.
type api struct {
	collection
	Name, Version, Title, ServicePath string
	Parameters, Schemas               map[string]*schema
	routes                            []*method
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
	pattern          *regexp.Regexp
}

type schema struct {
	Ref                                 string `json:"$ref"`
	Type, Format, Location, Description string
	Enum                                []string
	ReadOnly, Required                  bool
	Properties                          map[string]*schema
	Items, AdditionalProperties         *schema
}

// apis loads each discovery document on first use.
var apis = lazily("cloudbilling/v1", "cloudfunctions/v1", "cloudfunctions/v2", "cloudresourcemanager/v1", "compute/v1",
	"iam/v1", "iamcredentials/v1", "pubsub/v1", "secretmanager/v1", "serviceusage/v1", "storage/v1")

func lazily(ids ...string) map[string]func() (*api, error) {
	loaders := map[string]func() (*api, error){}
	for _, id := range ids {
		loaders[id] = sync.OnceValues(func() (*api, error) { return loadAPI(id) })
	}
	return loaders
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

func loadAPI(id string) (*api, error) {
	dir, err := moduleDir()
	if err != nil {
		return nil, fmt.Errorf("finding the google.golang.org/api module: %w", err)
	}
	text, err := os.ReadFile(filepath.Join(dir, id, path.Dir(id)+"-api.json"))
	if err != nil {
		return nil, fmt.Errorf("reading the discovery document of %s (run `go mod download`): %w", id, err)
	}
	a := &api{}
	if err := json.Unmarshal(text, a); err != nil {
		return nil, fmt.Errorf("decoding the discovery document of %s: %w", id, err)
	}
	a.addRoutes(&a.collection, nil)
	// Where two templates fit one path, the one with more fixed text is meant.
	slices.SortFunc(a.routes, func(x, y *method) int { return y.fixedLength() - x.fixedLength() })
	return a, nil
}

var placeholder = regexp.MustCompile(`\{[^}]*\}`)

func (a *api) addRoutes(c *collection, parents []string) {
	for name, m := range c.Methods {
		m.collection, m.verb = strings.Join(parents, "."), capital(name)
		if m.FlatPath == "" {
			m.FlatPath = m.Path
		}
		fixed := placeholder.Split("/"+a.ServicePath+m.FlatPath, -1)
		for i := range fixed {
			fixed[i] = regexp.QuoteMeta(fixed[i])
		}
		m.pattern = regexp.MustCompile("^" + strings.Join(fixed, "([^/]+)") + "$")
		a.routes = append(a.routes, m)
	}
	for name, child := range c.Resources {
		if a.Name != "compute" || slices.Contains(computeCollections, name) {
			a.addRoutes(child, append(slices.Clone(parents), capital(name)))
		}
	}
}

func (m *method) fixedLength() int { return len(placeholder.ReplaceAllString(m.FlatPath, "")) }

// route finds the method for an escaped path, and the values of its placeholders in order.
func (a *api) route(verb, escaped string) (*method, []string) {
	for _, m := range a.routes {
		if m.HTTPMethod != verb {
			continue
		}
		found := m.pattern.FindStringSubmatch(escaped)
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
