package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// metrics holds what a package's own benchmarks report, by benchmark and unit,
// such as "Load/256 ns/m2". Those benchmarks need a package's private parts, or a window.
type metrics struct {
	values  map[string]float64
	missing []string
}

// goBench runs benchmarks of the main module, once or for a time.
func goBench(pkg, pattern, benchtime string) (*metrics, error) {
	command := exec.Command("go", "test", "-run", "^$", "-bench", pattern, "-benchtime", benchtime, pkg)
	command.Dir, command.Stderr = "../..", os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", command, err, output)
	}
	return parseMetrics(string(output)), nil
}

func parseMetrics(output string) *metrics {
	m := &metrics{values: map[string]float64{}}
	procs := fmt.Sprintf("-%d", runtime.GOMAXPROCS(0))
	for line := range strings.Lines(output) {
		rest, isResult := strings.CutPrefix(line, "Benchmark")
		fields := strings.Fields(rest)
		for i := 2; isResult && i+1 < len(fields); i += 2 {
			if value, err := strconv.ParseFloat(fields[i], 64); err == nil {
				m.values[strings.TrimSuffix(fields[0], procs)+" "+fields[i+1]] = value
			}
		}
	}
	return m
}

func (m *metrics) get(name string) float64 {
	value, ok := m.values[name]
	if !ok {
		m.missing = append(m.missing, name)
	}
	return value
}

// err names the metrics that were asked for and not reported.
func (m *metrics) err() error {
	if m.missing != nil {
		return fmt.Errorf("no benchmark reported %q", m.missing)
	}
	return nil
}

// times compares two metrics that are in nanoseconds.
func (m *metrics) times(ours, theirs string) comparison {
	return comparison{time.Duration(m.get(ours)), time.Duration(m.get(theirs)), m.get(ours) / m.get(theirs)}
}
