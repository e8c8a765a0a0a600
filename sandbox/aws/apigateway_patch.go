package aws

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"terraform.local/steady/sandbox/raw"
)

type restPatch struct{ op, path, value string }

var (
	restPointer      = strings.NewReplacer("~1", "/", "~0", "~")
	errOnlyReplace   = restRefusal("Invalid patch operation specified. Must be one of: [replace]")
	errNoParameter   = refuse("NotFoundException", "Invalid parameter name specified")
	errNoContentType = refuse("NotFoundException", "Content-Type specified was not found")
)

// patch follows the tables of supported operations in API Gateway's reference. The API's model gives each path's type.
func (c *restCall) patch(data doc, p restPatch) error {
	k := restKinds[c.noun]
	for pattern := range strings.FieldsSeq(k.patches) {
		pattern, removable := strings.CutSuffix(pattern, "?")
		collection, inPath := strings.CutSuffix(pattern, "/*")
		key, inside := strings.CutPrefix(p.path, collection+"/")
		if inPath && (!inside || strings.Contains(key, "/")) || !inPath && p.path != pattern {
			continue
		}
		field := strings.ReplaceAll(collection[1:], "/", ".")
		switch s := c.shapeAt(c.noun, field); {
		case s.Type == "map":
			return c.patchEntry(data, field, restPointer.Replace(key), p)
		case s.Type == "list" && inPath:
			return patchRESTItem(data, field, restPointer.Replace(key), p)
		case s.Type == "list":
			return patchRESTItem(data, field, p.value, p)
		case p.op == "remove" && removable:
			raw.Set(data, field, nil)
		case p.op == "replace" && s.Type != "structure", p.op == "add" && c.noun == "UsagePlan":
			raw.Set(data, field, restValue(s, p.value))
		default:
			return errOnlyReplace
		}
		return nil
	}
	if k.patchOther != nil {
		return k.patchOther(c, data, p)
	}
	return restRefusal("Invalid patch path %s", p.path)
}

func (c *restCall) shapeAt(name, field string) *shape {
	s := c.api.Shapes[name]
	for part := range strings.SplitSeq(field, ".") {
		s = c.api.shapeOf(s.Members[part])
	}
	return s
}

// restValue gives text its field's type. The rules refuse a number that stays text.
func restValue(s *shape, text string) any {
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case s.Type == "boolean":
		return strings.EqualFold(text, "true")
	case s.Type != "string" && err == nil:
		return number
	}
	return text
}

// patchEntry needs add for a new key, except on a stage, which takes only replace.
func (c *restCall) patchEntry(data doc, field, key string, p restPatch) error {
	entries, _ := raw.Get(data, field).(doc)
	_, present := entries[key]
	switch entries = fill(entries, nil); {
	case c.noun == "Stage" && p.op == "add":
		return restRefusal("Invalid add operation with path: %s", p.path)
	case c.noun != "Stage" && p.op != "add" && !present && strings.HasSuffix(field, "Parameters"):
		return errNoParameter
	case c.noun != "Stage" && p.op != "add" && !present:
		return errNoContentType
	case p.op == "remove":
		delete(entries, key)
	default:
		entries[key] = restValue(c.api.shapeOf(c.shapeAt(c.noun, field).Value), p.value)
	}
	if raw.Set(data, field, entries); len(entries) == 0 {
		raw.Set(data, field, nil)
	}
	return nil
}

// patchRESTItem takes an item by its value or its index.
func patchRESTItem(data doc, field, item string, p restPatch) error {
	list, _ := raw.Get(data, field).([]any)
	at := slices.Index(list, any(item))
	if index, err := strconv.Atoi(item); err == nil && at < 0 && index >= 0 && index < len(list) {
		at = index
	}
	switch {
	case p.op == "add" && at < 0:
		list = append(list, item)
	case p.op == "remove" && at < 0 && field == "cacheKeyParameters":
		return errNoParameter
	case p.op == "remove" && len(list) == 1 && at == 0 && field == "providerARNs":
		return restRefusal("ProviderARNs cannot be empty")
	case p.op == "remove" && at >= 0:
		list = slices.Delete(list, at, at+1)
	case p.op == "replace" && at >= 0:
		list[at] = p.value
	}
	raw.Set(data, field, list)
	return nil
}

