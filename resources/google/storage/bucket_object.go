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
	if d.Changed("temporary_hold") {
		live.TemporaryHold = object.TemporaryHold
	}
	if d.Changed("event_based_hold") {
		live.EventBasedHold = object.EventBasedHold
	}
	if d.Changed("retention") {
		live.Retention, live.NullFields = object.Retention, value.If(object.Retention == nil, []string{"Retention"})
	}
	if d.Changed("contexts") {
		live.Contexts = contexts(d)
	}
	live.ForceSendFields = object.ForceSendFields
	*object = *live
	return nil
}

// updateObject asks to override a retention only when it changes, as that takes a further permission.
func updateObject(_ context.Context, d *resource.Data, call *storage.ObjectsUpdateCall) (*storage.Object, error) {
	if d.Changed("retention") {
		call.OverrideUnlockedRetention(true)
	}
	presentKey(d, call.Header())
	return call.Do()
}

// presentKey adds a customer's own key, without which Storage withholds the object's digests.
func presentKey(d *resource.Data, header http.Header) {
	if !d.Is("customer_encryption") {
		return
	}
	encoded := d.String("customer_encryption.encryption_key")
	key, _ := base64.StdEncoding.DecodeString(encoded) // validated by the schema
	sum := sha256.Sum256(key)
	header.Set("X-Goog-Encryption-Algorithm", d.String("customer_encryption.encryption_algorithm"))
	header.Set("X-Goog-Encryption-Key", base64.StdEncoding.EncodeToString(key))
	header.Set("X-Goog-Encryption-Key-Sha256", base64.StdEncoding.EncodeToString(sum[:]))
}

func contexts(d *resource.Data) *storage.ObjectContexts {
	custom := map[string]storage.ObjectCustomContextPayload{}
	for _, entry := range d.Block("contexts").Blocks("custom") {
		custom[entry.String("key")] = storage.ObjectCustomContextPayload{Value: entry.String("value")}
	}
	return value.If(len(custom) > 0, &storage.ObjectContexts{Custom: custom})
}

func contextKeys(o *value.Object) (keys []string) {
	for _, entry := range o.Block("contexts").Blocks("custom") {
		keys = append(keys, entry.String("key"))
	}
	return keys
}

// readContexts keeps the configured order, since the API has a map.
func readContexts(_ context.Context, d *resource.Data, object *storage.Object) error {
	custom, known := value.Val(object.Contexts).Custom, contextKeys(d.Object)
	keys := slices.Sorted(maps.Keys(custom))
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(slices.Index(known, a), slices.Index(known, b)) })
	value.SetBlock(d.Object, "contexts", value.If(len(keys) > 0, &keys), func(block *value.Object, keys *[]string) {
		value.SetBlocks(block, "custom", *keys, func(entry *value.Object, key *string) {
			entry.SetString("key", *key)
			entry.SetString("value", custom[*key].Value)
			entry.SetString("create_time", custom[*key].CreateTime)
			entry.SetString("update_time", custom[*key].UpdateTime)
		})
	})
	return nil
}
