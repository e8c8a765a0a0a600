//go:build !linux

package child

import "os/exec"

// EndWithParent does nothing: only Linux ends a process along with its parent.
func EndWithParent(*exec.Cmd) {}
