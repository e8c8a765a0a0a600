package aws

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/lambda/schemas"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

func (c *lambdaCall) layerARN() string {
	name := c.params.Get("LayerName")
	if strings.HasPrefix(name, "arn:") {
		return name
	}
	return c.arn("lambda", "layer:"+name)
}

func (c *lambdaCall) layerVersion() (*sim.Object, error) {
	if o := c.lambda.Get(kindLayer, cmp.Or(c.params.Get("Arn"), c.layerARN()+":"+c.params.Get("VersionNumber"))); o != nil {
		return o, nil
	}
	return nil, errNoResource
}

func publishLayerVersion(c *lambdaCall) (doc, error) {
	layer, data := c.layerARN(), pick(schemas.GetLayerVersionResponse, c.body)
	c.body["LayerName"] = strings.TrimPrefix(layer, c.arn("lambda", "layer:"))
	if err := c.settle("LayerVersion", data, nil); err != nil {
		return nil, err
	}
	c.versions[layer]++
	arn := layer + ":" + strconv.Itoa(c.versions[layer])
	maps.Copy(data, doc{
		"LayerArn": layer, "LayerVersionArn": arn, "Version": float64(c.versions[layer]), "CreatedDate": lambdaTime(),
		"Content": doc{"CodeSha256": c.code.sha256, "CodeSize": float64(c.code.size), "Location": c.location(arn)},
	})
	c.lambda.Put(kindLayer, arn, data).Private = c.code
	return data, nil
}

// compatible returns the versions that pass the call's filters, newest first.
func (c *lambdaCall) compatible(prefix string) []doc {
	versions := dataOf(c.visible(kindLayer, prefix))
	slices.Reverse(versions)
	for _, filter := range []string{"CompatibleRuntime", "CompatibleArchitecture"} {
		if want := c.params.Get(filter); want != "" {
			versions = slices.DeleteFunc(versions, func(v doc) bool { return !slices.Contains(items(v, filter+"s"), any(want)) })
		}
	}
	return versions
}

func listLayerVersions(c *lambdaCall) (doc, error) {
	return c.page("LayerVersions", schemas.LayerVersionsListItem, c.compatible(c.layerARN()+":"))
}

func listLayers(c *lambdaCall) (doc, error) {
	prefix, seen := c.arn("lambda", "layer:"), map[string]bool{}
	var layers []doc
	for _, version := range c.compatible(prefix) {
		if arn := raw.Text(version, "LayerArn"); !seen[arn] {
			seen[arn] = true
			layers = append(layers, doc{
				"LayerArn": arn, "LayerName": strings.TrimPrefix(arn, prefix),
				"LatestMatchingVersion": pick(schemas.LayerVersionsListItem, version),
			})
		}
	}
	return c.page("Layers", schemas.LayersListItem, layers)
}

// deleteLayerVersion succeeds whether or not the version exists.
func deleteLayerVersion(c *lambdaCall) (doc, error) {
	arn := c.layerARN() + ":" + c.params.Get("VersionNumber")
	c.lambda.Delete(kindLayer, arn)
	c.deleteAll(kindLayerPermission, arn+"/")
	return nil, nil
}
