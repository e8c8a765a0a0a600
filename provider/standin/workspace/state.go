package workspace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// LocalState returns the state file of the selected workspace, or "" if a backend block says where state is.
func (f Folder) LocalState() string {
	if _, err := os.Stat(f.data("terraform.tfstate")); !errors.Is(err, fs.ErrNotExist) { // init's record of the backend
		return ""
	}
	selected, _ := os.ReadFile(f.data("environment")) // absent until a second workspace is made
	if name := cmp.Or(os.Getenv("TF_WORKSPACE"), strings.TrimSpace(string(selected)), "default"); name != "default" {
		return f.Path(filepath.Join("terraform.tfstate.d", name, "terraform.tfstate"))
	}
	return f.Path("terraform.tfstate")
}

// StateTypes returns the types that a state holds. It fails for an encrypted one, and for any other format than version 4.
func StateTypes(content []byte) ([]Declaration, error) {
	if len(bytes.TrimSpace(content)) == 0 {
		return nil, nil
	}
	var state struct {
		Version   int
		Resources []struct{ Mode, Type, Provider string }
	}
	if err := json.Unmarshal(content, &state); err != nil {
		return nil, err
	} else if state.Version != 4 {
		return nil, errors.New("the state is encrypted, or of another format")
	}
	var types []Declaration
	for _, r := range state.Resources {
		_, address, _ := strings.Cut(r.Provider, `provider["`)
		address, _, _ = strings.Cut(address, `"`)
		kind := Resource
		if r.Mode == string(Data) {
			kind = Data
		}
		types = append(types, Declaration{SourceOf(address), Type{kind, r.Type}})
	}
	return types, nil
}
