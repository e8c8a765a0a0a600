package content

import (
	"os"
	"sync"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

var started = time.Now()

// commandStart is when the Terraform command that runs this provider began.
var commandStart = sync.OnceValue(func() time.Time {
	// Process times share an error of up to a second, so only their difference is used.
	return started.Add(-startOf(os.Getpid()).Sub(startOf(os.Getppid())))
})

func startOf(pid int) time.Time {
	millis, _ := (&process.Process{Pid: int32(pid)}).CreateTime()
	return time.UnixMilli(millis)
}

// MadeByThisCommand reports whether the file was written after the running Terraform command began, as by one of its
// other resources. It goes by the change time too, since a tool that fetches a file may keep its modification time.
func (s Source) MadeByThisCommand() bool {
	return s.changed.After(commandStart()) || s.changed.IsZero() && s.Modified.After(commandStart())
}
