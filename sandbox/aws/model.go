package aws

import (
	"cmp"
	"compress/gzip"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"terraform.local/steady/sandbox/rules"
)

//go:embed services/*.yaml
var serviceFiles embed.FS

// service is one API: AWS's model of it, which botocore brings along with moto, and its file in services/.
type service struct {
	Metadata struct {
		APIVersion, EndpointPrefix, SigningName, ServiceID, Protocol, TargetPrefix, JSONVersion string
	}
	Operations map[string]*operation
	Shapes     map[string]*shape

	name string // that of its Go SDK package
	settings
}

// settings is a service's file in services/. A service needs none.
type settings struct {
	NotFound struct{ Code, Message string } `json:"not_found"`
	// Invalid and Internal are the codes for bad input and for a 500, where the service has its own.
	Invalid, Internal string
	Quota             struct {
		Code  string
		Calls map[string]float64 // requests a second
	}
	Objects map[string]*kind // by the noun in the calls' names
}

type operation struct {
	Name string
	HTTP struct {
		Method, RequestURI string
		ResponseCode       int
	}
	Input, Output member
	Errors        []member
	Deprecated    bool

	path func() *regexp.Regexp
}

type shape struct {
	Type     string
	Members  map[string]member
	Required []string
	Payload  string
	Member   member // of a list
	Value    member // of a map
	Enum     []string
	Error    struct {
		Code           string
		HTTPStatusCode int
	}
}

type member struct{ Shape, Location, LocationName string }

// shapeOf returns an empty shape for an operation that has no input or no output.
func (s *service) shapeOf(m member) *shape { return cmp.Or(s.Shapes[m.Shape], &shape{}) }

func (s *service) signer() string { return cmp.Or(s.Metadata.SigningName, s.Metadata.EndpointPrefix) }
func (s *service) isREST() bool   { return strings.HasPrefix(s.Metadata.Protocol, "rest-") }

// catalog holds a loader for each service, under the name that its requests are signed for.
type catalog map[string][]func() (*service, error)

var signerInModel = regexp.MustCompile(`"(?:endpointPrefix|signingName)" ?: ?"([^"]+)"`)

// readCatalog reads only the start of each model, where its metadata is.
func readCatalog(dir string) (catalog, error) {
	files, err := filepath.Glob(filepath.Join(dir, "*", "*", "service-2.json*"))
	if len(files) == 0 {
		return nil, errors.Join(err, fmt.Errorf("botocore has no models in %s", dir))
	}
	newest, all := map[string]string{}, catalog{}
	for _, file := range files { // in order of version
		newest[filepath.Dir(filepath.Dir(file))] = file
	}
	for _, file := range slices.Sorted(maps.Values(newest)) {
		head, err := readModel(file, 2048)
		if err != nil {
			return nil, err
		}
		if found := signerInModel.FindAllSubmatch(head, 2); found != nil {
			signer := string(found[len(found)-1][1]) // the keys are sorted, so a signing name comes last
			all[signer] = append(all[signer], sync.OnceValues(func() (*service, error) { return loadService(file) }))
		}
	}
	return all, nil
}

func readModel(name string, limit int64) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // only read from
	var content io.Reader = file
	if strings.HasSuffix(name, ".gz") {
		if content, err = gzip.NewReader(file); err != nil {
			return nil, err
		}
	}
	return io.ReadAll(io.LimitReader(content, limit))
}

var pathLabel = regexp.MustCompile(`\\\{([\w-]+)(\\\+)?\\\}`)

func loadService(file string) (*service, error) {
	s := &service{}
	content, err := readModel(file, 1<<30)
	if err := cmp.Or(err, json.Unmarshal(content, s)); err != nil {
		return nil, fmt.Errorf("reading %s: %w", file, err)
	}
	s.name = strings.ToLower(strings.NewReplacer(" ", "", "-", "").Replace(s.Metadata.ServiceID))
	for _, op := range s.Operations {
		op.path = sync.OnceValue(func() *regexp.Regexp {
			path, _, _ := strings.Cut(op.HTTP.RequestURI, "?")
			pattern := pathLabel.ReplaceAllString(regexp.QuoteMeta(strings.TrimSuffix(path, "/")), "([^/]+$2)")
			return regexp.MustCompile("^" + strings.ReplaceAll(pattern, `[^/]+\+`, ".+") + "/?$")
		})
	}
	if err := rules.Load(serviceFiles, "services/"+s.name+".yaml", &s.settings); err != nil {
		return nil, err
	}
	return s, s.inferKinds()
}

// find returns the services that share a signing name, such as S3 and S3 Control.
func (c catalog) find(signer string) (found []*service, err error) {
	for _, load := range c[signer] {
		s, err := load()
		if err != nil {
			return nil, err
		}
		found = append(found, s)
	}
	return found, nil
}
