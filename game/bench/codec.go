package main

import (
	"encoding"
	"errors"

	"hypersomnia/game/bench/rival"
	"hypersomnia/game/internal/net/wire"
)

func codecRows(t *table) error {
	captured, err := captureTraffic()
	if err != nil {
		return err
	}
	return errors.Join(
		compareCodecs(t, "a 16-player snapshot", captured.snapshots, &wire.Snapshot{}, packSnapshot),
		compareCodecs(t, "an input message", captured.inputs, &wire.Inputs{}, packInputs))
}

type codec interface {
	encoding.BinaryAppender
	encoding.BinaryUnmarshaler
}

// compareCodecs has both sides reuse their buffers and slices.
func compareCodecs[M codec](t *table, name string, messages []M, into M, pack func(*rival.Packet, M)) (err error) {
	keep := func(failure error) {
		if failure != nil {
			err = failure
		}
	}
	var (
		packets              []*rival.Packet
		ours, theirs         [][]byte
		ourBytes, theirBytes int
	)
	for i, m := range messages {
		packets = append(packets, &rival.Packet{})
		pack(packets[i], m)
		a, errA := m.AppendBinary(nil)
		b, errB := packets[i].MarshalVT()
		keep(errors.Join(errA, errB))
		ours, theirs, ourBytes, theirBytes = append(ours, a), append(theirs, b), ourBytes+len(a), theirBytes+len(b)
	}
	buffer, packet := make([]byte, 4096), &rival.Packet{}
	encodeOurs := func() {
		for _, m := range messages {
			_, failure := m.AppendBinary(buffer[:0])
			keep(failure)
		}
	}
	encodeTheirs := func() {
		for _, p := range packets {
			_, failure := p.MarshalToSizedBufferVT(buffer) // fills from the end, and so needs no sizing pass
			keep(failure)
		}
	}
	decodeOurs := func() {
		for _, data := range ours {
			keep(into.UnmarshalBinary(data))
		}
	}
	decodeTheirs := func() {
		for _, data := range theirs {
			packet.ResetVT()
			keep(packet.UnmarshalVT(data))
		}
	}
	const beside = "vtprotobuf"
	count := float64(len(messages))
	t.sizes("Size of "+name, beside+", packed deltas", float64(ourBytes)/count, float64(theirBytes)/count, atMost(0.6))
	both := func() { encodeOurs(); decodeOurs() }
	t.times("Encoding and decoding it", beside+", arrays ready made",
		t.compare(whole(both), whole(func() { encodeTheirs(); decodeTheirs() })).per(len(messages)), atMost(1))

	// Ours starts and ends with a record for each player, which is what the game works with.
	var changes []wire.Change
	t.times("Encoding and decoding it", beside+", from and to the same records", t.compare(whole(both), whole(func() {
		for _, m := range messages {
			pack(packet, m)
			n, failure := packet.MarshalToSizedBufferVT(buffer)
			keep(failure)
			packet.ResetVT()
			keep(packet.UnmarshalVT(buffer[len(buffer)-n:]))
			changes = unpackChanges(changes, packet)
		}
	})).per(len(messages)), target{})
	t.figure("Allocations in encoding and decoding them all", allocations(both), atMost(0))
	return err
}
