package aws

import (
	"net/http"
	"net/url"
	"strings"

	"terraform.local/steady/sandbox/raw"
)

// tagsOf returns no tags for a bucket that S3 says has no tag set.
func (v *inventory) tagsOf(path string) (doc, error) {
	answer, err := v.askS3(path, url.Values{"tagging": {""}})
	if absent(err) {
		err = nil
	}
	return tagsIn(doc{"Tags": items(answer, "TagSet", "Tag")}), err
}

func (v *inventory) listBucket(name string) error {
	bucket := fill(doc{"Name": name}, v.writtenSettings(name))
	for _, setting := range []string{"versioning", "location", "object-lock", "policy"} {
		value, err := v.askS3("/"+name, url.Values{setting: {""}})
		if err != nil && (setting == "versioning" || !absent(err)) { // only a bucket that is gone has no versioning
			return err
		}
		bucket[setting] = value
		raw.DropBlank(bucket, setting)
	}
	tags, err := v.tagsOf("/" + name)
	setTags(bucket, tags)
	v.found[[2]string{"s3/bucket", name}] = bucket

	// Each key that has a version, even an old one, is one object.
	versions := map[string]float64{}
	for params, more := (url.Values{"versions": {""}}), true; more && err == nil; {
		var page doc
		page, err = v.askS3("/"+name, params)
		for _, version := range children(page, "Version") {
			versions[raw.Text(version, "Key")]++
		}
		more = page["IsTruncated"] == "true"
		params.Set("key-marker", raw.Text(page, "NextKeyMarker"))
		params.Set("version-id-marker", raw.Text(page, "NextVersionIdMarker"))
	}
	for key, count := range versions {
		if err == nil {
			err = v.listKey(name+"/"+key, doc{"Bucket": name, "Key": key, "Versions": count})
		}
	}
	return err
}

func (v *inventory) listKey(id string, object doc) error {
	v.found[[2]string{"s3/object", id}] = object
	head, err := v.readS3("HeadObject", http.MethodHead, "/"+id, nil)
	if err != nil || !succeeded(head) {
		return err
	}
	for name := range head.Header {
		if !strings.Contains(name, "Request") {
			object[name] = head.Header.Get(name)
		}
	}
	tags, err := v.tagsOf("/" + id)
	setTags(object, tags)
	return err
}
