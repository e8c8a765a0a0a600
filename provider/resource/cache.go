package resource

import "sync"

// Cache computes each value once, however many ask at the same time. Errors are not kept. Its zero value is ready.
type Cache[T any] struct {
	entries table[string, *cacheEntry[T]]
}

type cacheEntry[T any] struct{ result func() (T, error) }

// Get returns the value for a key, from compute if there is none yet.
func (c *Cache[T]) Get(key string, compute func() (T, error)) (T, error) {
	entry := c.entries.get(key, func() *cacheEntry[T] { return &cacheEntry[T]{sync.OnceValues(compute)} })
	value, err := entry.result()
	if err != nil {
		c.entries.values.CompareAndDelete(key, entry)
	}
	return value, err
}

// Clear forgets all values.
func (c *Cache[T]) Clear() { c.entries.values.Clear() }

// table is a concurrent map that makes its values on first use.
type table[K comparable, V any] struct{ values sync.Map }

func (t *table[K, V]) get(key K, build func() V) V {
	value, found := t.values.Load(key)
	if !found {
		value, _ = t.values.LoadOrStore(key, build())
	}
	return value.(V)
}

func (t *table[K, V]) put(key K, value V) { t.values.Store(key, value) }

func (t *table[K, V]) find(key K) (V, bool) {
	value, found := t.values.Load(key)
	typed, _ := value.(V)
	return typed, found
}
