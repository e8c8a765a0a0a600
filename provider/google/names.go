package google

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"google.golang.org/api/cloudresourcemanager/v1"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// SameSetting asks Google whether a project's number and an id are one project. Some APIs answer with the number
// alone, so a guess would either replace an imported object or miss a move. A caller who may not ask gets the answer
// that replaces nothing.
func (c *cloud) SameSetting(ctx context.Context, d *lifecycle.Data, variable, a, b string) (bool, error) {
	number, id := a, b
	if isNumber(b) {
		number, id = b, a
	}
	if variable != "project" || !isNumber(number) || isNumber(id) {
		return false, nil
	}
	// By number, since the id may be that of a project which this apply has yet to make.
	named, err := c.projectIDs.Get(number, func() (string, error) { return projectID(ctx, d, number) })
	if err != nil {
		return false, fmt.Errorf("cannot tell whether project %s is %q: %s", number, id, err.Error())
	}
	return named == id || named == "", nil
}

// KeepSecretProjects puts the ids that a function's settings name back in place of the numbers that Google answers with.
// replied has the projects of the reply's secret variables, and then those of its volumes.
func KeepSecretProjects(ctx context.Context, d *lifecycle.Data, settings *convert.Object, replied []*string) error {
	known := slices.Concat(settings.Blocks("secret_environment_variables"), settings.Blocks("secret_volumes"))
	for i := range min(len(known), len(replied)) {
		id := known[i].String("project_id")
		if id == "" || !isNumber(*replied[i]) {
			continue
		}
		same, err := cloudOf(d).SameSetting(ctx, d, "project", *replied[i], id)
		if err != nil {
			return err
		}
		if same {
			*replied[i] = id
		}
	}
	return nil
}

func isNumber(project string) bool {
	_, err := strconv.ParseUint(project, 10, 64)
	return err == nil
}

// projectID returns "" if the caller may not read the project.
func projectID(ctx context.Context, d *lifecycle.Data, number string) (id string, err error) {
	_, err = d.Optional(ctx, "Projects.Get", func(ctx context.Context) error {
		client, err := Client(ctx, d, projectsAPI, cloudresourcemanager.NewService)
		if err != nil {
			return err
		}
		project, err := lifecycle.Filled(client.Projects.Get(number).Context(ctx).Do())
		id = convert.Val(project).ProjectId
		return err
	})
	return id, err
}
