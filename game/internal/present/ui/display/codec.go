package display

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"
)

// The encoding's version and limits. What exceeds a limit is left out.
const (
	Version   = 1
	MaxOps    = 8192
	MaxText   = 1024 // bytes in one Op
	MaxPoints = 1024 // in one Op
	// MaxTextSize keeps a foreign file from asking the painter for giant glyphs.
	MaxTextSize = 256

	grain     = 4 // steps in a unit
	maxLength = 1 << 14
)

// Hidden stands for private text in an encoded list, whatever its length.
const Hidden = "••••••"

// An Op's fields are sent only where they differ from the last Op of its kind.
const (
	hasX = 1 << iota
	hasY
	hasW
	hasH
	hasColours
	hasSizes
	hasText
	hasPoints
)

// Append encodes the list, to a quarter of a unit, without its private parts.
// Lists that look the same encode to the same bytes.
func (l *List) Append(dst []byte) []byte {
	dst = appendLength(appendLength(append(dst, Version), atLeastOne(l.W)), atLeastOne(l.H))
	var last [kindCount]Op
	for _, op := range l.Ops[:min(len(l.Ops), MaxOps)] {
		if op.Private && op.Kind != Text {
			continue
		}
		if op.Private {
			op.Text = Hidden
		}
		op.Size = min(max(op.Size, 0), MaxTextSize)
		dst = appendOp(dst, &op, &last[op.Kind])
		last[op.Kind] = op
	}
	return dst
}

// atLeastOne keeps the list of a window that has no area readable.
func atLeastOne(length float32) float32 { return float32(max(steps(length), grain)) / grain }

func appendOp(dst []byte, op, last *Op) []byte {
	dst = append(dst, byte(op.Kind)|byte(op.Font)<<4|byte(op.Align)<<6, 0)
	mask := len(dst) - 1
	was := last.Rect.fields()
	for i, now := range op.Rect.fields() {
		if steps(*now) != steps(*was[i]) {
			dst[mask] |= hasX << i
			dst = appendLength(dst, *now)
		}
	}
	if op.Colour != last.Colour || op.To != last.To {
		dst[mask] |= hasColours
		dst = binary.AppendUvarint(binary.BigEndian.AppendUint32(dst, uint32(op.Colour)), uint64(op.To^op.Colour))
	}
	if steps(op.Size) != steps(last.Size) || steps(op.Cut) != steps(last.Cut) {
		dst[mask] |= hasSizes
		dst = appendLength(appendLength(dst, op.Size), op.Cut)
	}
	if text := op.Text; text != "" {
		if len(text) > MaxText {
			text = strings.ToValidUTF8(text[:MaxText], "")
		}
		dst[mask] |= hasText
		dst = append(binary.AppendUvarint(dst, uint64(len(text))), text...)
	}
	if points := op.Points[:min(len(op.Points), MaxPoints)]; len(points) > 0 {
		dst[mask] |= hasPoints
		dst = binary.AppendUvarint(dst, uint64(len(points)))
		for _, p := range points {
			dst = appendLength(appendLength(dst, p.X), p.Y)
		}
	}
	return dst
}

func (r *Rect) fields() [4]*float32 { return [4]*float32{&r.X, &r.Y, &r.W, &r.H} }

func steps(length float32) int64 {
	if math.IsNaN(float64(length)) {
		return 0
	}
	return int64(math.Round(float64(min(max(length, -maxLength), maxLength)) * grain))
}

func appendLength(dst []byte, length float32) []byte { return binary.AppendVarint(dst, steps(length)) }

// Decode reads what Append wrote.
func Decode(data []byte) (*List, error) {
	r := reader{data: data}
	if version := r.take(1)[0]; r.err == nil && version != Version {
		return nil, fmt.Errorf("display list: version %d, but this build reads version %d", version, Version)
	}
	l := &List{W: r.length(), H: r.length()}
	if l.W < 1 || l.H < 1 {
		r.fail("the canvas has no area")
	}
	var last [kindCount]Op
	for r.err == nil && len(r.data) > 0 {
		if len(l.Ops) == MaxOps {
			r.fail("too many operations")
		}
		l.Ops = append(l.Ops, r.op(&last))
	}
	if r.err != nil {
		return nil, fmt.Errorf("display list: %w", r.err)
	}
	return l, nil
}

// reader keeps its first error and yields zeros after it.
type reader struct {
	data []byte
	err  error
}

func (r *reader) op(last *[kindCount]Op) Op {
	head := r.take(2)
	kind, font, align, mask := Kind(head[0]&15), Font(head[0]>>4&3), Align(head[0]>>6), head[1]
	if kind >= kindCount || font >= FontCount || align >= alignCount {
		r.fail("unknown operation")
		return Op{}
	}
	op := &last[kind]
	op.Kind, op.Font, op.Align, op.Text, op.Points = kind, font, align, "", nil
	for i, field := range op.Rect.fields() {
		if mask&(hasX<<i) != 0 {
			*field = r.length()
		}
	}
	if mask&hasColours != 0 {
		op.Colour = Colour(binary.BigEndian.Uint32(r.take(4)))
		op.To = op.Colour ^ Colour(r.number(math.MaxUint32))
	}
	if mask&hasSizes != 0 {
		if op.Size, op.Cut = r.length(), r.length(); op.Size < 0 || op.Size > MaxTextSize {
			r.fail("a size is out of range")
		}
	}
	if mask&hasText != 0 {
		op.Text = string(r.take(int(r.number(MaxText))))
	}
	if mask&hasPoints != 0 {
		for n := r.number(MaxPoints); n > 0 && r.err == nil; n-- {
			op.Points = append(op.Points, Point{r.length(), r.length()})
		}
	}
	return *op
}

func (r *reader) fail(cause string) {
	if r.err == nil {
		r.err = errors.New(cause)
	}
	r.data = nil
}

func (r *reader) take(n int) []byte {
	if n > len(r.data) {
		r.fail("cut short")
		return make([]byte, n)
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) number(limit uint64) uint64 {
	value, n := binary.Uvarint(r.data)
	switch {
	case n == 0:
		r.fail("cut short")
	case n < 0 || value > limit:
		r.fail("a number is out of range")
	default:
		r.data = r.data[n:]
		return value
	}
	return 0
}

func (r *reader) length() float32 {
	zigzag := int64(r.number(2 * maxLength * grain))
	return float32(zigzag>>1^-(zigzag&1)) / grain
}
