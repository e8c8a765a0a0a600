package aws

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

// inventory gathers a tenant's objects. The first error stops its calls.
type inventory struct {
	*call
	found map[[2]string]doc // by kind and id, as global services repeat in each region
	err   error
}

func (c *cloud) Objects(ctx context.Context, t *sim.Tenant) ([]sim.Object, error) {
	request := &sim.Request{HTTP: new(http.Request).WithContext(ctx), Tenant: t}
	v := &inventory{call: &call{Request: request, state: stateOf(t), cloud: c}, found: map[[2]string]doc{}}
	listers := map[string]func(){
		"s3": v.listBuckets, "iam": v.listIAM, "sqs": v.listQueues, "cloudwatchlogs": v.listLogGroups,
		"sns": v.listTopics, "ssm": v.listParameters,
	}
	for key := range v.written.Range {
		if written := key.(place); listers[written.service] != nil {
			v.scope = written.scope
			listers[written.service]()
		}
	}
	objects := v.lambda.Alive()
	for key, data := range v.found {
		objects = append(objects, sim.Object{Kind: key[0], ID: key[1], Data: data})
	}
	return objects, v.err
}

func (v *inventory) add(kind, id string, data doc) { v.found[[2]string{kind, id}] = data }

func (v *inventory) get(service, operation string, params doc) doc {
	if v.err != nil {
		return doc{}
	}
	answer, err := v.askThrough(corrected(service, operation), service, operation, params)
	if err != nil {
		v.err = fmt.Errorf("%s %s: %w", service, operation, err)
	}
	return fill(answer, nil)
}

// all follows a list through its pages.
func (v *inventory) all(service, operation string, params doc, path ...string) (found []any) {
	params = fill(nil, params)
	for more := true; more; {
		answer := v.get(service, operation, params)
		found, more = append(found, items(answer, path...)...), false
		for _, token := range []string{"Marker", "NextToken", "nextToken"} {
			if next := raw.Text(answer, token); next != "" {
				params[token], more = next, true
			}
		}
	}
	return found
}

func (v *inventory) each(service, operation string, params doc, path ...string) []doc {
	return raw.Only[doc](v.all(service, operation, params, path...))
}

// getS3 returns nil for a setting that the bucket does not have.
func (v *inventory) getS3(path string, params url.Values) doc {
	answer, err := v.askS3(path, params)
	if err != nil && !absent(err) && v.err == nil {
		v.err = fmt.Errorf("s3 %s: %w", path, err)
	}
	return answer
}

func tagMap(tags []doc) doc {
	byKey := doc{}
	for _, tag := range tags {
		byKey[raw.Text(tag, "Key")] = raw.Text(tag, "Value")
	}
	return byKey
}

func (v *inventory) listBuckets() {
	for _, listed := range children(v.getS3("/", nil), "Buckets", "Bucket") {
		name := raw.Text(listed, "Name")
		bucket := doc{"Name": name}
		for _, setting := range []string{"versioning", "location", "object-lock", "policy"} {
			bucket[setting] = v.getS3("/"+name, url.Values{setting: {""}})
			raw.DropBlank(bucket, setting)
		}
		setTags(bucket, tagMap(children(v.getS3("/"+name, url.Values{"tagging": {""}}), "TagSet", "Tag")))
		v.add("s3/bucket", name, bucket)
		v.listKeys(name)
	}
}

// listKeys adds one object for each key that has a version, even an old one.
func (v *inventory) listKeys(bucket string) {
	versions := map[string]float64{}
	for params := (url.Values{"versions": {""}}); ; {
		page := v.getS3("/"+bucket, params)
		for _, version := range children(page, "Version") {
			versions[raw.Text(version, "Key")]++
		}
		if page["IsTruncated"] != "true" {
			break
		}
		params.Set("key-marker", raw.Text(page, "NextKeyMarker"))
		params.Set("version-id-marker", raw.Text(page, "NextVersionIdMarker"))
	}
	for key, count := range versions {
		path := "/" + bucket + "/" + key
		head, err := v.readS3("HeadObject", http.MethodHead, path, nil)
		if err != nil {
			v.err = err
			return
		}
		object := doc{"Bucket": bucket, "Key": key, "Versions": count}
		if succeeded(head) {
			for name := range head.Header {
				if !strings.Contains(name, "Request") {
					object[name] = head.Header.Get(name)
				}
			}
			setTags(object, tagMap(children(v.getS3(path, url.Values{"tagging": {""}}), "TagSet", "Tag")))
		}
		v.add("s3/object", bucket+"/"+key, object)
	}
}

