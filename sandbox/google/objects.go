package google

import (
	"cmp"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"terraform.local/steady/sandbox/raw"
)

const (
	// A live object is stored as "bucket/name", and an older generation as "bucket/name#generation".
	kindObject     = "storage/object"
	kindNoncurrent = "storage/noncurrent-object"
)

func init() {
	behaviours["storage/v1 Objects"] = storageObjects
}

var storageObjects = behaviour{
	prepare: prepareObject,
	locate: func(r *request) string {
		if len(r.vars) == 1 {
			return r.vars[0] + "/" + cmp.Or(r.query.Get("name"), text(r.body, "name"))
		}
		return r.vars[0] + "/" + r.vars[1]
	},
	calls: map[string]handler{"Insert": insertObject, "Get": getObject, "List": listObjects, "Delete": deleteObject},
}

// generation returns a number that, like Storage's, is a rising time in microseconds.
func (w *world) generation() int64 {
	w.lastGeneration = max(w.lastGeneration+1, time.Now().UnixMicro())
	return w.lastGeneration
}

// findObject returns the given generation of an object, or the live one if generation is empty.
func (w *world) findObject(id, generation string) object {
	if o := w.find(kindObject, id); generation == "" || text(o, "generation") == generation {
		return o
	}
	return w.find(kindNoncurrent, id+"#"+generation)
}

func (r *request) generations(prefix string) []object {
	return append(r.under(kindNoncurrent, prefix), r.under(kindObject, prefix)...)
}

func getObject(r *request) (object, error) {
	o := r.findObject(r.id(), r.query.Get("generation"))
	if o == nil {
		return nil, r.missing()
	}
	if r.query.Get("alt") == "media" {
		r.download = r.blobPath(text(o, "generation"))
	}
	if key := text(o, "customerEncryption.keySha256"); key != "" && key != r.header.Get("X-Goog-Encryption-Key-Sha256") {
		if r.download != "" {
			return nil, invalid("The target object is encrypted by a customer-supplied encryption key.").because("resourceIsEncryptedWithCustomerEncryptionKey")
		}
		assign(o, object{"md5Hash": nil, "crc32c": nil})
	}
	return o, r.checkPreconditions(o)
}

func listObjects(r *request) (object, error) {
	prefix, delimiter := r.query.Get("prefix"), r.query.Get("delimiter")
	found := r.under(kindObject, r.vars[0]+"/"+prefix)
	if r.query.Get("versions") == "true" {
		found = r.generations(r.vars[0] + "/" + prefix)
	}
	slices.SortStableFunc(found, func(a, b object) int { return strings.Compare(text(a, "name"), text(b, "name")) })
	// The token is a position, not a count, so that a caller who deletes each page as it comes skips nothing.
	position := func(o object) string { return text(o, "name") + "\x00" + text(o, "generation") }
	after, err := url.QueryUnescape(r.query.Get("pageToken"))
	if err != nil {
		return nil, invalid("Invalid page token.")
	}
	r.query.Del("pageToken")
	var folders []string
	found = slices.DeleteFunc(found, func(o object) bool {
		folder, _, nested := strings.Cut(strings.TrimPrefix(text(o, "name"), prefix), delimiter)
		if nested = nested && delimiter != ""; nested && after == "" {
			folders = append(folders, prefix+folder+delimiter)
		}
		return nested || position(o) <= after
	})
	answer, err := r.page(found, 1000)
	if items := listOf[object](answer, "items"); has(answer, "nextPageToken") {
		answer["nextPageToken"] = url.QueryEscape(position(items[len(items)-1]))
	}
	if err == nil && folders != nil {
		answer["prefixes"] = sortedSet(folders)
	}
	return answer, err
}

