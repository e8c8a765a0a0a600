package official

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"terraform.local/steady/provider/standin/wire"
)

// The cache holds a provider's schema as a zip, so that a run can read a few types of thousands and notice damage.
// Each entry is an encoded response that has only its own part. Protobuf merges messages that follow one another.
const (
	providerEntry  = "provider"
	schemaPrefix   = "schema/"
	identityPrefix = "identity/"
)

// typeMaps are the parts of a schema that go by a type's name.
var typeMaps = []string{"resource_schemas", "data_source_schemas", "ephemeral_resource_schemas", "list_resource_schemas", "action_schemas"}

// Excerpt is a provider's schema, or some types of it, as the encoded responses that Terraform asks for.
type Excerpt struct {
	Schema, Identities []byte
	// AllTypes names every type of the provider, also those left out.
	AllTypes []string
}

// ErrNoSchema says that a provider would not give its schema, as when it speaks another version of the protocol.
var ErrNoSchema = errors.New("Steady cannot read its schema") //nolint:staticcheck // a name

// Excerpt returns the schema with the wanted types. The provider starts only if the cache lacks it.
func (p *Package) Excerpt(ctx context.Context, wanted func(typeName string) bool) (Excerpt, error) {
	path := p.cache.path("zip", p.checksum)
	if archive := p.cache.read(path); archive != nil {
		excerpt, err := readArchive(archive, wanted)
		if err == nil {
			return excerpt, nil
		}
		p.cache.damaged(path, err)
	}
	archive, err := p.fetchArchive(ctx)
	if err != nil {
		return Excerpt{}, fmt.Errorf("%w: %w", ErrNoSchema, err)
	}
	p.cache.write(path, archive)
	return readArchive(archive, wanted)
}

func readArchive(archive []byte, wanted func(string) bool) (excerpt Excerpt, _ error) {
	entries, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return excerpt, err
	}
	if err := checkNames(entries); err != nil {
		return excerpt, err
	}
	for _, entry := range entries.File {
		into, name := &excerpt.Schema, entry.Name
		if typeName, is := strings.CutPrefix(name, identityPrefix); is {
			into, name = &excerpt.Identities, typeName
		} else if name, is = strings.CutPrefix(name, schemaPrefix); is {
			excerpt.AllTypes = append(excerpt.AllTypes, name)
		}
		if entry.Name != providerEntry && !wanted(name) {
			continue
		}
		reader, err := entry.Open()
		if err != nil {
			return excerpt, err
		}
		content, err := io.ReadAll(reader)
		if err != nil {
			return excerpt, err
		}
		*into = append(*into, content...)
	}
	return excerpt, nil
}

// checkNames covers what a zip's own checksums do not: a damaged name would hide a type.
func checkNames(entries *zip.Reader) error {
	var names []string
	for _, entry := range entries.File {
		names = append(names, entry.Name)
	}
	if entries.Comment != digest(strings.Join(names, " ")) {
		return errors.New("its index has changed")
	}
	return nil
}

func (p *Package) fetchArchive(ctx context.Context) ([]byte, error) {
	process, err := Start(p.Executable, io.Discard)
	if err != nil {
		return nil, err
	}
	defer process.End()
	schema, err := process.Call(ctx, wire.GetSchema, wire.GetSchema.Request())
	if err != nil {
		return nil, err
	}
	identities, err := process.Call(ctx, wire.GetIdentities, wire.GetIdentities.Request())
	if err != nil && status.Code(err) != codes.Unimplemented { // older providers have none
		return nil, err
	}
	if schema.Failed() || identities.Failed() {
		return nil, errors.New(schema.ErrorText() + identities.ErrorText())
	}
	return writeArchive(schema, identities)
}

func writeArchive(schema, identities wire.Message) ([]byte, error) {
	parts := map[string]wire.Message{providerEntry: schema}
	split := func(whole wire.Message, method wire.Method, prefix, field string) {
		for name, entry := range whole.Entries(field) {
			if _, begun := parts[prefix+name]; !begun {
				parts[prefix+name] = method.Response()
			}
			parts[prefix+name].SetEntry(field, name, entry)
		}
		whole.Clear(field)
	}
	for _, field := range typeMaps {
		split(schema, wire.GetSchema, schemaPrefix, field)
	}
	split(identities, wire.GetIdentities, identityPrefix, "identity_schemas")

	var archive bytes.Buffer
	var names []string
	writer := zip.NewWriter(&archive)
	for name, part := range parts {
		encoded, err := proto.Marshal(part.Message)
		if err != nil {
			return nil, err
		}
		entry, err := writer.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = entry.Write(encoded)
		}
		if names = append(names, name); err != nil {
			return nil, err
		}
	}
	err := errors.Join(writer.SetComment(digest(strings.Join(names, " "))), writer.Close())
	return archive.Bytes(), err
}
