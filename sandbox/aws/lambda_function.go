package aws

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/lambda/schemas"
	"github.com/google/uuid"

	"terraform.local/steady/sandbox/raw"
	"terraform.local/steady/sandbox/sim"
)

const latest = "$LATEST"

// functionARN reads a name, a partial ARN or an ARN, any of them qualified.
func (c *lambdaCall) functionARN(name string) (arn, qualifier string) {
	prefix := c.arn("lambda", "function:")
	if before, after, ok := strings.Cut(name, ":function:"); ok {
		if name = after; strings.HasPrefix(before, "arn:") {
			prefix = before + ":function:"
		}
	}
	name, qualifier, _ = strings.Cut(name, ":")
	return prefix + name, cmp.Or(qualifier, c.params.Get("Qualifier"))
}

func qualified(arn, qualifier string) string { return strings.TrimSuffix(arn+":"+qualifier, ":") }

// function finds the function that the call's path names.
func (c *lambdaCall) function() (*sim.Object, error) {
	arn, _ := c.functionARN(c.params.Get("FunctionName"))
	if o := c.lambda.Get(kindFunction, arn); o != nil {
		return o, nil
	}
	return nil, notFound("Function not found: %s", arn)
}

// resolve follows a name to its version, and gives the ARN that was asked for.
func (c *lambdaCall) resolve(name string) (*sim.Object, string, error) {
	arn, version := c.functionARN(name)
	asked := qualified(arn, version)
	if alias := c.lambda.Get(kindAlias, asked); alias != nil {
		version = raw.Text(alias.Data, "FunctionVersion")
	}
	o := c.lambda.Get(kindVersion, arn+":"+version)
	if version == "" || version == latest {
		o = c.lambda.Get(kindFunction, arn)
	}
	if o == nil {
		return nil, "", notFound("Function not found: %s", asked)
	}
	return o, asked, nil
}

// idle finds the function, if it can take a change now.
func (c *lambdaCall) idle() (*sim.Object, error) {
	o, err := c.function()
	switch {
	case err != nil:
		return nil, err
	case o.State != "Active" && o.State != "Failed":
		return nil, conflict("The operation cannot be performed at this time. The function is currently in the following state: %s", o.State)
	case o.Data["LastUpdateStatus"] != "Successful" && o.Data["LastUpdateStatus"] != "Failed":
		return nil, conflict("The operation cannot be performed at this time. An update is in progress for resource: %s", o.ID)
	}
	return o, c.checkRevision(o.Data["RevisionId"])
}

func configuration(data doc) doc { return pick(schemas.FunctionConfiguration, data) }

func touch(data doc) { data["LastModified"], data["RevisionId"] = lambdaTime(), uuid.NewString() }

func createFunction(c *lambdaCall) (doc, error) {
	arn, _ := c.functionARN(raw.Text(c.body, "FunctionName"))
	name := strings.TrimPrefix(arn, c.arn("lambda", "function:"))
	if c.lambda.Get(kindFunction, arn) != nil {
		return nil, conflict("Function already exist: %s", name)
	}
	data := doc{"FunctionArn": arn, "Version": latest, "PackageType": "Zip", "CodeSigningConfigArn": c.body["CodeSigningConfigArn"]}
	c.body["FunctionName"] = name
	setTags(data, raw.Child(c.body, "Tags"))
	if err := cmp.Or(c.configure(data, c.code), c.setCode(data)); err != nil {
		return nil, err
	}
	touch(data)
	o := c.lambda.Put(kindFunction, arn, data)
	o.Private = c.code

	answer, fault := doc{}, c.Outcome(sim.State, sim.Operation)
	if c.body["Publish"] == true {
		version, _ := c.publish(o)
		c.activate(version, c.deployment(o), fault)
		answer["Version"] = version.Data["Version"]
	}
	c.activate(o, c.deployment(o), fault)
	return fill(answer, configuration(data)), nil
}

func (c *lambdaCall) deployment(o *sim.Object) time.Duration {
	timing := c.Tenant.Timing()
	return timing.Of(o.ID, timing.Deployment)
}

// activate takes a new function or version from Pending to its outcome.
func (c *lambdaCall) activate(o *sim.Object, takes time.Duration, fault *sim.Fault) {
	setStatus(o, "State", "Pending", "Creating", "The function is being created.")
	setStatus(o, "LastUpdateStatus", "", "", "")
	if fault != nil && fault.State != "" {
		setStatus(o, "State", fault.State, "", "")
		takes, fault = takes+fault.StateLasts(), nil
	}
	c.lambda.After(takes, func() { finish(o, "State", fault) })
}

// finish ends a deployment, well or with the fault's reason in the given field.
func finish(o *sim.Object, field string, fault *sim.Fault) {
	if fault == nil {
		setStatus(o, "State", "Active", "", "")
		setStatus(o, "LastUpdateStatus", "Successful", "", "")
		return
	}
	setStatus(o, "LastUpdateStatus", "Failed", fault.Code, fault.Message)
	setStatus(o, field, "Failed", fault.Code, fault.Message)
}

func setStatus(o *sim.Object, field, status, code, reason string) {
	maps.Copy(o.Data, doc{field: status, field + "ReasonCode": code, field + "Reason": reason})
	raw.DropBlank(o.Data, field, field+"ReasonCode", field+"Reason")
	o.State = raw.Text(o.Data, "State")
}

