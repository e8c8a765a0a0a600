package aws

import (
	"os/exec"
	"syscall"
)

// endWithParent keeps a crashed test from leaving moto behind.
func endWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
