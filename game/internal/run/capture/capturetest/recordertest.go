// Package capturetest makes recordings for tests and benchmarks, by playing a virtual lab.
package capturetest

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"testing"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/labrecord"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// Tape is a recording in memory.
type Tape struct{ bytes.Buffer }

// Close does nothing.
func (*Tape) Close() error { return nil }

// Record starts a recording on the tape.
func (t *Tape) Record(source recording.Source, identity secure.Identity) *recording.Writer {
	return recording.NewWriter(t, recording.Options{Source: source, Identity: identity, Started: time.Unix(1e9, 0), Game: "test", Patient: true})
}

// Take is what a lab left behind.
type Take struct {
	Config lab.Config
	Report lab.Report
	// Lab is the lab's own recording, and Own has each client's, as its game would have made it.
	Lab []byte
	Own [][]byte
}

// Must returns a value, and panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Play runs a virtual lab for config.Ticks, by default on the arena. Each, if not
// nil, is called before every tick, with the writers of the clients' own recordings.
func Play(config lab.Config, each func(tick rules.Tick, l *lab.Lab, own []*recording.Writer)) *Take {
	config.Transport, config.Seed = lab.Virtual, cmp.Or(config.Seed, 1)
	if config.Match == nil {
		config.Match = Must(match.Load("arena", rules.Deathmatch, config.Seed))
	}
	take := &Take{Config: config}
	tapes := make([]Tape, config.Clients+1)
	var writers []*recording.Writer
	for index := range config.Clients {
		writers = append(writers, tapes[index].Record(recording.FromGame, config.ClientIdentity(index)))
	}
	writers = append(writers, tapes[config.Clients].Record(recording.FromLab, config.ServerIdentity()))
	config.Client = func(index int, c *client.Config) {
		if take.Config.Client != nil {
			take.Config.Client(index, c)
		}
		c.Observers = append(c.Observers, capture.Client(writers[index]))
	}
	labrecord.Attach(writers[config.Clients], &config)
	l := Must(lab.New(config))
	for tick := range config.Ticks {
		if each != nil {
			each(tick, l, writers)
		}
		l.Step()
	}
	take.Report = l.Report()
	l.Close()
	for i, w := range writers {
		take.Own = append(take.Own, Must(&tapes[i], w.Close()).Bytes())
	}
	take.Lab, take.Own = take.Own[config.Clients], take.Own[:config.Clients]
	return take
}

// Scan opens a recording in memory, checking every byte.
func Scan(tb testing.TB, data []byte) *recording.File {
	tb.Helper()
	file, err := recording.Scan(bytes.NewReader(data), int64(len(data)), nil)
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

// Match opens a recording that must be whole, and returns it with its first match.
func Match(tb testing.TB, data []byte) (*recording.File, *recording.MatchTrack) {
	tb.Helper()
	file := Scan(tb, data)
	if file.Damage != nil || file.Truncated || len(file.Matches) == 0 {
		tb.Fatalf("the recording has %d matches; truncated: %v; damage: %v", len(file.Matches), file.Truncated, file.Damage)
	}
	return file, file.Matches[0]
}

// Chunks returns the offset of each chunk in a whole recording, and then its size.
// It knows only what the format's specification says of a header.
func Chunks(data []byte) (offsets []int) {
	const preamble, header, lengthAt = 14, 22, 10
	at := preamble
	for ; at+header <= len(data); at += header + int(binary.LittleEndian.Uint32(data[at+lengthAt:])) {
		offsets = append(offsets, at)
	}
	return append(offsets, min(at, len(data)))
}

// Resum puts right the checksums of a recording that was changed, as anybody could.
func Resum(data []byte) []byte {
	le, offsets := binary.LittleEndian, Chunks(data)
	for i, at := range offsets[:len(offsets)-1] {
		le.PutUint32(data[at+14:], crc32.ChecksumIEEE(data[at+22:offsets[i+1]]))
		le.PutUint32(data[at+18:], crc32.ChecksumIEEE(le.AppendUint64(bytes.Clone(data[at:at+18]), uint64(at))))
	}
	return data
}
