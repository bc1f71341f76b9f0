// Command campaign plays seeded random scenarios over all maps, modes and faults. Each ends on a healed
// link, on which every client must converge. A failure is shrunk, and saved as a scenario.
//
//	go run ./game/internal/tools/campaign -play 3000m
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"sync"
	"time"
)

func main() {
	var c campaign
	flag.Uint64Var(&c.seed, "seed", 1, "the first scenario's seed")
	flag.DurationVar(&c.left, "play", time.Hour, "how much game time to play")
	limit := flag.Duration("for", 24*time.Hour, "start no scenario after so much real time")
	flag.StringVar(&c.folder, "out", "bin/campaign", "the `folder` for the scenarios that fail")
	flag.Parse()
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	ctx, cancel := context.WithTimeout(interrupted, *limit)
	var workers sync.WaitGroup
	for range runtime.NumCPU() {
		workers.Go(func() {
			for ctx.Err() == nil && c.playNext() {
			}
		})
	}
	workers.Wait()
	cancel()
	stop()
	fmt.Printf("%d scenarios, %.0f match-minutes, %d failed; the next seed is %d\n", c.runs, c.played.Minutes(), c.failures, c.seed)
	if c.failures > 0 || c.runs == 0 {
		os.Exit(1)
	}
}

type campaign struct {
	folder string

	mu             sync.Mutex
	seed           uint64
	left, played   time.Duration
	runs, failures int
}

// playNext reports false once the game time is used up.
func (c *campaign) playNext() bool {
	c.mu.Lock()
	if c.left <= 0 {
		c.mu.Unlock()
		return false
	}
	p := draw(c.seed)
	c.seed, c.runs, c.left, c.played = c.seed+1, c.runs+1, c.left-p.length(), c.played+p.length()
	c.mu.Unlock()
	if play(p.scenario()) == nil {
		return true
	}
	p = shrink(p)
	s, path := p.scenario(), filepath.Join(c.folder, fmt.Sprintf("seed-%d.toml", p.Seed))
	s.About = fmt.Sprint(play(s))
	if err := s.Save(path); err != nil {
		path = err.Error()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.failures++
	fmt.Printf("%s: %s\n", path, s.About)
	return true
}
