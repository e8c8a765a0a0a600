// Package content knows the bytes that a resource uploads: where they are, their digests, and whether to deploy them.
package content

import (
	"crypto/md5"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"os"
	"strings"
	"time"

	"github.com/djherbis/times"
	"github.com/mitchellh/go-homedir"
)

// Algorithm is the digest that a cloud reports for stored bytes.
type Algorithm string

// The digests in use. They tell versions apart and protect nothing.
const (
	MD5    Algorithm = "md5"
	SHA256 Algorithm = "sha256"
)

func (a Algorithm) hash() hash.Hash {
	if a == SHA256 {
		return sha256.New()
	}
	return md5.New()
}

// Hex returns a reported digest in hex, or "" if the text is no digest of this kind in hex or base64.
func (a Algorithm) Hex(reported string) string {
	reported = strings.Trim(reported, `"`)
	for _, decode := range []func(string) ([]byte, error){hex.DecodeString, base64.StdEncoding.DecodeString} {
		if sum, err := decode(reported); err == nil && len(sum) == a.hash().Size() {
			return hex.EncodeToString(sum)
		}
	}
	return ""
}

// Source is a local file or inline bytes.
type Source struct {
	Path     string // empty for inline bytes
	Size     int64
	Modified time.Time
	changed  time.Time // also moves when a build tool puts Modified back
	inline   string
}

// Inline returns bytes written in the configuration.
func Inline(bytes string) Source { return Source{inline: bytes, Size: int64(len(bytes))} }

// File returns a local file. A leading ~ is the home folder.
func File(path string) (Source, error) {
	path, err := homedir.Expand(path)
	if err != nil {
		return Source{}, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return Source{}, err
	}
	if !info.Mode().IsRegular() {
		return Source{}, fmt.Errorf("%s is not a regular file", path)
	}
	source := Source{Path: path, Size: info.Size(), Modified: info.ModTime()}
	stamps, err := times.Stat(path)
	if err == nil && stamps.HasChangeTime() {
		source.changed = stamps.ChangeTime()
	}
	return source, err
}

// revision differs after any write to the file.
func (s Source) revision() string {
	return fmt.Sprintln(s.Path, s.Size, s.Modified.UnixNano(), s.changed.UnixNano())
}

// Reader is open content. Uploaders rewind it, or read parts of it side by side.
type Reader interface {
	io.ReadSeekCloser
	io.ReaderAt
}

type inlineReader struct{ *strings.Reader }

func (inlineReader) Close() error { return nil }

// Open returns the bytes as a stream.
func (s Source) Open() (Reader, error) {
	if s.Path == "" {
		return inlineReader{strings.NewReader(s.inline)}, nil
	}
	return os.Open(s.Path)
}

// Bytes returns all the bytes at once.
func (s Source) Bytes() ([]byte, error) {
	if s.Path == "" {
		return []byte(s.inline), nil
	}
	return os.ReadFile(s.Path)
}

// Digest returns the source's digest in hex, and hashes each revision of a file once.
func (s *Store) Digest(source Source, algorithm Algorithm) (string, error) {
	compute := func() (string, error) { return digest(source, algorithm) }
	if source.Path == "" {
		return compute()
	}
	return s.digests.Get(string(algorithm)+source.revision(), compute)
}

func digest(source Source, algorithm Algorithm) (string, error) {
	reader, err := source.Open()
	if err != nil {
		return "", err
	}
	defer func() { _ = reader.Close() }()
	sum := algorithm.hash()
	_, err = io.Copy(sum, reader)
	return hex.EncodeToString(sum.Sum(nil)), err
}
