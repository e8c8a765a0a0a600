package main

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"terraform.local/steady/internal/tfcli"
)

const (
	s3Upload      = "1 GiB to S3"
	storageUpload = "1 GiB to Cloud Storage"
	largeZips     = "Ten 45 MB zips at once"
	oversizedZip  = "A 60 MB zip, refused by the plan"
)

func timeUploads(ctx context.Context, b *bench) error {
	for work, file := range map[string]string{s3Upload: "upload_s3", storageUpload: "upload_storage"} {
		if err := b.compare(ctx, 1, bothSides, func(ctx context.Context, side side) error {
			t, err := b.newTrial(ctx, side, config(file), nil)
			if err != nil {
				return err
			}
			if err := b.alone(ctx, func() error { return t.writeRandomZip("large.zip", size[int64](b, 1<<30, 1<<20)) }); err != nil {
				return err
			}
			return errors.Join(t.time(ctx, work, t.dir.Apply), t.dir.Remove())
		}); err != nil {
			return err
		}
	}
	return nil
}

func timeZips(ctx context.Context, b *bench) error {
	if err := b.compare(ctx, 1, bothSides, func(ctx context.Context, side side) error {
		t, err := b.newFunctionsTrial(ctx, side, size(b, 10, 2), size[int64](b, 45e6, 1e6))
		if err != nil {
			return err
		}
		return errors.Join(t.time(ctx, largeZips, t.dir.Apply), t.dir.Remove())
	}); err != nil {
		return err
	}
	t, err := b.newFunctionsTrial(ctx, steady, 1, 60e6)
	if err != nil {
		return err
	}
	return t.time(ctx, oversizedZip, func(ctx context.Context, _ ...string) (*tfcli.Result, error) {
		plan, err := t.dir.Plan(ctx)
		if err == nil || !strings.Contains(err.Error(), "s3_bucket") {
			return plan.Result, errors.Join(errors.New("the plan did not refuse the zip and point to S3"), err)
		}
		return plan.Result, nil
	})
}

// writeRandomZip writes an archive that holds so many bytes, which no compression shrinks.
func (t *trial) writeRandomZip(name string, bytes int64) (err error) {
	file, err := os.Create(filepath.Join(t.dir.Path, name))
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	// Sync keeps the disk's write-back out of the measurement that follows.
	defer func() { err = errors.Join(err, archive.Close(), file.Sync(), file.Close()) }()
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: "main.py", Method: zip.Store})
	if err != nil {
		return err
	}
	var seed [32]byte
	copy(seed[:], name)
	_, err = io.CopyN(entry, rand.NewChaCha8(seed), bytes)
	return err
}
