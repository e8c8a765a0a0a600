//go:build !linux

package aws

import "os/exec"

// endWithParent needs a parent-death signal, which only Linux has.
func endWithParent(*exec.Cmd) {}
