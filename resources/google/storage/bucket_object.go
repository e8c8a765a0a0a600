package storage

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"maps"
	"net/http"
	"slices"
	"strings"

	"google.golang.org/api/storage/v1"

	"terraform.local/steady/provider/content"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

var (
	hexDigest = value.Codec{FromAPI: content.MD5.Hex}

	// Storage reports the version of a key that it used, and refuses to be sent one.
	unversionedKey = value.Codec{ToAPI: withoutVersion}
)

func withoutVersion(key string) string {
	key, _, _ = strings.Cut(key, "/cryptoKeyVersions/")
	return key
}

func sameKey(old, now string) bool { return withoutVersion(old) == withoutVersion(now) }

// noDigest is the official default of detect_md5hash.
const noDigest = "different hash"

// sameDigest also passes over other text, since the official provider stores the digest whatever was configured.
func sameDigest(old, now string) bool {
	if now == noDigest {
		return old != ""
	}
	old, now = content.MD5.Hex(old), content.MD5.Hex(now)
	return old != "" && (now == "" || now == old)
}

func getObject(_ context.Context, d *resource.Data, call *storage.ObjectsGetCall) (*storage.Object, error) {
	presentKey(d, call.Header())
	return call.Do()
}

// keepUnchanged fills an update with what the object has now, since the call replaces all of its metadata.
func keepUnchanged(ctx context.Context, d *resource.Data, object *storage.Object) error {
	live, err := liveObject(ctx, d)
	if err != nil {
		return err
	}
	if d.Changed(BucketObjectAttr.TemporaryHold) {
		live.TemporaryHold = object.TemporaryHold
	}
	if d.Changed(BucketObjectAttr.EventBasedHold) {
		live.EventBasedHold = object.EventBasedHold
	}
	if d.Changed(BucketObjectAttr.Retention) {
		live.Retention, live.NullFields = object.Retention, value.If(object.Retention == nil, []string{"Retention"})
	}
	if d.Changed(BucketObjectAttr.Contexts) {
		live.Contexts = contexts(d)
	}
	live.ForceSendFields = object.ForceSendFields
	*object = *live
	return nil
}

// updateObject asks to override a retention only when it changes, as that takes a further permission.
func updateObject(_ context.Context, d *resource.Data, call *storage.ObjectsUpdateCall) (*storage.Object, error) {
	if d.Changed(BucketObjectAttr.Retention) {
		call.OverrideUnlockedRetention(true)
	}
	presentKey(d, call.Header())
	return call.Do()
}

// presentKey adds a customer's own key, without which Storage withholds the object's digests.
func presentKey(d *resource.Data, header http.Header) {
	if !d.Is(BucketObjectAttr.CustomerEncryption) {
		return
	}
	encoded := d.String(BucketObjectAttr.CustomerEncryptionEncryptionKey)
	key, _ := base64.StdEncoding.DecodeString(encoded) // validated by the schema
	sum := sha256.Sum256(key)
	header.Set("X-Goog-Encryption-Algorithm", d.String(BucketObjectAttr.CustomerEncryptionEncryptionAlgorithm))
	header.Set("X-Goog-Encryption-Key", base64.StdEncoding.EncodeToString(key))
	header.Set("X-Goog-Encryption-Key-Sha256", base64.StdEncoding.EncodeToString(sum[:]))
}

func contexts(d *resource.Data) *storage.ObjectContexts {
	custom := map[string]storage.ObjectCustomContextPayload{}
	for _, entry := range d.Blocks(BucketObjectAttr.ContextsCustom) {
		custom[entry.String(BucketObjectAttr.ContextsCustomKey)] = storage.ObjectCustomContextPayload{Value: entry.String(BucketObjectAttr.ContextsCustomValue)}
	}
	return value.If(len(custom) > 0, &storage.ObjectContexts{Custom: custom})
}

func contextKeys(o *value.Object) (keys []string) {
	for _, entry := range o.Blocks(BucketObjectAttr.ContextsCustom) {
		keys = append(keys, entry.String(BucketObjectAttr.ContextsCustomKey))
	}
	return keys
}

// readContexts keeps the configured order, since the API has a map.
func readContexts(_ context.Context, d *resource.Data, object *storage.Object) error {
	custom, known := value.Val(object.Contexts).Custom, contextKeys(d.Object)
	keys := slices.Sorted(maps.Keys(custom))
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(slices.Index(known, a), slices.Index(known, b)) })
	value.SetBlock(d.Object, BucketObjectAttr.Contexts, value.If(len(keys) > 0, &keys), func(block *value.Object, keys *[]string) {
		value.SetBlocks(block, strings.TrimPrefix(BucketObjectAttr.ContextsCustom, BucketObjectAttr.Contexts+"."), *keys, func(entry *value.Object, key *string) {
			entry.SetString(BucketObjectAttr.ContextsCustomKey, *key)
			entry.SetString(BucketObjectAttr.ContextsCustomValue, custom[*key].Value)
			entry.SetString(BucketObjectAttr.ContextsCustomCreateTime, custom[*key].CreateTime)
			entry.SetString(BucketObjectAttr.ContextsCustomUpdateTime, custom[*key].UpdateTime)
		})
	})
	return nil
}
