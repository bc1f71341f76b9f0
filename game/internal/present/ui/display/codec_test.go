package display

import (
	"bytes"
	"os"
	"reflect"
	"strings"
	"testing"
)

func sample() *List {
	button := Rect{X: 100, Y: 40.25, W: 200, H: 34}
	return &List{W: 1280, H: 720, Ops: []Op{
		{Kind: Clip, Rect: Rect{X: -8, W: 640, H: 720}},
		{Kind: Box, Rect: button, Cut: 7, Colour: 0x18223fe6, To: 0x0b1022f0},
		{Kind: Box, Rect: button.Moved(0, 42), Cut: 7, Colour: 0x18223fe6, To: 0x0b1022f0},
		{Kind: Text, Rect: button, Size: 16, Font: Bold, Align: Centre, Colour: 0xffffffff, To: 0xffffffff, Text: "Играть"},
		{Kind: Line, Size: 2, Cut: 6, Colour: 0x2de2ffff, To: 0x2de2ffff, Points: []Point{{1, 2}, {-3.5, 4}}},
		{Kind: Image, Rect: button, Text: "minimap"},
	}}
}

func TestVersionOneStaysReadable(t *testing.T) {
	golden, err := os.ReadFile("testdata/v1.list")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Decode(golden); err != nil || !reflect.DeepEqual(got, sample()) {
		t.Fatalf("decoded %+v, %v", got, err)
	}
	if got := sample().Append(nil); !bytes.Equal(got, golden) {
		t.Fatalf("encoded %x, want %x", got, golden)
	}
}

func TestPrivateOpsAreNotEncoded(t *testing.T) {
	l := List{W: 10, H: 10, Ops: []Op{{Kind: Text, Text: "192.0.2.7", Private: true}, {Kind: Box, Private: true}}}
	got, err := Decode(l.Append(nil))
	if err != nil || len(got.Ops) != 1 || got.Ops[0].Text != Hidden {
		t.Fatalf("decoded %+v, %v", got, err)
	}
}

func TestBadListsAreRefusedWithTheCause(t *testing.T) {
	whole := sample().Append(nil)
	empty := (&List{W: 1, H: 1}).Append(nil)
	for cause, data := range map[string][]byte{
		"version 2":         {2, 0, 0},
		"cut short":         whole[:len(whole)-1],
		"no area":           {Version, 0, 0},
		"unknown operation": append(bytes.Clone(empty), 15, 0),
		"too many":          append(bytes.Clone(empty), make([]byte, 2*MaxOps+2)...),
	} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sample().Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		list, err := Decode(data)
		if err != nil {
			return
		}
		if again, err := Decode(list.Append(nil)); err != nil || !reflect.DeepEqual(again, list) {
			t.Fatalf("%+v came back as %+v, %v", list, again, err)
		}
	})
}
