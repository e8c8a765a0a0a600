package google

import (
	"context"
	"fmt"
	"strconv"

	"google.golang.org/api/cloudresourcemanager/v1"

	"terraform.local/steady/provider/convert"
	"terraform.local/steady/provider/lifecycle"
)

// SameSetting asks Google whether a project's number and an id are one project. Some APIs answer with the number
// alone, so a guess would either replace an imported object or miss a move.
func (c *cloud) SameSetting(ctx context.Context, d *lifecycle.Data, variable, a, b string) (bool, error) {
	number, id := a, b
	if isNumber(b) {
		number, id = b, a
	}
	if variable != "project" || !isNumber(number) || isNumber(id) {
		return false, nil
	}
	// By number, since the id may be that of a project which this apply has yet to make.
	named, err := c.clients.Get("id of project "+number, func() (any, error) { return projectID(ctx, d, number) })
	if err != nil {
		return false, fmt.Errorf("cannot tell whether project %s is %q (%s). Let the credentials call resourcemanager.projects.get, "+
			"or name the project as state does", number, id, err.Error())
	}
	return named == id, nil
}

func isNumber(project string) bool {
	_, err := strconv.ParseUint(project, 10, 64)
	return err == nil
}

func projectID(ctx context.Context, d *lifecycle.Data, number string) (id string, err error) {
	err = d.Call(ctx, "Projects.Get", func(ctx context.Context) error {
		client, err := Client(ctx, d, projectsAPI, cloudresourcemanager.NewService)
		if err != nil {
			return err
		}
		project, err := client.Projects.Get(number).Context(ctx).Do()
		id = convert.Val(project).ProjectId
		return err
	})
	return id, err
}