// methodSettingFields has the end of each setting's path.
var methodSettingFields = map[string]string{
	"metrics/enabled": "metricsEnabled", "logging/loglevel": "loggingLevel", "logging/dataTrace": "dataTraceEnabled",
	"throttling/burstLimit": "throttlingBurstLimit", "throttling/rateLimit": "throttlingRateLimit",
	"caching/enabled": "cachingEnabled", "caching/ttlInSeconds": "cacheTtlInSeconds", "caching/dataEncrypted": "cacheDataEncrypted",
	"caching/requireAuthorizationForCacheControl":    "requireAuthorizationForCacheControl",
	"caching/unauthorizedCacheControlHeaderStrategy": "unauthorizedCacheControlHeaderStrategy",
}

// patchMethodSetting starts a method's settings from those for all methods.
func patchMethodSetting(c *restCall, stage doc, p restPatch) error {
	all, rest := fill(raw.Child(stage, "methodSettings"), nil), strings.TrimLeft(p.path, "/")
	if p.op == "remove" && all[rest] == nil {
		return restRefusal("Cannot remove method setting %s because there is no method setting for this method ", rest)
	} else if p.op == "remove" {
		delete(all, rest)
		return nil
	}
	for ending, field := range methodSettingFields {
		method, found := strings.CutSuffix(rest, "/"+ending)
		if !found || p.op != "replace" {
			continue
		}
		settings := raw.Child(all, method)
		if settings == nil {
			settings = raw.Clone(raw.Child(all, "*/*"))
		}
		settings[field], all[method], stage["methodSettings"] = restValue(c.shapeAt("MethodSetting", field), p.value), settings, all
		if field == "loggingLevel" && p.value != "OFF" {
			return cmp.Or(c.apply(c.api.Objects["MethodSetting"].Rules, settings, nil), c.needLogRole())
		}
		return c.apply(c.api.Objects["MethodSetting"].Rules, settings, nil)
	}
	return restRefusal("Invalid method setting path: %s", p.path)
}

// patchPlanStage takes API:STAGE as the value of /apiStages, or in /apiStages/API:STAGE/throttle/METHOD/LIMIT.
func patchPlanStage(c *restCall, plan doc, p restPatch) error {
	id, setting, isThrottle := strings.Cut(strings.TrimPrefix(p.path, "/apiStages/"), "/throttle/")
	if !isThrottle {
		id = p.value
	}
	api, name, _ := strings.Cut(id, ":")
	stages := children(plan, "apiStages")
	at := slices.IndexFunc(stages, func(stage doc) bool { return stage["apiId"] == api && stage["stage"] == name })
	switch {
	case !isThrottle && p.path != "/apiStages":
		return restRefusal("Invalid patch path %s", p.path)
	case name == "":
		return restRefusal("Invalid API Stage specified")
	case !isThrottle && p.op == "add" && at >= 0:
		return refuse("ConflictException", "Usage Plan %s already contains API Stage %s", plan["id"], id)
	case !isThrottle && p.op == "add":
		stages = append(stages, doc{"apiId": api, "stage": name})
	case at < 0:
		return refuse("NotFoundException", "Invalid API Stage {api: %s, stage: %s} specified for usageplan %s", api, name, plan["id"])
	case isThrottle:
		cut := max(strings.LastIndex(setting, "/"), 0)
		method, limit := setting[:cut], strings.TrimPrefix(setting[cut:], "/")
		stages[at] = raw.Merged(stages[at], doc{"throttle": doc{method: doc{limit: restValue(c.shapeAt("ThrottleSettings", limit), p.value)}}})
	default:
		stages = slices.Delete(stages, at, at+1)
	}
	plan["apiStages"] = raw.Array(stages)
	return nil
}
