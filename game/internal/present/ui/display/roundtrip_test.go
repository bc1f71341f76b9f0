package display

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"hypersomnia/internal/property"
)

func TestAnyListReadsBackAndEncodesTheSame(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		l := rapid.Make[List]().Draw(t, "list")
		for i := range l.Ops {
			op := &l.Ops[i]
			op.Kind, op.Font, op.Align = op.Kind%kindCount, op.Font%FontCount, op.Align%alignCount
		}
		data := l.Append(nil)
		if got, err := Decode(data); err != nil || !bytes.Equal(got.Append(nil), data) {
			t.Fatalf("decoded %+v, %v", got, err)
		}
	})
}