// update shows the new data at once. A failed update goes back to the old.
func (c *lambdaCall) update(o *sim.Object, data doc, code *archive) doc {
	oldData, oldCode := configuration(o.Data), o.Private
	touch(data)
	o.Data, o.Private = data, code
	setStatus(o, "LastUpdateStatus", "InProgress", "Creating", "The function is being created.")

	shown, fault := o, c.Outcome(sim.State, sim.Operation)
	if c.body["Publish"] == true {
		version, isNew := c.publish(o)
		if shown = version; isNew {
			c.activate(version, c.deployment(o), fault)
		}
	}
	takes := c.deployment(o)
	if fault != nil && fault.State != "" {
		setStatus(o, "LastUpdateStatus", fault.State, "", "")
		takes, fault = takes+fault.StateLasts(), nil
	}
	c.lambda.After(takes, func() {
		if fault != nil {
			maps.DeleteFunc(o.Data, func(key string, _ any) bool { return schemas.FunctionConfiguration.Member(key) != nil })
			o.Data, o.Private = fill(o.Data, oldData), oldCode
		}
		finish(o, "LastUpdateStatus", fault)
	})
	return configuration(shown.Data)
}

func updateFunctionConfiguration(c *lambdaCall) (doc, error) {
	o, err := c.idle()
	if err != nil {
		return nil, err
	}
	data, code := raw.Clone(o.Data), o.Private.(*archive)
	if err := c.configure(data, code); err != nil {
		return nil, err
	}
	return c.update(o, data, code), nil
}

func updateFunctionCode(c *lambdaCall) (doc, error) {
	o, err := c.idle()
	if err != nil {
		return nil, err
	}
	data := raw.Clone(o.Data)
	if err := c.setCode(data); err != nil {
		return nil, err
	}
	if c.body["DryRun"] == true {
		return configuration(data), nil
	}
	return c.update(o, data, c.code), nil
}

func getFunctionConfiguration(c *lambdaCall) (doc, error) {
	o, asked, err := c.resolve(c.params.Get("FunctionName"))
	if err != nil {
		return nil, err
	}
	return fill(doc{"FunctionArn": asked}, configuration(o.Data)), nil
}

func getFunction(c *lambdaCall) (doc, error) {
	o, asked, err := c.resolve(c.params.Get("FunctionName"))
	if err != nil {
		return nil, err
	}
	code := doc{"RepositoryType": "S3", "Location": c.location(o.ID)}
	if source := o.Private.(*archive); source.image != "" {
		repository := source.image[:strings.LastIndex(source.image, "/")+1] + imageTag.ReplaceAllString(path.Base(source.image), "")
		code = doc{"RepositoryType": "ECR", "ImageUri": source.image, "ResolvedImageUri": repository + "@sha256:" + source.sha256}
	} else if source.kmsKey != "" {
		code["SourceKMSKeyArn"] = source.kmsKey
	}
	answer := doc{"Configuration": fill(doc{"FunctionArn": asked}, configuration(o.Data)), "Code": code}
	if asked == o.ID && o.Kind == kindFunction {
		setTags(answer, raw.Child(o.Data, "Tags"))
		if reserved := o.Data["ReservedConcurrentExecutions"]; reserved != nil {
			answer["Concurrency"] = doc{"ReservedConcurrentExecutions": reserved}
		}
	}
	return answer, nil
}

var imageTag = regexp.MustCompile(`[:@].*`)

func listFunctions(c *lambdaCall) (doc, error) {
	return c.page("Functions", schemas.FunctionConfiguration, dataOf(c.visible(kindFunction, c.arn("lambda", "function:"))))
}

func deleteFunction(c *lambdaCall) (doc, error) {
	o, err := c.function()
	if err != nil {
		return nil, err
	}
	_, version := c.functionARN(c.params.Get("FunctionName"))
	switch version {
	case "":
		c.lambda.Delete(kindFunction, o.ID)
		c.deleteAttached(o.ID)
		for _, kind := range []string{kindVersion, kindAlias, kindPermission, kindURL, kindInvokeConfig, kindProvisioned} {
			c.deleteAll(kind, o.ID+":")
		}
		return nil, nil
	case latest:
		return nil, invalid("$LATEST version cannot be deleted without deleting the function.")
	}
	for _, alias := range c.lambda.List(kindAlias, o.ID+":") {
		if alias.Data["FunctionVersion"] == version || raw.At(alias.Data, "RoutingConfig", "AdditionalVersionWeights", version) != nil {
			return nil, conflict("Unable to delete version because the following aliases reference it: [%s]", alias.Data["Name"])
		}
	}
	c.lambda.Delete(kindVersion, o.ID+":"+version)
	c.deleteAttached(o.ID + ":" + version)
	return nil, nil
}

// deleteAttached removes what goes with a function, a version or an alias.
func (c *lambdaCall) deleteAttached(arn string) {
	for _, kind := range []string{kindURL, kindInvokeConfig, kindProvisioned} {
		c.lambda.Delete(kind, arn)
	}
	c.deleteAll(kindPermission, arn+"/")
}
