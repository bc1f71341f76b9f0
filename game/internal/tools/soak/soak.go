package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"sync"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

const (
	soakSamples    = 120
	soakMapChanges = 12
	// The median of the last quarter may exceed that of the second by this much. The first is warm-up.
	soakGrowthShare, soakGrowthMB = 0.1, 2
)

type soak struct {
	Duration   time.Duration `default:"10m" help:"How long to run."`
	Simulating int           `default:"2" help:"How many clients simulate, through a lossy relay, and so check every hash."`
	Mixed      bool          `help:"In place of a full server, play every mode with a few people, votes, a server list, its relay and a browser. Needs make web."`
}

// crowd tallies the visits.
type crowd struct {
	habits []habit

	sync.Mutex
	visits, checkedTicks, desyncs int
	failures                      []error
}

// sample is one look at the server.
type sample struct{ people, residentMB, heapMB, goroutines float64 }

func (s *soak) Run(r *rig) error {
	start, people, c := r.startFull, rules.MaxPlayers, crowd{}
	if s.Mixed {
		start, people, c.habits = r.startMixed, mixedVisitors, []habit{voter}
	}
	server, leave, err := start()
	if err != nil {
		return err
	}
	relay, err := server.lossyRelay()
	if err != nil {
		return err
	}
	defer relay.Close()

	ctx, dismiss := context.WithCancel(r.ctx)
	var visitors sync.WaitGroup
	for i := range people {
		addr := server.addr
		if i < s.Simulating {
			addr = relay.Addr()
		}
		visitors.Go(func() { c.comeAndGo(ctx, addr, i < s.Simulating, s.Duration/5) })
	}
	samples, err := s.watch(ctx, server)
	dismiss()
	visitors.Wait()
	leaveErr := leave()
	waited, waitedErr := server.waitedForCPU()
	report, stopErr := server.stop()
	if err := errors.Join(err, leaveErr, waitedErr, stopErr); err != nil {
		return err
	}

	cpu := server.cmd.ProcessState.UserTime() + server.cmd.ProcessState.SystemTime()
	perTick := func(d time.Duration) float64 { return d.Seconds() * 1000 / float64(report.Ticks) }
	fmt.Printf("%s\nwithout waits for a CPU, the 99th percentile is %.2f ms\n", report, report.TickCPUP99MS)
	fmt.Printf("the server used %.2f ms of CPU a tick, and its threads waited %.2f ms for one\n", perTick(cpu), perTick(waited))
	fmt.Printf("%d visits, %d map changes, %d ticks checked by simulating clients, %d desyncs\n", c.visits, soakMapChanges, c.checkedTicks, c.desyncs)
	if c.desyncs > 0 || report.Repairs > 0 || c.checkedTicks == 0 {
		c.failures = append(c.failures, errors.New("want some ticks checked, and no desync"))
	}
	return errors.Join(append(c.failures, checkMemory(samples))...)
}

func (r *rig) startFull() (s *server, leave func() error, err error) {
	s, err = r.startServer("rotation = ['arena', 'town', 'island:raid']\nrounds_per_map = 0", nil)
	return s, func() error { return nil }, err
}

func (s *soak) watch(ctx context.Context, server *server) ([]sample, error) {
	var samples []sample
	started := time.Now()
	for i := 1; i <= soakSamples; i++ {
		if err := pause(ctx, time.Until(started.Add(s.Duration*time.Duration(i)/soakSamples))); err != nil {
			return nil, err
		}
		m, err := server.scrape()
		if err == nil && i%(soakSamples/soakMapChanges) == soakSamples/soakMapChanges/2 {
			err = server.order(ctx, "next")
		}
		if err != nil {
			return nil, err
		}
		samples = append(samples, sample{m["hypersomnia_people"], m["process_resident_memory_bytes"] / 1e6, m["go_memstats_heap_alloc_bytes"] / 1e6, m["go_goroutines"]})
	}
	return samples, nil
}

// comeAndGo keeps one slot busy. Half the visits are a newcomer's, and half the last player's return.
func (c *crowd) comeAndGo(ctx context.Context, addr netip.AddrPort, simulate bool, longest time.Duration) {
	id := secure.NewIdentity()
	for pause(ctx, rand.N(time.Second)) == nil {
		if rand.N(2) == 0 {
			id = secure.NewIdentity()
		}
		stay, leave := context.WithTimeout(ctx, longest/5+rand.N(longest*4/5))
		report, err := visit(stay, addr, id, simulate, c.habits...)
		leave()
		// A lost goodbye can hold a slot until it times out.
		if refused, ok := errors.AsType[*client.RefusedError](err); ok && refused.Cause == wire.CauseFull {
			continue
		}
		c.Lock()
		c.visits++
		c.desyncs += report.Desyncs
		if simulate {
			c.checkedTicks += report.Inputs
		}
		if err != nil {
			c.failures = append(c.failures, err)
		}
		c.Unlock()
	}
}

// checkMemory judges by the resident size, which includes what C allocates.
func checkMemory(samples []sample) error {
	var resident, goroutines []float64
	for quarter := range slices.Chunk(samples, len(samples)/4) {
		median := func(of func(sample) float64) float64 {
			values := make([]float64, len(quarter))
			for i, s := range quarter {
				values[i] = of(s)
			}
			slices.Sort(values)
			return values[len(values)/2]
		}
		resident = append(resident, median(func(s sample) float64 { return s.residentMB }))
		goroutines = append(goroutines, median(func(s sample) float64 { return s.goroutines }))
		fmt.Printf("quarter %d, medians: %.0f goroutines, %.0f people, %.1f MB resident, %.1f MB of Go heap\n", len(resident), goroutines[len(resident)-1],
			median(func(s sample) float64 { return s.people }), resident[len(resident)-1], median(func(s sample) float64 { return s.heapMB }))
	}
	if before, after := resident[1], resident[3]; before == 0 || after > before*(1+soakGrowthShare)+soakGrowthMB {
		return fmt.Errorf("resident memory went from %.1f MB to %.1f MB", before, after)
	}
	if before, after := goroutines[1], goroutines[3]; after > before*(1+soakGrowthShare) {
		return fmt.Errorf("the goroutines went from %.0f to %.0f", before, after)
	}
	return nil
}
