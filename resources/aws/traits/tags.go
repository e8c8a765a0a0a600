// Package traits has the hooks of AWS's traits.
package traits

import (
	"context"
	"maps"
	"os"
	"slices"
	"strings"

	"terraform.local/steady/provider/aws"
	"terraform.local/steady/provider/resource"
	"terraform.local/steady/provider/value"
)

// ReservedTags starts the keys that only AWS may set.
const ReservedTags = "aws:"

// tagging is what the provider block says about one resource's tags.
type tagging struct {
	defaults                     map[string]string
	ignoredKeys, ignoredPrefixes []string
}

func taggingOf(settings, resource *value.Object) tagging {
	t := tagging{
		defaults:        map[string]string{},
		ignoredKeys:     append(settings.Strings("ignore_tags.keys"), listed("TF_AWS_IGNORE_TAGS_KEYS")...),
		ignoredPrefixes: slices.Concat(settings.Strings("ignore_tags.key_prefixes"), listed("TF_AWS_IGNORE_TAGS_KEY_PREFIXES"), []string{ReservedTags}),
	}
	if resource.Declares(S3ObjectAttr.OverrideProvider) && resource.Is(S3ObjectAttr.OverrideProviderDefaultTags) {
		t.defaults = resource.StringMap(S3ObjectAttr.OverrideProviderDefaultTagsTags)
		return t
	}
	for _, variable := range os.Environ() {
		if tag, isTag := strings.CutPrefix(variable, "TF_AWS_DEFAULT_TAGS_"); isTag {
			key, value, _ := strings.Cut(tag, "=")
			t.defaults[key] = value
		}
	}
	maps.Copy(t.defaults, settings.StringMap("default_tags.tags"))
	return t
}

func listed(variable string) []string {
	return strings.FieldsFunc(os.Getenv(variable), func(r rune) bool { return r == ',' || r == ' ' })
}

func (t tagging) ignores(key string) bool {
	return slices.Contains(t.ignoredKeys, key) ||
		slices.ContainsFunc(t.ignoredPrefixes, func(prefix string) bool { return prefix != "" && strings.HasPrefix(key, prefix) })
}

func (t tagging) managed(tags map[string]string) map[string]string {
	tags = maps.Clone(tags)
	maps.DeleteFunc(tags, func(key, _ string) bool { return t.ignores(key) })
	return tags
}

// merge returns tags_all.
func (t tagging) merge(own map[string]string) map[string]string {
	all := maps.Clone(t.defaults)
	maps.Copy(all, own)
	return t.managed(all)
}

// split returns the resource's own tags among all that the cloud has. own and allBefore are what state held.
func (t tagging) split(all, own, allBefore map[string]string) map[string]string {
	found := map[string]string{}
	for key, value := range t.managed(all) {
		_, isOwn := own[key]
		_, wasThere := allBefore[key]
		byDefault, hasDefault := t.defaults[key]
		if isOwn || !wasThere && (!hasDefault || byDefault != value) {
			found[key] = value
		}
	}
	for key, value := range own {
		if t.ignores(key) { // never read, so never a difference
			found[key] = value
		}
	}
	return found
}

// PlanTags plans tags_all.
func PlanTags(_ context.Context, d *resource.Data) error {
	settings := aws.Settings(d)
	if !d.Known(TagsAttr.Tags, value.If(d.Declares(S3ObjectAttr.OverrideProvider), S3ObjectAttr.OverrideProvider)) || !settings.Known("default_tags", "ignore_tags") {
		d.PlanUnknown(TagsAttr.TagsAll)
		return nil
	}
	d.Set(TagsAttr.TagsAll, value.FromMap(taggingOf(settings, d.Object).merge(d.StringMap(TagsAttr.Tags))))
	return nil
}

// SplitTags follows the read of tags_all: it drops the ignored tags, and works out which are the resource's own.
func SplitTags(_ context.Context, d *resource.Data) error {
	t, all := taggingOf(aws.Settings(d), d.Object), d.StringMap(TagsAttr.TagsAll)
	if d.Refreshing() {
		d.Set(TagsAttr.Tags, value.FromMap(t.split(all, d.StringMap(TagsAttr.Tags), value.Prior(d.Object).StringMap(TagsAttr.TagsAll))))
	}
	d.Set(TagsAttr.TagsAll, value.FromMap(t.managed(all)))
	return nil
}

// ShowTags is SplitTags for a data source, whose tags are all that are not ignored.
func ShowTags(_ context.Context, d *resource.Data) error {
	d.Set(TagsAttr.Tags, value.FromMap(taggingOf(aws.Settings(d), d.Object).managed(d.StringMap(TagsAttr.Tags))))
	return nil
}

// IgnoresTags reports whether the provider block leaves some tags to others.
func IgnoresTags(d *resource.Data) bool {
	t := taggingOf(aws.Settings(d), d.Object)
	return len(t.ignoredKeys) > 0 || slices.ContainsFunc(t.ignoredPrefixes, func(prefix string) bool { return prefix != ReservedTags })
}

// WithOtherTags returns tags_all plus those among present that the plan did not remove, for a call that replaces the
// whole set. They are ignored ones, and any that were added since the refresh.
func WithOtherTags(d *resource.Data, present map[string]string) map[string]string {
	t, known, tags := taggingOf(aws.Settings(d), d.Object), value.Prior(d.Object).StringMap(TagsAttr.TagsAll), map[string]string{}
	for key, value := range present {
		if _, seen := known[key]; !seen || t.ignores(key) {
			tags[key] = value
		}
	}
	maps.Copy(tags, d.StringMap(TagsAttr.TagsAll))
	return tags
}
