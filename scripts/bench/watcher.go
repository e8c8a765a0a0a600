package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

const (
	// A provider of Steady's may live for only some tens of milliseconds, so a command's start is watched closely.
	closeInterval = 10 * time.Millisecond
	laterInterval = 50 * time.Millisecond
	closeFor      = time.Second

	// A command is idle when it used less than idleShare of a core for idleWindow.
	idleWindow = 500 * time.Millisecond
	idleShare  = 0.1
)

// watcher samples the providers that a command starts. It needs Linux's /proc, and elsewhere finds none.
type watcher struct {
	onIdle func()

	providers map[int]sample // the latest of each, by process id
	cli       float64        // processor time of the command itself
	done      chan struct{}
	running   sync.WaitGroup
}

func newWatcher() *watcher {
	return &watcher{onIdle: func() {}, providers: map[int]sample{}, done: make(chan struct{})}
}

func (w *watcher) start(pid int) {
	w.running.Go(func() {
		began := time.Now()
		window, usedBefore := began, 0.0
		for {
			interval := laterInterval
			if time.Since(began) < closeFor {
				interval = closeInterval
			}
			select {
			case <-w.done:
				return
			case <-time.After(interval):
			}
			for _, child := range childrenOf(pid) {
				w.look(child)
			}
			own, known := processorTime(pid)
			if w.cli = max(w.cli, own); time.Since(window) < idleWindow {
				continue
			}
			used := own + w.sum().CPU
			if known && len(w.providers) > 0 && used-usedBefore < idleShare*time.Since(window).Seconds() {
				w.onIdle()
			}
			window, usedBefore = time.Now(), used
		}
	})
}

// look skips a process that has ended, or has not become a provider yet.
func (w *watcher) look(pid int) {
	status := readProc(pid, "status")
	peak, read := figure(status, "VmHWM:"), figure(readProc(pid, "io"), "rchar:")
	if used, known := processorTime(pid); known && peak > 0 && read > 0 && strings.HasPrefix(status, "Name:\tterraform-provi") {
		w.providers[pid] = sample{Memory: peak / 1024, CPU: used, Read: read / mebibyte}
	}
}

// readProc returns "" once the process has ended.
func readProc(pid int, file string) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
	return string(text)
}

// figure returns the number that follows a label, or 0.
func figure(text, label string) (number float64) {
	_, rest, _ := strings.Cut(text, label)
	_, _ = fmt.Sscan(rest, &number)
	return number
}

func childrenOf(pid int) (children []int) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", pid))
	for _, thread := range threads {
		for field := range strings.FieldsSeq(readProc(pid, "task/"+filepath.Base(thread)+"/children")) {
			if child, err := strconv.Atoi(field); err == nil {
				children = append(children, child)
			}
		}
	}
	return children
}

func processorTime(pid int) (seconds float64, known bool) {
	times, err := (&process.Process{Pid: int32(pid)}).Times()
	if err != nil {
		return 0, false
	}
	return times.User + times.System, true
}

func (w *watcher) sum() sample {
	all := sample{CLI: w.cli}
	for _, provider := range w.providers {
		all.Memory = max(all.Memory, provider.Memory)
		all.CPU += provider.CPU
		all.Read += provider.Read
	}
	return all
}

func (w *watcher) stop() sample {
	close(w.done)
	w.running.Wait()
	return w.sum()
}
