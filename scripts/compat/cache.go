package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"

	"terraform.local/steady/internal/tfcli"
	"terraform.local/steady/sandbox"
)

// cache keeps what the official providers did. Nearly all of a run's time is theirs.
type cache struct {
	folder string
	// fresh ignores what is there.
	fresh bool
	// setup is a digest of what bears on every entry, and steady one of the provider under test.
	setup, steady string
	// sources is what digestSources gave.
	sources map[string]string
	// tenants holds those of this run, whose calls show which services an entry depends on.
	tenants sync.Map
}

func openCache(root string, clis []*tfcli.CLI, fresh bool) (_ *cache, err error) {
	c := &cache{folder: filepath.Join(root, ".tools", "compat"), fresh: fresh}
	if c.sources, err = digestSources(root); err != nil {
		return nil, err
	}
	moto, _ := exec.LookPath("moto_server") // only AWS needs it, and says so
	parts := []string{c.sources[""], stamp(moto)}
	for _, cli := range clis {
		parts = append(parts, stamp(cli.Path()))
	}
	for _, cloud := range clouds {
		version, _ := clis[0].Official(cloud)
		parts = append(parts, version)
	}
	c.setup = digest(parts)
	if c.steady, err = digestOfFile(clis[0].Provider()); err != nil {
		return nil, err
	}
	return c, os.MkdirAll(c.folder, 0o755)
}

// stamp tells one installation of a tool from another, without reading all of it.
func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(path, info.Size(), info.ModTime().UnixNano())
}

func digestOfFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return fmt.Sprintf("%x", hash.Sum(nil)), errors.Join(err, file.Close())
}

func (t *trial) newTenant() *sandbox.Tenant {
	tenant := t.sandbox.NewTenant()
	t.cache.tenants.Store(tenant, t.cloud)
	return tenant
}

// sourcesInUse returns the digests of the sandbox's code for a cloud, and for each service of it that was called so far.
func (c *cache) sourcesInUse(cloud string) map[string]string {
	used := map[string]string{cloud: c.sources[cloud]}
	for tenant, of := range c.tenants.Range {
		if of != cloud {
			continue
		}
		for _, call := range tenant.(*sandbox.Tenant).Calls() {
			service := cloud + "/" + serviceInFileName.FindString(call.Service)
			used[service] = c.sources[service]
		}
	}
	return used
}

// digest takes values that hold no pointers. Maps are printed in order.
func digest(parts ...any) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%#v", parts)))
}

// slot is where one result is kept. A result with other inputs takes its place, so the cache stays small.
type slot[T any] struct {
	*cache
	path, inputs string
	cloud        string // whose sandbox bears on it, if any does
}

type slotContents[T any] struct {
	Inputs  string
	Sources map[string]string
	Result  T
}

func slotFor[T any](c *cache, name string, inputs ...any) slot[T] {
	return slot[T]{cache: c, path: filepath.Join(c.folder, digest(name)[:16]+".json"), inputs: digest(c.setup, inputs)}
}

// load takes a missing or damaged file for a miss.
func (s slot[T]) load() (result T, found bool) {
	var kept slotContents[T]
	text, err := os.ReadFile(s.path)
	if s.fresh || err != nil || json.Unmarshal(text, &kept) != nil || kept.Inputs != s.inputs {
		return result, false
	}
	for part, was := range kept.Sources {
		if s.sources[part] != was {
			return result, false
		}
	}
	return kept.Result, true
}

func (s slot[T]) store(result T) error {
	text, err := json.Marshal(slotContents[T]{s.inputs, s.sourcesInUse(s.cloud), result})
	if err != nil {
		return err
	}
	return os.WriteFile(s.path, text, 0o644)
}

// get runs work only on a miss. What an interrupt cut short is not kept.
func (s slot[T]) get(ctx context.Context, work func() (T, error)) (_ T, cached bool, _ error) {
	if result, found := s.load(); found {
		return result, true, nil
	}
	result, err := work()
	if err = errors.Join(err, ctx.Err()); err == nil {
		err = s.store(result)
	}
	return result, false, err
}

// trialSlot keys a result by the trial's examples too.
func trialSlot[T any](t *trial, name string, inputs ...any) slot[T] {
	name = t.String() + " " + name
	for _, s := range t.samples {
		name += " " + s.module
		inputs = append(inputs, s.examples.Configs, s.examples.Leaves, s.mixed)
	}
	kept := slotFor[T](t.cache, name, inputs...)
	kept.cloud = t.cloud
	return kept
}

// unlessPassed runs a comparison in which both providers work on the same objects. Neither's part of that can be kept
// alone, so it is left out only when it has passed with this very build of Steady.
func (t *trial) unlessPassed(ctx context.Context, name string, compare func(*trial)) {
	kept := trialSlot[[]finding](t, name, t.cache.steady, t.thorough, t.fields)
	findings, found := kept.load()
	if found && !slices.ContainsFunc(findings, t.report.fails) {
		t.report.progress(t.String() + ": " + name + " has passed with this build (cached)")
		t.report.add(findings...)
		return
	}
	apart := *t
	apart.report = &report{began: t.report.began, subjects: t.report.subjects}
	compare(&apart)
	t.report.add(apart.report.findings...)
	if ctx.Err() != nil {
		return
	}
	if err := kept.store(apart.report.findings); err != nil {
		t.report.fail("cache", t.String(), err.Error())
	}
}

func cachedNote(cached bool) string {
	if cached {
		return " (cached)"
	}
	return ""
}
