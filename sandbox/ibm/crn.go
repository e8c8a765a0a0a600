package ibm

import (
	"fmt"
	"strings"
)

// crn is a Cloud Resource Name, cut into the fields that the services look at.
type crn struct {
	service, location, account, instance string
	resourceType, resource               string
}

func parseCRN(text string) (crn, bool) {
	f := strings.Split(text, ":")
	if len(f) != 10 || f[0] != "crn" {
		return crn{}, false
	}
	account, ok := strings.CutPrefix(f[6], "a/")
	return crn{f[4], f[5], account, f[7], f[8], f[9]}, ok
}

func (c crn) String() string {
	return fmt.Sprintf("crn:v1:bluemix:public:%s:%s:a/%s:%s:%s:%s",
		c.service, c.location, c.account, c.instance, c.resourceType, c.resource)
}

// child names something inside the instance that c names.
func (c crn) child(resourceType, resource string) crn {
	c.resourceType, c.resource = resourceType, resource
	return c
}

func isCIS(text string) bool {
	name, ok := parseCRN(text)
	return ok && name.service == cisService
}
