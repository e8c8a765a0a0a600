package command

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"terraform.local/steady/provider/standin/workspace"
)

// At an apply, Terraform plans each resource again and stops at the first that comes out otherwise, by when it has
// written others. So a saved plan must be applied by whoever planned each type. One that has Steady's changes records
// its routes, and gains a lock that no folder has. The plain CLI then refuses it before any write, but can still show it.
const (
	routesEntry = "steady.json"
	foreignLock = "\nprovider \"terraform.local/steady/apply-this-plan-with-steady\" {\n  version = \"0.0.0\"\n}\n"
)

// routes is who serves what, for one provider.
type routes struct {
	Served []string // the types in the schema; none means all
	Native []workspace.Type
	Holds  bool
}

// markPlan records the routes, by provider address, in a plan file.
func markPlan(path string, byAddress map[string]routes) error {
	plan, err := readPlan(path)
	if err != nil {
		return err
	}
	lock, err := fs.ReadFile(plan, workspace.LockFile)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(byAddress)
	if err != nil {
		return err
	}
	return writePlan(path, plan, map[string][]byte{workspace.LockFile: append(lock, foreignLock...), routesEntry: encoded})
}

// unmarkPlan writes a copy of a marked plan that the CLI takes, and returns its routes. It returns none for any other file.
func unmarkPlan(path, copyPath string) (byAddress map[string]routes, _ error) {
	plan, err := readPlan(path)
	if err != nil {
		return nil, nil //nolint:nilerr // it is encrypted, or the CLI will say what is wrong
	}
	encoded, err := fs.ReadFile(plan, routesEntry)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	lock, lockErr := fs.ReadFile(plan, workspace.LockFile)
	if err := errors.Join(err, lockErr, json.Unmarshal(encoded, &byAddress)); err != nil {
		return nil, fmt.Errorf("the saved plan %s is damaged: %w", path, err)
	}
	return byAddress, writePlan(copyPath, plan, map[string][]byte{workspace.LockFile: bytes.TrimSuffix(lock, []byte(foreignLock))})
}

func readPlan(path string) (*zip.Reader, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(content), int64(len(content)))
}

// writePlan writes a plan with some entries added or replaced. A file that exists keeps its permissions.
func writePlan(path string, plan *zip.Reader, entries map[string][]byte) error {
	var content bytes.Buffer
	writer := zip.NewWriter(&content)
	for _, entry := range plan.File {
		if entries[entry.Name] == nil {
			if err := writer.Copy(entry); err != nil {
				return err
			}
		}
	}
	for name, text := range entries {
		entry, err := writer.Create(name)
		if err == nil {
			_, err = entry.Write(text)
		}
		if err != nil {
			return err
		}
	}
	if err := writer.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, content.Bytes(), 0o600)
}
