package main

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"time"
)

const (
	generateAll     = "Full generation of 1,000 specs, per spec"
	generateOne     = "After editing one of this repository's specs"
	generateOneOf1k = "After editing one of 1,000 specs"
)

// generatorFigures say where each figure stands in the output of the generator's Go benchmarks.
var generatorFigures = []struct {
	work    string
	pattern *regexp.Regexp
	unit    time.Duration
}{
	{generateAll, regexp.MustCompile(`BenchmarkGenerate\b.*\s([\d.]+) ms/spec`), time.Millisecond},
	{generateOne, regexp.MustCompile(`BenchmarkEditOneSpec/repository\b.*\s([\d.]+) ns/op`), time.Nanosecond},
	{generateOneOf1k, regexp.MustCompile(`BenchmarkEditOneSpec/1000\b.*\s([\d.]+) ns/op`), time.Nanosecond},
}

func timeGeneration(ctx context.Context, b *bench) error {
	return b.alone(ctx, func() error {
		test := exec.CommandContext(ctx, "go", "test", "./generator", "-run=^$", "-benchtime=5x", "-bench="+size(b, ".", "EditOneSpec/repository"))
		test.Dir = b.root
		output, err := test.CombinedOutput()
		if err != nil {
			return fmt.Errorf("%w\n%s", err, output)
		}
		for _, figure := range generatorFigures {
			match := figure.pattern.FindSubmatch(output)
			if match == nil && b.quick {
				continue
			} else if match == nil {
				return fmt.Errorf("go test printed no figure for %q:\n%s", figure.work, output)
			}
			count, err := strconv.ParseFloat(string(match[1]), 64)
			if err != nil {
				return err
			}
			b.record(figure.work, steady, sample{Seconds: count * figure.unit.Seconds()})
		}
		return nil
	})
}
