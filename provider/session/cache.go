package session

import "sync"

// Cache computes each value once, however many ask at the same time. Errors are not kept. Its zero value is ready.
type Cache[T any] struct {
	entries Table[string, *cacheEntry[T]]
}

type cacheEntry[T any] struct{ result func() (T, error) }

// Get returns the value for a key, from compute if there is none yet.
func (c *Cache[T]) Get(key string, compute func() (T, error)) (T, error) {
	entry := c.entries.Get(key, func() *cacheEntry[T] { return &cacheEntry[T]{sync.OnceValues(compute)} })
	value, err := entry.result()
	if err != nil {
		c.entries.values.CompareAndDelete(key, entry)
	}
	return value, err
}

// Clear forgets all values.
func (c *Cache[T]) Clear() { c.entries.values.Clear() }

// Table is a concurrent map. Its zero value is ready.
type Table[K comparable, V any] struct{ values sync.Map }

// Get returns the value for a key, from build if there is none yet.
func (t *Table[K, V]) Get(key K, build func() V) V {
	value, found := t.values.Load(key)
	if !found {
		value, _ = t.values.LoadOrStore(key, build())
	}
	return value.(V)
}

// Put stores a value.
func (t *Table[K, V]) Put(key K, value V) { t.values.Store(key, value) }

// Find returns the zero value for a key that has none.
func (t *Table[K, V]) Find(key K) V {
	value, _ := t.values.Load(key)
	typed, _ := value.(V)
	return typed
}
