package google

import (
	"cmp"
	"crypto/md5"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"terraform.local/steady/sandbox/sim"
)

// blob is an object's content. It streams to a file, which lasts as long as the generation that it becomes.
type blob struct {
	path, contentType   string
	size                int64
	md5, crc32c, sha256 hash.Hash
}

func (r *request) newBlob(contentType string) *blob {
	return &blob{path: r.blobPath(r.call.ID), contentType: contentType, md5: md5.New(), crc32c: crc32.New(castagnoli), sha256: sha256.New()}
}

func (w *world) blobPath(name string) string {
	return filepath.Join(w.dir, fmt.Sprintf("%d-%s.blob", w.tenant.Number, name))
}

func (b *blob) append(from io.Reader) error {
	file, err := os.OpenFile(b.path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	n, err := io.Copy(io.MultiWriter(file, b.md5, b.crc32c, b.sha256), from)
	b.size += n
	return errors.Join(err, file.Close())
}

// describe gives the fields of an object that follow from its content.
func (b *blob) describe() object {
	return object{"size": decimal(b.size), "md5Hash": base64.StdEncoding.EncodeToString(b.md5.Sum(nil)),
		"crc32c": base64.StdEncoding.EncodeToString(b.crc32c.Sum(nil)), private + ".sha256": hex.EncodeToString(b.sha256.Sum(nil))}
}

// verify compares the content with the checksums that the client gave in the metadata or in a header.
func (b *blob) verify(o object, header http.Header) error {
	for name, field := range map[string]string{"md5": "md5Hash", "crc32c": "crc32c"} {
		given := text(o, field)
		for pair := range strings.SplitSeq(header.Get("X-Goog-Hash"), ",") {
			if sum, ok := strings.CutPrefix(strings.TrimSpace(pair), name+"="); ok {
				given = sum
			}
		}
		if actual := b.describe()[field]; given != "" && given != actual {
			return invalid("Provided %s %q doesn't match calculated %s %q.", strings.ToUpper(name), given, strings.ToUpper(name), actual)
		}
	}
	return nil
}

// upload takes the content without holding the store's lock, and then inserts the object.
func (r *request) upload() (*sim.Reply, error) {
	body := r.call.HTTP.Body
	switch uploadType := r.query.Get("uploadType"); {
	case r.query.Has("upload_id"):
		return r.continueUpload()
	case uploadType == "resumable":
		return r.startUpload()
	case uploadType == "media":
		return r.insertFrom(body, r.header.Get("Content-Type"))
	case uploadType != "multipart":
		return nil, invalid("Invalid upload type %q.", uploadType)
	}
	_, params, err := mime.ParseMediaType(r.header.Get("Content-Type"))
	if err != nil {
		return nil, invalid("Invalid multipart request: %v", err)
	}
	parts := multipart.NewReader(body, params["boundary"])
	metadata, err := parts.NextRawPart()
	if err != nil {
		return nil, invalid("Invalid multipart request with 0 mime parts.")
	}
	if err := r.decode(metadata); err != nil {
		return nil, err
	}
	content, err := parts.NextRawPart()
	if err != nil {
		return nil, invalid("Invalid multipart request with 1 mime parts.")
	}
	return r.insertFrom(content, content.Header.Get("Content-Type"))
}

func (r *request) insertFrom(content io.Reader, contentType string) (*sim.Reply, error) {
	r.media = r.newBlob(contentType)
	if err := r.media.append(content); err != nil {
		return nil, err
	}
	return r.insert()
}

func (r *request) insert() (*sim.Reply, error) {
	reply, err := r.dispatch()
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(r.media.path))
	}
	return reply, nil
}

// session is a resumable upload. Once it has ended, it repeats its outcome.
type session struct {
	mu    sync.Mutex
	first *request
	reply *sim.Reply
	err   error
}

func (r *request) startUpload() (*sim.Reply, error) {
	if err := r.decode(r.call.HTTP.Body); err != nil {
		return nil, err
	}
	r.store.Lock()
	defer r.store.Unlock()
	if err := r.resolve(); err != nil {
		return nil, err
	}
	if err := cmp.Or(r.requireBilling(), r.checkPreconditions(r.find(kindObject, r.id()))); err != nil {
		return nil, err
	}
	r.media = r.newBlob(r.header.Get("X-Upload-Content-Type"))
	r.uploads.Store(r.call.ID, &session{first: r})
	_, name, _ := strings.Cut(r.id(), "/")
	location := url.URL{Scheme: "http", Host: r.call.HTTP.Host, Path: r.call.HTTP.URL.Path,
		RawQuery: url.Values{"uploadType": {"resumable"}, "name": {name}, "upload_id": {r.call.ID}}.Encode()}
	return &sim.Reply{Status: http.StatusOK, Header: http.Header{"Location": {location.String()}}}, nil
}

var contentRange = regexp.MustCompile(`^bytes (?:\*|(\d+)-\d+)/(\*|\d+)$`)

func (r *request) continueUpload() (*sim.Reply, error) {
	stored, _ := r.uploads.Load(r.query.Get("upload_id"))
	s, ok := stored.(*session)
	if !ok {
		return nil, notFound("No such upload.")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.reply != nil || s.err != nil {
		return s.reply, s.err
	}
	span, media := contentRange.FindStringSubmatch(r.header.Get("Content-Range")), s.first.media
	if span == nil {
		return nil, invalid("Failed to parse Content-Range header.")
	}
	if offset, err := strconv.ParseInt(span[1], 10, 64); err == nil {
		if offset > media.size {
			return nil, invalid("The upload offset is %d byte(s), which exceeds already uploaded size of %d byte(s).", offset, media.size)
		}
		// A chunk that is sent again overlaps what is already there.
		if _, err := io.CopyN(io.Discard, r.call.HTTP.Body, media.size-offset); err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		if err := media.append(r.call.HTTP.Body); err != nil {
			return nil, err
		}
	}
	if span[2] != decimal(media.size) {
		return r.incomplete(media.size), nil
	}
	if err := media.append(http.NoBody); err != nil {
		return nil, err
	}
	if sums := r.header.Get("X-Goog-Hash"); sums != "" {
		s.first.header.Set("X-Goog-Hash", sums)
	}
	s.reply, s.err = s.first.insert()
	return s.reply, s.err
}

func (r *request) incomplete(received int64) *sim.Reply {
	reply := &sim.Reply{Status: http.StatusPermanentRedirect, Header: http.Header{}}
	if received > 0 {
		reply.Header.Set("Range", fmt.Sprintf("bytes=0-%d", received-1))
	}
	if r.header.Get("X-Guploader-No-308") == "yes" {
		reply.Status = http.StatusOK
		reply.Header.Set("X-Http-Status-Code-Override", "308")
	}
	return reply
}
