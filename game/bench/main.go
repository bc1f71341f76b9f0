// Command bench prints one table of ratios between this project and what it is
// measured against. It is a module of its own, so that the game doesn't depend
// on its rivals. Run it with make bench.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"time"
)

// group is some rows that share their set-up.
type group struct {
	name string
	run  func(*table) error
}

func groups() []group {
	return []group{
		{"physics", physicsRows},
		{"sleepers", sleeperRows},
		{"rulesets", rulesetRows},
		{"rollback", rollbackRows},
		{"replay", replayRows},
		{"40MB", bigWorldRows},
		{"codecs", codecRows},
		{"maps", mapRows},
		{"atlas", atlasRows},
		{"frame", frameRows},
	}
}

func main() {
	pattern := flag.String("run", "", "measure only the groups whose names match this regular expression")
	each := flag.Duration("time", 2*time.Second, "how long to sample each ratio")
	profile := flag.String("cpuprofile", "", "write a CPU profile to this file")
	flag.Parse()
	if err := run(*pattern, *each, *profile); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(pattern string, each time.Duration, profile string) (err error) {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	if profile != "" {
		file, err := os.Create(profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	t := &table{sampling: each}
	var names []string
	for _, g := range groups() {
		if names = append(names, g.name); wanted.MatchString(g.name) {
			fmt.Fprintln(os.Stderr, "measuring", g.name)
			runtime.GC()
			if failure := g.run(t); failure != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", g.name, failure))
			}
		}
	}
	if len(t.rows) == 0 && err == nil {
		return fmt.Errorf("%q matches none of %v", pattern, names)
	}
	return errors.Join(err, t.write(os.Stdout))
}
