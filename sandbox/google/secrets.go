package google

import (
	"encoding/base64"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"time"

	"terraform.local/steady/sandbox/raw"
)

const (
	kindSecret        = "secretmanager/secret"
	kindSecretVersion = "secretmanager/version"
	maxSecretBytes    = 64 << 10
)

func init() {
	behaviours["secretmanager/v1 Projects.Secrets"] = secrets
	behaviours["secretmanager/v1 Projects.Secrets.Versions"] = secretVersions
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

var secrets = behaviour{prepare: prepareSecret, calls: map[string]handler{"AddVersion": addSecretVersion}}

var secretVersions = behaviour{
	locate: locateSecretVersion,
	calls: map[string]handler{
		"List": func(r *request) (object, error) {
			if err := r.requireParent(); err != nil {
				return nil, err
			}
			versions := r.under(kindSecretVersion, r.name+"/")
			slices.SortFunc(versions, func(a, b object) int { return int(integer(b, private+".number") - integer(a, private+".number")) })
			return r.page(versions, 25000)
		},
		"Access":  accessSecretVersion,
		"Destroy": act(destroySecretVersion),
	},
}

func prepareSecret(r *request, o, _ object) error {
	for alias, number := range child(o, "versionAliases") {
		if n, _ := number.(string); r.find(kindSecretVersion, r.id()+"/versions/"+n) == nil {
			return invalid("The alias %q names version %s, which does not exist.", alias, n)
		}
	}
	if has(o, "ttl") {
		o["expireTime"] = raw.Timestamp(time.Now().Add(duration(o, "ttl")))
	}
	return nil
}

func addSecretVersion(r *request) (object, error) {
	secret, err := read(r)
	if err != nil {
		return nil, err
	}
	data, err := base64.StdEncoding.DecodeString(text(r.body, "payload.data"))
	if err != nil || len(data) == 0 || len(data) > maxSecretBytes {
		return nil, invalid("The secret payload is required, and can have at most %d bytes.", maxSecretBytes)
	}
	sum := decimal(int64(crc32.Checksum(data, castagnoli)))
	number := decimal(r.countVersions(r.name) + 1)
	id := r.name + "/versions/" + number
	version := object{"name": text(secret, "name") + "/versions/" + number, "state": "ENABLED", "createTime": now(), "etag": strconv.Quote(decimal(r.next())),
		private: object{"number": number, "payload": object{"data": text(r.body, "payload.data"), "dataCrc32c": sum}}}
	if has(r.body, "payload.dataCrc32c") {
		if text(r.body, "payload.dataCrc32c") != sum {
			return nil, invalid("The payload's checksum does not match its data.")
		}
		version["clientSpecifiedPayloadChecksum"] = true
	}
	for policy := range child(secret, "replication") {
		raw.Set(version, "replicationStatus."+policy, object{})
	}
	r.save(kindSecretVersion, id, version)
	return version, nil
}

// countVersions is also the latest one's number, because a destroyed version stays.
func (r *request) countVersions(secret string) int64 {
	return int64(len(r.store.List(kindSecretVersion, secret+"/versions/")))
}

// locateSecretVersion takes a number, an alias or "latest".
func locateSecretVersion(r *request) string {
	name, ref, _ := strings.Cut(r.name, "/versions/")
	secret := r.find(kindSecret, name)
	if number, ok := child(secret, "versionAliases")[ref].(string); ok {
		ref = number
	} else if count := r.countVersions(name); ref == "latest" && count > 0 {
		ref = decimal(count)
	}
	return name + "/versions/" + ref
}

func accessSecretVersion(r *request) (object, error) {
	o, err := read(r)
	if err != nil {
		return nil, err
	}
	if o["state"] != "ENABLED" {
		return nil, unmet("Secret Version [%s] is in %s state.", o["name"], o["state"])
	}
	return object{"name": o["name"], "payload": raw.Get(o, private+".payload")}, nil
}

// destroySecretVersion only disables the version for now, if its secret has a grace period.
func destroySecretVersion(r *request, o object) error {
	secret, _, _ := strings.Cut(r.name, "/versions/")
	if grace := duration(r.find(kindSecret, secret), "versionDestroyTtl"); grace > 0 {
		assign(o, object{"state": "DISABLED", "scheduledDestroyTime": raw.Timestamp(time.Now().Add(grace))})
	} else {
		assign(o, object{"state": "DESTROYED", "destroyTime": now(), private + ".payload": nil})
	}
	return nil
}
