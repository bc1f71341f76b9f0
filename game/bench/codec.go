package main

import (
	"encoding"
	"errors"

	"hypersomnia/game/bench/rival"
	"hypersomnia/netproto"
)

func codecRows(t *table) error {
	captured, err := captureTraffic()
	if err != nil {
		return err
	}
	return errors.Join(
		compareCodecs(t, "a 16-player snapshot", captured.snapshots, &netproto.Snapshot{}, rivalSnapshot),
		compareCodecs(t, "an input message", captured.inputs, &netproto.Inputs{}, rivalInputs))
}

type codec interface {
	encoding.BinaryAppender
	encoding.BinaryUnmarshaler
}

// compareCodecs has both sides reuse their buffers and slices, and start from
// messages that are already built.
func compareCodecs[M codec](t *table, name string, messages []M, into M, translate func(M) *rival.Packet) (err error) {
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
		packets = append(packets, translate(m))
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
	const beside = "vtprotobuf, packed deltas"
	count := float64(len(messages))
	t.sizes("Size of "+name, beside, float64(ourBytes)/count, float64(theirBytes)/count, atMost(0.6))
	t.times("Encoding and decoding it", beside, t.compare(
		whole(func() { encodeOurs(); decodeOurs() }), whole(func() { encodeTheirs(); decodeTheirs() })).per(len(messages)), atMost(1))
	t.times("Encoding alone", beside, t.compare(whole(encodeOurs), whole(encodeTheirs)).per(len(messages)), target{})
	t.times("Decoding alone", beside, t.compare(whole(decodeOurs), whole(decodeTheirs)).per(len(messages)), target{})
	t.figure("Allocations in encoding and decoding them all", allocations(func() { encodeOurs(); decodeOurs() }), atMost(0))
	return err
}
