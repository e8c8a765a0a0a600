package sdk

import (
	"os"
	"path/filepath"
	"regexp"
)

var requirement = regexp.MustCompile(`\nfunc validate(\w+)\(|NewErrParamRequired\("(\w+)"\)`)

// Requires reports a field of the request without which an AWS client refuses to send it.
func (c *Call) Requires(field string) bool {
	return c.required()[[2]string{"Op" + c.Name + "Input", field}]
}

// readRequired finds the fields that each validator insists on, which only its source shows.
func readRequired(dir string) map[[2]string]bool {
	source, _ := os.ReadFile(filepath.Join(dir, "validators.go")) // only AWS has that file
	required, validator := map[[2]string]bool{}, ""
	for _, match := range requirement.FindAllStringSubmatch(string(source), -1) {
		if match[1] != "" {
			validator = match[1]
		} else {
			required[[2]string{validator, match[2]}] = true
		}
	}
	return required
}
