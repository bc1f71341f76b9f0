package sample

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"
)

func everything() *Everything {
	return &Everything{
		Tiny: -128, Long: math.MinInt64, Ulong: math.MaxUint64, Health: -20, Constant: 7, Wide: math.MinInt64,
		High: math.MaxUint64, Varint: math.MinInt32, Gap: 1000, Varlong: math.MaxInt64, Varulong: math.MaxUint64,
		Float: 1.5, Double: math.Inf(-1), Volume: 0.37, Heading: 3.2, Team: TeamBlue, Name: "Zoë", Blob: []byte{1, 2},
		Key: [32]byte{31: 9}, Corners: [4]int16{-100, 100}, Tags: []string{"a", ""}, Grid: [][]bool{{true}, nil},
		Loadout: Loadout{Slots: []Slot{{5, []uint16{30, 12}}}}, RespawnSeconds: 10,
	}
}

func snapshot() *Snapshot {
	s := &Snapshot{Tick: 100_000, Hash: 0xdeadbeef}
	for i := range 16 {
		s.Changes = append(s.Changes, Change{Player: uint8(i), Input: Input{MoveX: -1, Aim: uint16(250 * i), Fire: i%3 == 0}})
	}
	return s
}

func samples() []Message {
	return []Message{
		everything(), snapshot(), NewPingMsg(-2), &BitPacking{This: true, Awesome: true},
		NewSchoolClass("4b", Person{"A", "B", 50}, []Person{{"C", "D", 9}}),
		&Snapshot{HasDelta: true, BaselineAge: 20, Delta: bytes.Repeat([]byte("delta"), 200)},
	}
}

func encode(t testing.TB, m Message) []byte {
	t.Helper()
	body, err := m.AppendBinary(nil)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func TestTheWireFormatIsPinned(t *testing.T) {
	for want, m := range map[string]Message{
		"\x01\x02":         &BitPacking{This: true, Awesome: true},
		"\xfe\xff\xff\xff": NewPingMsg(-2),
		// The count of pupils takes five bits, so the pupil's age straddles two bytes.
		"\x01a\x00\x00\x28\x01\x00\xe0\x1f": NewSchoolClass("a", Person{Age: 40}, []Person{{Age: 255}}),
	} {
		if got := encode(t, m); string(got) != want {
			t.Errorf("%v is %x, want %x", m, got, want)
		}
	}
}

func TestPacketsRoundTrip(t *testing.T) {
	for _, m := range samples() {
		packet, err := AppendPacket(nil, m)
		if err != nil {
			t.Fatal(err)
		}
		got, err := new(Decoder).DecodePacket(packet)
		clear(packet)
		if err != nil || !reflect.DeepEqual(got, m) {
			t.Errorf("sent %v\n got %v, %v", m, got, err)
		}
	}
}

func TestBadIDsAreRefused(t *testing.T) {
	for packet, want := range map[string]error{
		"": ErrShort, "\x80": ErrShort, "\x02": ErrUnknownID, "\x85\x00\x00\x00": ErrOverlong, "\x85\x80\x80\x80\x10\x00\x00": ErrOverlong,
	} {
		if m, err := new(Decoder).DecodePacket([]byte(packet)); m != nil || !errors.Is(err, want) {
			t.Errorf("%x: %v, %v; want %v", packet, m, err, want)
		}
	}
	if _, err := AppendPacket(nil, new(Person)); !errors.Is(err, ErrUnknownID) {
		t.Errorf("a message with no ID: %v", err)
	}
}

func TestEncodingRefusesValuesOutOfRange(t *testing.T) {
	for want, spoil := range map[string]func(*Everything){
		"Everything.Health: value out of range: -21 is not in -20..100": func(m *Everything) { m.Health = -21 },

		"Constant":       func(m *Everything) { m.Constant = 0 },
		"Wide":           func(m *Everything) { m.Wide = math.MaxInt64 },
		"Gap":            func(m *Everything) { m.Gap = 1001 },
		"Volume":         func(m *Everything) { m.Volume = 1.001 },
		"Heading":        func(m *Everything) { m.Heading = math.NaN() },
		"Team(3)":        func(m *Everything) { m.Team = 3 },
		"Name":           func(m *Everything) { m.Name = strings.Repeat("ë", 9) },
		"not UTF-8":      func(m *Everything) { m.Name = "\xff" },
		"Blob":           func(m *Everything) { m.Blob = make([]byte, 256) },
		"Corners":        func(m *Everything) { m.Corners[3] = 101 },
		"Grid":           func(m *Everything) { m.Grid[1] = make([]bool, 6) },
		"Slot.Weapon":    func(m *Everything) { m.Loadout.Slots[0].Weapon = 6 },
		"RespawnSeconds": func(m *Everything) { m.RespawnSeconds = 0 },
	} {
		m := everything()
		spoil(m)
		got, err := m.AppendBinary([]byte("kept"))
		if string(got) != "kept" || !errors.Is(err, ErrRange) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %q, %v", want, got, err)
		}
	}
}

