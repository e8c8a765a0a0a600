package aws

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"io"
	"net/http"
	"net/url"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

const unzippedLimit = 262144000

// archive is what Lambda keeps of a zip or an image. Nothing runs, so the
// bytes themselves are let go.
type archive struct {
	sha256   string
	size     int
	unzipped uint64
	image    string
	kmsKey   string
}

func (c *lambdaCall) loadCode() (*archive, error) {
	source, ok := map[string]doc{
		"CreateFunction": raw.Child(c.body, "Code"), "UpdateFunctionCode": c.body, "PublishLayerVersion": raw.Child(c.body, "Content"),
	}[c.Call]
	if !ok {
		return nil, nil
	}
	if image := raw.Text(source, "ImageUri"); image != "" {
		sum := sha256.Sum256([]byte(image))
		return &archive{sha256: hex.EncodeToString(sum[:]), image: image}, nil
	}
	content, err := c.zipBytes(source)
	if err != nil {
		return nil, err
	}
	reader, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, invalid("Could not unzip uploaded file. Please check your file, then try to upload again.")
	}
	if len(reader.File) == 0 {
		return nil, invalid("Uploaded file must be a non-empty zip")
	}
	sum := sha256.Sum256(content)
	code := &archive{sha256: base64.StdEncoding.EncodeToString(sum[:]), size: len(content), kmsKey: raw.Text(source, "SourceKMSKeyArn")}
	for _, file := range reader.File {
		code.unzipped += min(file.UncompressedSize64, unzippedLimit)
	}
	if code.unzipped >= unzippedLimit {
		return nil, invalid("Unzipped size must be smaller than %d bytes", unzippedLimit)
	}
	return code, nil
}

func (c *lambdaCall) zipBytes(source doc) ([]byte, error) {
	inline, bucket, key := raw.Text(source, "ZipFile"), raw.Text(source, "S3Bucket"), raw.Text(source, "S3Key")
	switch {
	case inline != "" && bucket+key != "":
		return nil, invalid("Please do not provide other FunctionCode parameters when providing a ZipFile.")
	case inline != "":
		content, err := base64.StdEncoding.DecodeString(inline)
		if err != nil {
			return nil, refuse("InvalidRequestContentException", "ZipFile is not base64: %v", err)
		}
		return content, nil
	case bucket == "" || key == "":
		return nil, invalid("Please provide a source for function code.")
	}

	params := url.Values{}
	if version := raw.Text(source, "S3ObjectVersion"); version != "" {
		params.Set("versionId", version)
	}
	reply, err := c.readS3("GetObject", http.MethodGet, "/"+bucket+"/"+key, params)
	if err != nil {
		return nil, err
	}
	if reply.Stream != nil {
		content, err := io.ReadAll(io.LimitReader(reply.Stream, unzippedLimit))
		if len(content) == unzippedLimit {
			err = invalid("Unzipped size must be smaller than %d bytes", unzippedLimit)
		}
		return content, errors.Join(err, reply.Stream.Close())
	}
	_, err = c.result(reply, nil)
	if refusal, ok := errors.AsType[*sim.Error](err); ok {
		err = invalid("Error occurred while GetObject. S3 Error Code: %s. S3 Error Message: %s", refusal.Code, refusal.Message)
	}
	return nil, err
}

// location has the form of Lambda's download links, but nothing serves it.
func (c *lambdaCall) location(arn string) string {
	return "https://awslambda-" + c.region + "-tasks.s3." + c.region + ".amazonaws.com/snapshots/" + url.PathEscape(arn)
}
