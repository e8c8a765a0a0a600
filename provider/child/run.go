// Package child runs other programs so that they get the signals meant for them, and do not outlive this one.
package child

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
)

// endingSignals leaves out those that are ignored, as under nohup, so that they stay so for a child. Go will not
// ignore SIGQUIT, so there is always one.
var endingSignals = slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}, signal.Ignored)

// NotifyContext returns a context that ends at a signal which would have ended the program.
func NotifyContext(parent context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(parent, endingSignals...)
}

// Run runs a command in this process's place, and returns the exit code that a shell would show for it.
func Run(command *exec.Cmd) (int, error) {
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, endingSignals...)
	defer signal.Stop(signals)

	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	EndWithParent(command)
	if err := command.Start(); err != nil {
		return 0, err
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	for group := watchGroup(); ; {
		select {
		case s := <-signals:
			// Ctrl-C reaches the whole process group. Sent on, it would count as the second, after which Terraform saves nothing.
			signalled := group()
			if group = watchGroup(); !signalled {
				_ = command.Process.Signal(s) // it may just have ended
			}
		case err := <-ended:
			group()
			return exitCode(err)
		}
	}
}

// watchGroup returns a function that reports, once, whether this process's group has been signalled since. Go does not
// tell who sent a signal, so it keeps an idle process in the group and sees how that ends.
func watchGroup() (signalled func() bool) {
	if runtime.GOOS == "windows" { // a console's events go to all its processes
		return func() bool { return true }
	}
	idle := exec.Command("/bin/sh", "-c", "read line; exit 0")
	input, err := idle.StdinPipe()
	if err != nil || idle.Start() != nil {
		return func() bool { return false }
	}
	return func() bool {
		_ = input.Close()
		return idle.Wait() != nil
	}
}

func exitCode(err error) (int, error) {
	exit, ran := errors.AsType[*exec.ExitError](err)
	if !ran {
		return 0, err
	}
	if status, known := exit.Sys().(syscall.WaitStatus); known && status.Signaled() {
		return 128 + int(status.Signal()), nil
	}
	return exit.ExitCode(), nil
}
