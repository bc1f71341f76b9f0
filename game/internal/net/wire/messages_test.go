package wire

import (
	"bytes"
	"testing"
)

func FuzzDecodePacket(f *testing.F) {
	run := Run{Ticks: 1, Changes: []Change{{}, {Changed: true, Turn: -9, What: WhatOther, Moves: true, Move: 7}}}
	for _, m := range []Message{
		&Snapshot{Tick: 9, Span: 1, Hash: 1, Heard: true, Spare: -1, Run: run}, &Backlog{Run: run}, &Inputs{Rate: 60, Changes: run.Changes},
		&Hello{Name: "Ada"}, &Welcome{MapName: "town", Tuning: []byte{1}}, &StatePiece{Count: 1, Data: []byte{2}},
		&Chat{FromPlayer: true, Text: "hello"}, &Pings{Milliseconds: []uint16{40}}, &AdminReply{Text: "done"},
	} {
		packet, err := AppendPacket(nil, m)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(packet)
	}
	f.Fuzz(func(t *testing.T, packet []byte) {
		m, err := new(Decoder).DecodePacket(packet)
		if err != nil {
			return
		}
		if again, err := AppendPacket(nil, m); err != nil || !bytes.Equal(again, packet) {
			t.Fatalf("%x decodes to %v, which encodes to %x, %v", packet, m, again, err)
		}
		sum := 0
		if Itemise(m, func(_ string, bits int) { sum += bits }); sum != m.BitLen() || NameOf(m) == "" {
			t.Fatalf("the fields of %q add up to %d bits of %d: %v", NameOf(m), sum, m.BitLen(), m)
		}
	})
}