// policyJSON decodes a policy, so that spacing and key order do not count.
func policyJSON(escaped string) any {
	if policy, err := decode([]byte(unescaped(escaped))); err == nil {
		return policy
	}
	return escaped
}

func (v *inventory) listIAM() {
	for _, listed := range v.each("iam", "ListRoles", nil, "Roles", "member") {
		name := raw.Text(listed, "RoleName")
		byName := doc{"RoleName": name}
		role := fill(raw.Child(v.get("iam", "GetRole", byName), "Role"), nil)
		role["AssumeRolePolicyDocument"] = policyJSON(raw.Text(role, "AssumeRolePolicyDocument"))
		setTags(role, tagMap(children(role, "Tags", "member")))
		raw.DropBlank(role, "Description", "RoleLastUsed")
		v.add("iam/role", raw.Text(role, "Arn"), role)

		for _, policy := range v.all("iam", "ListRolePolicies", byName, "PolicyNames", "member") {
			inline := v.get("iam", "GetRolePolicy", doc{"RoleName": name, "PolicyName": policy})
			inline["PolicyDocument"] = policyJSON(raw.Text(inline, "PolicyDocument"))
			v.add("iam/role-policy", fmt.Sprint(name, ":", policy), inline)
		}
		for _, attached := range v.each("iam", "ListAttachedRolePolicies", byName, "AttachedPolicies", "member") {
			v.add("iam/role-policy-attachment", name+"/"+raw.Text(attached, "PolicyArn"), fill(attached, byName))
		}
	}
	for _, listed := range v.each("iam", "ListPolicies", doc{"Scope": "Local"}, "Policies", "member") {
		arn := raw.Text(listed, "Arn")
		policy := fill(raw.Child(v.get("iam", "GetPolicy", doc{"PolicyArn": arn}), "Policy"), nil)
		version := v.get("iam", "GetPolicyVersion", doc{"PolicyArn": arn, "VersionId": policy["DefaultVersionId"]})
		policy["Document"] = policyJSON(raw.Text(version, "PolicyVersion", "Document"))
		setTags(policy, tagMap(children(policy, "Tags", "member")))
		raw.DropBlank(policy, "Description")
		v.add("iam/policy", arn, policy)
	}
}

func (v *inventory) listQueues() {
	for _, address := range v.all("sqs", "ListQueues", nil, "QueueUrls") {
		queue := fill(raw.Child(v.get("sqs", "GetQueueAttributes", doc{"QueueUrl": address, "AttributeNames": []any{"All"}}), "Attributes"), nil)
		for name := range queue {
			if strings.HasSuffix(name, "Policy") {
				queue[name] = policyJSON(raw.Text(queue, name))
			}
		}
		setTags(queue, raw.Child(v.get("sqs", "ListQueueTags", doc{"QueueUrl": address}), "Tags"))
		v.add("sqs/queue", fmt.Sprint(address), queue)
	}
}

func (v *inventory) listLogGroups() {
	for _, group := range v.each("cloudwatchlogs", "DescribeLogGroups", nil, "logGroups") {
		arn := raw.Text(group, "logGroupArn")
		setTags(group, raw.Child(v.get("cloudwatchlogs", "ListTagsForResource", doc{"resourceArn": arn}), "tags"))
		v.add("cloudwatchlogs/log-group", arn, group)
	}
}

func (v *inventory) listTopics() {
	for _, topic := range v.each("sns", "ListTopics", nil, "Topics", "member") {
		arn := raw.Text(topic, "TopicArn")
		for _, entry := range children(v.get("sns", "GetTopicAttributes", topic), "Attributes", "entry") {
			topic[raw.Text(entry, "key")] = entry["value"]
		}
		setTags(topic, tagMap(children(v.get("sns", "ListTagsForResource", doc{"ResourceArn": arn}), "Tags", "member")))
		v.add("sns/topic", arn, topic)
	}
	for _, subscription := range v.each("sns", "ListSubscriptions", nil, "Subscriptions", "member") {
		v.add("sns/subscription", raw.Text(subscription, "SubscriptionArn"), subscription)
	}
}

func (v *inventory) listParameters() {
	for _, parameter := range v.each("ssm", "DescribeParameters", nil, "Parameters") {
		name := raw.Text(parameter, "Name")
		maps.Copy(parameter, raw.Child(v.get("ssm", "GetParameter", doc{"Name": name, "WithDecryption": true}), "Parameter"))
		setTags(parameter, tagMap(children(v.get("ssm", "ListTagsForResource", doc{"ResourceType": "Parameter", "ResourceId": name}), "TagList")))
		v.add("ssm/parameter", v.arn("ssm", "parameter/"+strings.TrimPrefix(name, "/")), parameter)
	}
}
