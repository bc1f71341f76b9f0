package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

const (
	// settling covers the join and the warm-up, so that a fight is measured.
	settling   = 10 * time.Second
	crateCount = 1000
	// A starved server, or starved clients, would send less and so flatter the count.
	leastTickRate, mostLate = 58, 0.05
)

type bandwidth struct {
	Duration time.Duration `default:"30s" help:"How long to count in each scene."`
	Only     []int         `help:"Numbers of the scenes to run; all by default."`
}

// scene is a match of "connect --headless" processes, blind clients in this process, and bots on the server.
type scene struct {
	mapName                string
	processes, blind, bots int
	limitKbit              float64
}

func (b *bandwidth) Run(r *rig) error {
	if err := errors.Join(writeYard("bare", 0), writeYard("crates", crateCount)); err != nil {
		return err
	}
	scenes := []scene{
		{"arena", 2, 0, 0, 36}, {"town", 2, 0, 14, 52}, {"town", 2, 14, 0, 52}, {"town", 2, 0, 62, 120}, {"town", 2, 62, 0, 120},
		// Predicting a thousand crushed crates would take each client more than a core.
		{"bare", 0, 16, 0, 52}, {"crates", 0, 16, 0, 52},
	}
	fmt.Println("scene  map     processes  blind  bots  awake  shots  ticks/s   late  largest  down kbit/s  limit")
	var failures error
	for i, s := range scenes {
		if len(b.Only) == 0 || slices.Contains(b.Only, i) {
			fmt.Printf("%5d  %-6s  %9d  %5d  %4d", i, s.mapName, s.processes, s.blind, s.bots)
			if err := s.measure(r, b.Duration); err != nil {
				failures = errors.Join(failures, fmt.Errorf("scene %d: %w", i, err))
			}
			fmt.Println()
		}
	}
	return failures
}

// measure prints the highest rate that a client was sent, lost datagrams and all headers included.
func (s scene) measure(outer *rig, duration time.Duration) error {
	ctx, cancel := context.WithCancel(outer.ctx)
	defer cancel()
	r := &rig{ctx, outer.binary}
	server, err := r.startServer("rounds_per_map = 0", nil, "--map", s.mapName, "--bots", strconv.Itoa(s.bots))
	if err != nil {
		return err
	}
	relay, err := server.lossyRelay()
	if err != nil {
		return err
	}
	defer relay.Close()
	dismiss, err := s.gather(r, relay)
	if err != nil {
		return err
	}

	err = pause(ctx, settling)
	earlier, scrapeErr := server.scrape()
	before, started := relay.Traffic(), time.Now()
	err = errors.Join(err, scrapeErr, pause(ctx, duration))
	after, took := relay.Traffic(), time.Since(started)
	metrics, scrapeErr := server.scrape()
	err = errors.Join(err, scrapeErr, dismiss())
	report, stopErr := server.stop()

	kbit, largest := 0.0, 0
	for addr, traffic := range after {
		kbit = max(kbit, float64(traffic.Down.Bytes-before[addr].Down.Bytes)*8/1000/took.Seconds())
		largest = max(largest, traffic.Down.Largest, traffic.Up.Largest)
	}
	ticks := metrics["hypersomnia_ticks_total"] - earlier["hypersomnia_ticks_total"]
	late := (metrics["hypersomnia_substituted_inputs_total"] - earlier["hypersomnia_substituted_inputs_total"]) / ticks / float64(s.processes+s.blind)
	fmt.Printf("  %5.0f  %5d  %7.1f  %4.1f%%  %7d  %11.1f  %5.0f",
		metrics["hypersomnia_awake_bodies"], report.Match.Shots, ticks/took.Seconds(), 100*late, largest, kbit, s.limitKbit)
	if ticks/took.Seconds() < leastTickRate || late > mostLate {
		err = errors.Join(err, errors.New("the machine was too busy for the count to mean anything"))
	}
	if kbit > s.limitKbit || largest > link.MaxDatagram || report.Repairs > 0 || int(metrics["hypersomnia_people"]) != s.processes+s.blind {
		err = errors.Join(err, errors.New("over a limit, out of step, or short of players"))
	}
	return errors.Join(err, stopErr)
}

// gather brings the scene's clients in through the relay, and returns the function that sends them away.
func (s scene) gather(r *rig, relay *link.Relay) (dismiss func() error, err error) {
	var players []*process[client.Report]
	for i := range s.processes {
		p := newProcess[client.Report](r, "connect", relay.Addr().String(), "--headless")
		p.cmd.Env = append(os.Environ(), userfiles.Variable+"="+userfiles.Data("player", strconv.Itoa(i)))
		if err := p.cmd.Start(); err != nil {
			return nil, err
		}
		players = append(players, p)
	}
	ctx, leave := context.WithCancel(r.ctx)
	var visitors sync.WaitGroup
	failures := make([]error, s.blind)
	for i := range s.blind {
		visitors.Go(func() { _, failures[i] = visit(ctx, relay.Addr(), secure.NewIdentity(), false) })
	}
	return func() error {
		leave()
		visitors.Wait()
		for _, p := range players {
			_, err := p.stop()
			failures = append(failures, err)
		}
		return errors.Join(failures...)
	}, nil
}

func writeYard(name string, crates int) error {
	m, err := yard(name, crates)
	if err != nil {
		return err
	}
	file, err := arena.Encode(m)
	if err != nil {
		return err
	}
	return userfiles.WriteFile(userfiles.Data("maps", name+arena.Extension), file, 0o600)
}

// yard is an open field beside a pen that is too small for its crates. A truck
// parked among them wakes them, and they never come to rest.
func yard(name string, crates int) (*arena.Map, error) {
	const side, perRow, m = 96, 32, fixed.Metre
	const spacing = m * 85 / 100
	const pen = perRow * spacing
	field, err := terrain.New(side, side)
	yard := &arena.Map{Name: name, Terrain: field}
	place := func(kind arena.Kind, x, y fixed.Metres) *arena.Object {
		yard.Objects = append(yard.Objects, arena.NewObject(kind, fixed.Vec{X: x, Y: y}))
		return &yard.Objects[len(yard.Objects)-1]
	}
	place(arena.Wall, pen+m, pen/2+m).Size = fixed.Vec{X: 2 * m, Y: pen + 2*m}
	place(arena.Wall, pen/2+m, pen+m).Size = fixed.Vec{X: pen + 2*m, Y: 2 * m}
	place(arena.Truck, pen/2, pen/2)
	for i := range fixed.Metres(crates) {
		place(arena.Crate, i%perRow*spacing+m/2, i/perRow*spacing+m/2).Angle = fixed.Degrees(int(i) * 7)
	}
	for i := range fixed.Metres(16) {
		place(arena.Spawn, 10*m+i*3*m, 35*m+i%2*20*m)
	}
	return yard, err
}
