package aws

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"hash"
	"hash/crc32"
	"net/http"
	"regexp"
	"strings"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

const (
	metadataPrefix = "X-Amz-Meta-"
	// carriedPrefix marks metadata that stands for a header which moto would lose.
	carriedPrefix = metadataPrefix + "Sandbox-"
	// underscore stands in for "_", as moto's web server drops headers with one.
	underscore = ".underscore."
)

// multipartLosses are the headers that moto keeps for a single put only.
var multipartLosses = []string{
	"X-Amz-Website-Redirect-Location", "X-Amz-Server-Side-Encryption-Bucket-Key-Enabled",
	"X-Amz-Object-Lock-Legal-Hold", "X-Amz-Object-Lock-Mode", "X-Amz-Object-Lock-Retain-Until-Date",
}

// carryHeaders hides from moto what it would drop or act on.
func carryHeaders(operation string, header http.Header) {
	carried := multipartLosses
	switch operation {
	case "PutObject", "CopyObject":
		carried = nil
	case "CreateMultipartUpload":
	default:
		return
	}
	for name, values := range header.Clone() {
		if strings.HasPrefix(name, metadataPrefix) {
			delete(header, name)
			header[strings.ReplaceAll(name, "_", underscore)] = values
		}
	}
	// moto would parse a form, and unpack gzip.
	if strings.Contains(header.Get("Content-Type"), "form") {
		carried = append([]string{"Content-Type"}, carried...)
	}
	if header.Get("Content-Encoding") == "gzip" {
		carried = append([]string{"Content-Encoding"}, carried...)
	}
	for _, name := range carried {
		if value := header.Get(name); value != "" {
			header.Del(name)
			header.Set(carriedPrefix+name, value)
		}
	}
}

func restoreHeaders(header http.Header) {
	for name, values := range header.Clone() {
		if original, ok := strings.CutPrefix(name, carriedPrefix); ok {
			delete(header, name)
			if original == "Content-Type" || header.Get(original) == "" {
				header[original] = values
			}
		} else if strings.Contains(name, underscore) {
			delete(header, name)
			header[strings.ReplaceAll(name, underscore, "_")] = values
		}
	}
}

// correctS3 adds what S3 does and moto does not: everything is encrypted, and
// an object sent in parts has a checksum.
func (c *call) correctS3(reply *sim.Reply) (*sim.Reply, error) {
	if !succeeded(reply) {
		return reply, nil
	}
	switch c.Call {
	case "CompleteMultipartUpload":
		if reply.Header.Get("X-Amz-Version-Id") == "null" {
			reply.Header.Del("X-Amz-Version-Id")
		}
		completed, err := decode(reply.Body)
		if err != nil {
			return nil, err
		}
		checksums, err := c.multipartChecksums()
		if err != nil {
			return nil, err
		}
		c.setNote("checksums", c.HTTP.URL.Path+raw.Text(completed, "ETag"), checksums)
	case "HeadObject", "GetObject":
		restoreHeaders(reply.Header)
		if c.HTTP.Header.Get("X-Amz-Checksum-Mode") == "ENABLED" && reply.Status == http.StatusOK {
			for algorithm, checksum := range c.note("checksums", c.HTTP.URL.Path+reply.Header.Get("Etag")) {
				reply.Header.Set("X-Amz-Checksum-"+algorithm, fmt.Sprint(checksum))
			}
		}
	case "PutBucketVersioning", "GetBucketVersioning", "DeleteBucket":
		c.keepMFADelete(reply)
		return reply, nil
	case "PutBucketPolicy": // moto answers "True"
		return xmlReply(http.StatusNoContent, ""), nil
	case "UploadPart":
		for name, values := range c.HTTP.Header {
			if strings.HasPrefix(name, "X-Amz-Checksum-") {
				reply.Header[name] = values
			}
		}
		return reply, nil
	case "PutObject", "CopyObject":
	default:
		return reply, nil
	}
	if reply.Header.Get("X-Amz-Server-Side-Encryption") == "" {
		reply.Header.Set("X-Amz-Server-Side-Encryption", "AES256")
	}
	return reply, nil
}

var mfaDelete = regexp.MustCompile(`<MfaDelete>\w+</MfaDelete>`)

// keepMFADelete shows the setting once a bucket has been given one, as S3 does.
func (c *call) keepMFADelete(reply *sim.Reply) {
	bucket, _ := bucketAndKey(c.HTTP.URL.Path)
	if sent := mfaDelete.Find(c.Head); sent != nil || c.Call == "DeleteBucket" {
		c.setNote("versioning", bucket, doc{"mfa": string(sent)})
	} else if !mfaDelete.Match(reply.Body) {
		kept := raw.Text(c.note("versioning", bucket), "mfa")
		reply.Body = []byte(strings.Replace(string(reply.Body), "</Status>", "</Status>"+kept, 1))
		reply.Header.Del("Content-Length")
	}
}

// multipartChecksums gives the checksum of the parts' checksums, or the one
// that the client states for the whole object.
func (c *call) multipartChecksums() (doc, error) {
	request, err := decode(c.Head)
	parts, checksums := children(request, "Part"), doc{}
	for algorithm, digest := range map[string]hash.Hash{
		"CRC32": crc32.NewIEEE(), "CRC32C": crc32.New(crc32.MakeTable(crc32.Castagnoli)), "SHA1": sha1.New(), "SHA256": sha256.New(),
	} {
		for _, part := range parts {
			if sum, err := base64.StdEncoding.DecodeString(raw.Text(part, "Checksum"+algorithm)); err == nil && len(sum) > 0 {
				digest.Write(sum)
				checksums[algorithm] = fmt.Sprintf("%s-%d", base64.StdEncoding.EncodeToString(digest.Sum(nil)), len(parts))
			}
		}
	}
	for _, algorithm := range []string{"CRC32", "CRC32C", "CRC64NVME"} {
		if whole := c.HTTP.Header.Get("X-Amz-Checksum-" + algorithm); whole != "" {
			checksums[algorithm] = whole
		}
	}
	return checksums, err
}

var bucketTags = regexp.MustCompile(`(?s)<Tags>(.*)</Tags>`)

// createBucket sets the tags that come with the call in a second one.
func (c *call) createBucket(out *http.Request) (*sim.Reply, error) {
	configuration := bucketTags.ReplaceAll(c.Head, nil)
	if !strings.Contains(string(configuration), "<LocationConstraint>") {
		configuration = nil
	}
	setBody(out, configuration)
	reply, err := c.send(out)
	tags := bucketTags.FindSubmatch(c.Head)
	if err != nil || !succeeded(reply) || tags == nil || len(tags[1]) == 0 {
		return reply, err
	}
	in, err := c.inner("s3", "PutBucketTagging", http.MethodPut, c.HTTP.URL.Path+"?tagging", fmt.Appendf(nil, "<Tagging><TagSet>%s</TagSet></Tagging>", tags[1]))
	if err != nil {
		return nil, err
	}
	_, err = c.result(serveS3(in))
	return reply, err
}
