// Package parallel spreads work on a list over the processors.
package parallel

import (
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// TryMap returns the results in the order of the items, and one of the errors if there are any.
func TryMap[T, R any](items []T, work func(T) (R, error)) ([]R, error) {
	var (
		results = make([]R, len(items))
		taken   atomic.Int64
		group   errgroup.Group
	)
	for range runtime.GOMAXPROCS(0) { // a goroutine for each item would grow a deep stack each time
		group.Go(func() (err error) {
			for i := taken.Add(1) - 1; err == nil && i < int64(len(items)); i = taken.Add(1) - 1 {
				results[i], err = work(items[i])
			}
			return err
		})
	}
	return results, group.Wait()
}

// Map is TryMap for work that cannot fail.
func Map[T, R any](items []T, work func(T) R) []R {
	results, _ := TryMap(items, func(item T) (R, error) { return work(item), nil })
	return results
}
