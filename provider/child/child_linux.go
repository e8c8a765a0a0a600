package child

import (
	"os/exec"
	"syscall"
)

// EndWithParent has the system end a process if this one is killed. Linux does so when the thread that started it
// ends, so start it from a goroutine that is locked to its thread, and outlives it.
func EndWithParent(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
}
