package google

import (
	"encoding/base64"
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"google.golang.org/genproto/googleapis/rpc/code"

	"terraform.local/steady/sandbox/raw"
)

const (
	kindSecret        = "secretmanager/secret"
	kindSecretVersion = "secretmanager/version"
	maxSecretBytes    = 64 << 10
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

var secrets = &kind{
	name: kindSecret, fixed: []string{"tags"}, prepare: prepareSecret,
	locate: func(r *request) string {
		if r.method.verb == "Create" {
			return r.name + "/" + r.query.Get("secretId")
		}
		return r.name
	},
	missing:   func(id string) *failure { return notFound("Secret [%s] not found.", id) },
	duplicate: func(id string) *failure { return taken("Secret [%s] already exists.", id) },
	deleting: func(r *request, _ object) error {
		for id := range r.entries(kindSecretVersion, r.name+"/") {
			r.remove(kindSecretVersion, id)
		}
		return nil
	},
	generic: slices.Concat(crud, iamCalls),
	calls:   map[string]handler{"AddVersion": addSecretVersion},
}

var secretVersions = &kind{
	name: kindSecretVersion, locate: locateSecretVersion,
	missing: func(id string) *failure { return notFound("Secret Version [%s] not found.", id) },
	generic: []string{"Get"},
	calls: map[string]handler{
		"List": func(r *request) (object, error) {
			if secret := strings.TrimSuffix(r.name, "/versions"); r.find(kindSecret, secret) == nil {
				return nil, notFound("Secret [%s] not found.", secret)
			}
			versions := r.under(kindSecretVersion, r.name+"/")
			slices.SortFunc(versions, func(a, b object) int { return int(integer(b, private+".number") - integer(a, private+".number")) })
			return r.page(versions, 25000)
		},
		"Access":  accessSecretVersion,
		"Enable":  moveSecretVersion("ENABLED"),
		"Disable": moveSecretVersion("DISABLED"),
		"Destroy": moveSecretVersion("DESTROYED"),
	},
}

// numbered spells a resource name with the project's number, as Secret Manager answers.
func (r *request) numbered(name string) string {
	return "projects/" + r.projectNumber() + strings.TrimPrefix(name, "projects/"+r.projectID())
}

var secretIDForm = regexp.MustCompile(`^[\w-]{1,255}$`)

func prepareSecret(r *request, o, old object) error {
	switch {
	case !secretIDForm.MatchString(strings.TrimPrefix(r.id(), "projects/"+r.projectID()+"/secrets/")):
		return invalid("The secret ID must match the format [a-zA-Z_0-9-]+.")
	case has(o, "replication.automatic") == has(o, "replication.userManaged"):
		return invalid("The secret needs exactly one replication policy.")
	case old != nil && has(o, "replication.automatic") != has(old, "replication.automatic"):
		return invalid("The replication policy of a secret cannot be changed.")
	case len(child(o, "rotation")) > 0 && !has(o, "topics"):
		return invalid("Secrets with a rotation policy must have at least one topic.")
	}
	for alias, number := range child(o, "versionAliases") {
		if n, _ := number.(string); r.find(kindSecretVersion, r.id()+"/versions/"+n) == nil {
			return invalid("The alias %q names version %s, which does not exist.", alias, n)
		}
	}
	if has(o, "ttl") {
		o["expireTime"] = raw.Timestamp(time.Now().Add(duration(o, "ttl")))
	}
	fill(o, object{"createTime": now()})
	assign(o, object{"name": r.numbered(r.id()), "etag": strconv.Quote(decimal(r.next()))})
	return checkLabels(o)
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
	number := decimal(integer(secret, private+".versions") + 1)
	id := r.name + "/versions/" + number
	version := object{"name": r.numbered(id), "state": "ENABLED", "createTime": now(), "etag": strconv.Quote(decimal(r.next())),
		private: object{"number": number, "payload": object{"data": text(r.body, "payload.data"), "dataCrc32c": sum}}}
	if has(r.body, "payload.dataCrc32c") {
		if text(r.body, "payload.dataCrc32c") != sum {
			return nil, invalid("The payload's checksum does not match its data.")
		}
		version["clientSpecifiedPayloadChecksum"] = true
	}
	for policy := range child(secret, "replication") {
		set(version, "replicationStatus."+policy, object{})
	}
	set(secret, private+".versions", number)
	r.save(kindSecret, r.name, secret)
	r.save(kindSecretVersion, id, version)
	return version, nil
}

// locateSecretVersion takes a number, an alias or "latest".
func locateSecretVersion(r *request) string {
	name, ref, _ := strings.Cut(r.name, "/versions/")
	secret := r.find(kindSecret, name)
	if number, ok := child(secret, "versionAliases")[ref].(string); ok {
		ref = number
	} else if ref == "latest" && has(secret, private+".versions") {
		ref = text(secret, private+".versions")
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
	return object{"name": o["name"], "payload": get(o, private+".payload")}, nil
}

func moveSecretVersion(state string) handler {
	return change(func(r *request, o object) error {
		if o["state"] == "DESTROYED" {
			return unmet("SecretVersion.state is already DESTROYED.")
		}
		if state == "DESTROYED" && has(o, "scheduledDestroyTime") {
			return unmet("SecretVersion is already scheduled for DESTRUCTION.")
		}
		if etag := text(r.body, "etag"); etag != "" && etag != o["etag"] {
			return fail(code.Code_ABORTED, "The etag does not match that of Secret Version [%s].", o["name"])
		}
		assign(o, object{"state": state, "etag": strconv.Quote(decimal(r.next())), "scheduledDestroyTime": nil})
		if state != "DESTROYED" {
			return nil
		}
		secret, _, _ := strings.Cut(r.name, "/versions/")
		if grace := duration(r.find(kindSecret, secret), "versionDestroyTtl"); grace > 0 {
			assign(o, object{"state": "DISABLED", "scheduledDestroyTime": raw.Timestamp(time.Now().Add(grace))})
		} else {
			assign(o, object{"destroyTime": now(), private + ".payload": nil})
		}
		return nil
	})
}
