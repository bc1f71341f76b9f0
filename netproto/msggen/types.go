package msggen

import (
	"fmt"
	"math/big"
	"math/bits"
)

// fieldType is a Go type together with its encoding.
type fieldType interface {
	goType() string
	// wire describes the encoding exactly, for the schema hash.
	wire() string
	measure() size
}

// size bounds what a value takes. Each is checked against a limit before it is multiplied again, so none overflows.
type size struct {
	minBits, maxBits int64
	structBytes      int64 // in Go, without padding or what it points to
}

func (s size) fixed() bool { return s.minBits == s.maxBits }

func (s size) maxBytes() int64 { return (s.maxBits + 7) / 8 }

func (s size) check() error {
	if s.maxBytes() > maxEncodedSize {
		return fmt.Errorf("the longest encoding is over the limit of %d bytes", maxEncodedSize)
	}
	if s.structBytes > maxStructSize {
		return fmt.Errorf("the Go struct is over the limit of %d bytes; use a count with <=", maxStructSize)
	}
	return nil
}

// scalar is the size of a value that always takes the same number of bits.
func scalar(wireBits, goBits int) size {
	return size{int64(wireBits), int64(wireBits), int64(goBits / 8)}
}

// bitsFor is the fewest bits that hold 0 to most.
func bitsFor[N int | int64](most N) int { return bits.Len64(uint64(most)) }

type boolType struct{}

func (boolType) goType() string { return "bool" }
func (boolType) wire() string   { return "bit" }
func (boolType) measure() size  { return scalar(1, 8) }

// intType is sent as its distance from least, or as it is if it spans its whole Go type.
type intType struct {
	signed      bool
	goBits      int
	least, most *big.Int
}

func wholeInt(signed bool, goBits int) intType {
	least, span := new(big.Int), new(big.Int).Lsh(big.NewInt(1), uint(goBits))
	if signed {
		least.Neg(least.Rsh(span, 1))
	}
	return intType{signed, goBits, least, span.Sub(span.Add(span, least), big.NewInt(1))}
}

func (t intType) whole() intType { return wholeInt(t.signed, t.goBits) }
func (t intType) isWhole() bool  { return t.span().Cmp(t.whole().span()) == 0 }
func (t intType) span() *big.Int { return new(big.Int).Sub(t.most, t.least) }
func (t intType) wire() string   { return fmt.Sprintf("%v..%v", t.least, t.most) }
func (t intType) measure() size  { return scalar(t.span().BitLen(), t.goBits) }

func (t intType) holds(n *big.Int) bool { return n.Cmp(t.least) >= 0 && n.Cmp(t.most) <= 0 }

func (t intType) goType() string {
	if t.signed {
		return fmt.Sprint("int", t.goBits)
	}
	return fmt.Sprint("uint", t.goBits)
}

// varintType is sent in groups of bits, lowest first, each followed by a bit that says whether another follows.
type varintType struct {
	values intType
	group  int
}

func (t varintType) goType() string { return t.values.goType() }
func (t varintType) wire() string   { return fmt.Sprint(t.values.wire(), " in groups of ", t.group) }

func (t varintType) measure() size {
	groups := (t.values.goBits + t.group - 1) / t.group
	return size{int64(t.group + 1), int64(groups * (t.group + 1)), int64(t.values.goBits / 8)}
}

type floatType struct{ goBits int }

func (t floatType) goType() string { return fmt.Sprint("float", t.goBits) }
func (floatType) wire() string     { return "IEEE 754" }
func (t floatType) measure() size  { return scalar(t.goBits, t.goBits) }

// quantisedType is sent as the nearest of steps+1 levels, evenly spaced from least to most.
type quantisedType struct {
	floatType
	least, most float64
	steps       int64
}

func (t quantisedType) wire() string {
	return fmt.Sprintf("%v..%v in %d steps", t.least, t.most, t.steps)
}
func (t quantisedType) measure() size { return scalar(bitsFor(t.steps), t.goBits) }

type enumType struct{ *decl }

func (t enumType) goType() string { return t.goName }
func (enumType) wire() string     { return "enum" }
func (t enumType) measure() size  { return scalar(bitsFor(len(t.values)-1), t.goBits()) }

func (t enumType) goBits() int {
	if len(t.values) > 255 {
		return 16
	}
	return 8
}

type messageType struct{ *decl }

func (t messageType) goType() string { return t.goName }
func (messageType) wire() string     { return "message" }
func (t messageType) measure() size  { return t.size }

// count is the length of a sequence: exactly most, or at most that with the length sent first.
type count struct {
	most  int64
	exact bool
}

func (c count) brackets() string {
	if c.exact {
		return fmt.Sprintf("[%d]", c.most)
	}
	return "[]"
}

func (c count) of(item size) size {
	if c.exact {
		return size{c.most * item.minBits, c.most * item.maxBits, c.most * item.structBytes}
	}
	const sliceBytes = 24
	prefix := int64(bitsFor(c.most))
	return size{prefix, prefix + c.most*item.maxBits, sliceBytes}
}

type stringType struct{ count }

func (stringType) goType() string  { return "string" }
func (t stringType) wire() string  { return fmt.Sprint(t.most, " bytes") }
func (t stringType) measure() size { return t.of(scalar(8, 8)) }

type bytesType struct{ count }

func (t bytesType) goType() string { return t.brackets() + "byte" }
func (t bytesType) wire() string   { return fmt.Sprint(t.most, " bytes") }
func (t bytesType) measure() size  { return t.of(scalar(8, 8)) }

type repeatType struct {
	count
	item fieldType
}

func (t repeatType) goType() string { return t.brackets() + t.item.goType() }
func (t repeatType) wire() string   { return fmt.Sprint(t.most, " of ", t.item.wire()) }
func (t repeatType) measure() size  { return t.of(t.item.measure()) }