func insertObject(r *request) (object, error) {
	bucket, name, _ := strings.Cut(r.id(), "/")
	old := r.find(kindObject, r.id())
	o := raw.Merged(nil, r.body)
	key := cmp.Or(r.query.Get("kmsKeyName"), text(o, "kmsKeyName"), text(r.bucket, "encryption.defaultKmsKeyName"))
	if r.media == nil {
		return nil, invalid("Upload requests must include an uploadType URL parameter and a URL path beginning with /upload/").because("wrongUrlForUpload")
	}
	if err := cmp.Or(r.requireBilling(), r.checkPreconditions(old), r.media.verify(o, r.header), r.checkUnprotected(old)); err != nil {
		return nil, err
	}
	generation := decimal(r.generation())
	assign(o, object{"bucket": bucket, "name": name, "generation": generation,
		"selfLink": "https://www.googleapis.com/storage/v1/b/" + bucket + "/o/" + url.PathEscape(name)})
	assign(o, r.media.describe())
	o["mediaLink"] = strings.Replace(text(o, "selfLink"), "www.googleapis.com", "storage.googleapis.com/download", 1) + "?generation=" + generation + "&alt=media"
	o["contentType"] = cmp.Or(text(o, "contentType"), r.media.contentType, "application/octet-stream")
	if sum := r.header.Get("X-Goog-Encryption-Key-Sha256"); sum != "" {
		o["customerEncryption"] = object{"encryptionAlgorithm": r.header.Get("X-Goog-Encryption-Algorithm"), "keySha256": sum}
	} else if key != "" {
		o["kmsKeyName"] = key + "/cryptoKeyVersions/1"
	}
	if _, err := r.write(o, nil); err != nil {
		return nil, err
	}
	if err := os.Rename(r.media.path, r.blobPath(generation)); err != nil || old == nil {
		return o, err
	}
	return o, r.retire(old, true)
}

func prepareObject(r *request, o, old object) error {
	if err := r.checkPreconditions(old); err != nil && old != nil {
		return err
	}
	if len(child(o, "metadata")) == 0 {
		delete(o, "metadata")
	}
	const until = "retention.retainUntilTime"
	weakened := instant(old, until).After(time.Now()) && (instant(o, until).Before(instant(old, until)) || raw.Get(o, "retention.mode") != raw.Get(old, "retention.mode"))
	if weakened && (text(old, "retention.mode") == "Locked" || r.query.Get("overrideUnlockedRetention") != "true") {
		return denied("The retention of object '%s' cannot be reduced unless it is unlocked and overrideUnlockedRetention is set.", r.id())
	}
	for key, value := range child(o, "contexts.custom") {
		if context, ok := value.(object); ok {
			before, _ := child(old, "contexts.custom")[key].(object)
			raw.Carry(context, before, "createTime", "updateTime")
			if before == nil || context["value"] != before["value"] {
				assign(context, object{"updateTime": now(), "createTime": cmp.Or(text(before, "createTime"), now())})
			}
		}
	}
	delete(o, "retentionExpirationTime")
	if end := r.retainedUntil(o); !end.IsZero() {
		o["retentionExpirationTime"] = raw.Timestamp(end)
	}
	r.touch(o)
	return nil
}

func (r *request) retainedUntil(o object) time.Time {
	end := instant(o, "retention.retainUntilTime")
	if period := integer(r.bucket, "retentionPolicy.retentionPeriod"); period > 0 {
		if byBucket := instant(o, "timeCreated").Add(time.Duration(period) * time.Second); byBucket.After(end) {
			return byBucket
		}
	}
	return end
}

// checkUnprotected refuses to delete or overwrite an object that is held or retained.
func (r *request) checkUnprotected(o object) error {
	for field, hold := range map[string]string{"temporaryHold": "Temporary", "eventBasedHold": "Event-Based"} {
		if flag(o, field) {
			return denied("Object '%s' is under active %s hold and cannot be deleted, overwritten or archived until hold is removed.", r.id(), hold)
		}
	}
	if end := r.retainedUntil(o); end.After(time.Now()) {
		return denied("Object '%s' is subject to bucket's retention policy or object retention and cannot be deleted or overwritten until %s",
			r.id(), raw.Timestamp(end)).because("retentionPolicyNotMet")
	}
	return nil
}

// retire deals with a generation that is no longer live: a bucket with versioning may keep it.
func (r *request) retire(o object, mayKeep bool) error {
	id := r.id() + "#" + text(o, "generation")
	if mayKeep && flag(r.bucket, "versioning.enabled") {
		o["timeDeleted"] = now()
		r.save(kindNoncurrent, id, o)
		return nil
	}
	r.store.Delete(kindNoncurrent, id)
	return os.Remove(r.blobPath(text(o, "generation")))
}

func deleteObject(r *request) (object, error) {
	generation := r.query.Get("generation")
	o := r.findObject(r.id(), generation)
	if o == nil {
		return nil, r.missing()
	}
	if err := cmp.Or(r.checkPreconditions(o), r.checkUnprotected(o)); err != nil {
		return nil, err
	}
	if !has(o, "timeDeleted") {
		r.store.Delete(kindObject, r.id())
	}
	return nil, r.retire(o, generation == "")
}