func TestDecodingRefusesBadInput(t *testing.T) {
	for _, c := range []struct {
		into Message
		body string
		want error
	}{
		{new(BitPacking), "\x00", ErrShort},
		{new(BitPacking), "\x00\x08", ErrOverlong},
		{new(BitPacking), "\x00\x00\x00", ErrOverlong},
		{new(Input), "\x03\x00\x00", ErrRange},
		{new(Person), "\x01\xff\x00\x00", ErrRange},
		{new(SchoolClass), "\x00\x00\x00\x00\x1f", ErrRange},
	} {
		if err := c.into.UnmarshalBinary([]byte(c.body)); !errors.Is(err, c.want) {
			t.Errorf("%T %x: %v, want %v", c.into, c.body, err, c.want)
		}
	}
}

func TestACountThatTheInputCannotHoldMakesNoRoom(t *testing.T) {
	var class SchoolClass
	if err := class.UnmarshalBinary([]byte("\x00\x00\x00\x00\x1e\x00\x00\x00")); !errors.Is(err, ErrShort) || cap(class.Pupils) > 0 {
		t.Errorf("%v, with room for %d pupils", err, cap(class.Pupils))
	}
}

func TestQuantisedFloatsLandWithinHalfAStep(t *testing.T) {
	m, got := everything(), new(Everything)
	for m.Heading = -3.2; m.Heading <= 3.2; m.Heading += 0.00137 {
		if err := got.UnmarshalBinary(encode(t, m)); err != nil || math.Abs(got.Heading-m.Heading) > 0.0005001 {
			t.Fatalf("%v came back as %v, %v", m.Heading, got.Heading, err)
		}
	}
}

func TestFieldsThatAreNotSentAreIgnoredAndZeroed(t *testing.T) {
	m, got := everything(), everything()
	m.Team, m.RespawnSeconds = TeamNobody, 200
	if err := got.UnmarshalBinary(encode(t, m)); err != nil || got.RespawnSeconds != 0 || len(got.Loadout.Slots) != 0 {
		t.Errorf("%v, %v", got, err)
	}
}

func TestStringQuotesText(t *testing.T) {
	got := NewSchoolClass("4\nb", Person{Age: 3}, []Person{{}}).String()
	want := `SchoolClass{ClassName: "4\nb", Teacher: Person{FirstName: "", LastName: "", Age: 3}, Pupils: [Person{FirstName: "", LastName: "", Age: 0}]}`
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestSteadyStateDoesNotAllocate(t *testing.T) {
	var decoder Decoder
	var packet []byte
	messages := samples()
	allocations := testing.AllocsPerRun(20, func() {
		for _, m := range messages {
			packet, _ = AppendPacket(packet[:0], m)
			if _, err := decoder.DecodePacket(packet); err != nil {
				t.Fatal(err)
			}
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations a round", allocations)
	}
}

// FuzzDecodePacket demands that whatever is accepted is the one encoding of its value.
func FuzzDecodePacket(f *testing.F) {
	for _, m := range samples() {
		packet, _ := AppendPacket(nil, m)
		f.Add(packet)
	}
	f.Fuzz(func(t *testing.T, packet []byte) {
		m, err := new(Decoder).DecodePacket(packet)
		if err != nil {
			return
		}
		if again, err := AppendPacket(nil, m); err != nil || !bytes.Equal(again, packet) || (m.BitLen()+7)/8 != len(encode(t, m)) {
			t.Errorf("%x was accepted as %v, which encodes as %x, %v", packet, m, again, err)
		}
	})
}

func BenchmarkSnapshot(b *testing.B) {
	m := snapshot()
	body := encode(b, m)
	b.Run("encode", func(b *testing.B) {
		for b.Loop() {
			body, _ = m.AppendBinary(body[:0])
		}
		b.ReportMetric(float64(len(body)), "bytes")
	})
	b.Run("decode", func(b *testing.B) {
		for b.Loop() {
			if err := m.UnmarshalBinary(body); err != nil {
				b.Fatal(err)
			}
		}
	})
}
