package msggen

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// builtin returns the language's type of this name, or nil, with the options that it left unread.
func builtin(name string, options []string) (fieldType, []string, error) {
	switch name {
	case "bool":
		return boolType{}, options, nil
	case "sbyte":
		return ranged(wholeInt(true, 8), options)
	case "byte", "ubyte":
		return ranged(wholeInt(false, 8), options)
	case "short", "ushort":
		return ranged(wholeInt(name == "short", 16), options)
	case "int", "uint":
		return ranged(wholeInt(name == "int", 32), options)
	case "long", "ulong":
		return ranged(wholeInt(name == "long", 64), options)
	case "varint", "varuint":
		return varint(wholeInt(name == "varint", 32), options)
	case "varlong", "varulong":
		return varint(wholeInt(name == "varlong", 64), options)
	case "float":
		return float(floatType{32}, options)
	case "double":
		return float(floatType{64}, options)
	case "string", "bytes":
		return sequence(name == "string", options)
	}
	return nil, options, nil
}

const builtinNames = "bool, byte, sbyte, short, ushort, int, uint, long, ulong, varint, varuint, varlong, varulong, " +
	"float, double, string and bytes"

func cutRange(text string) (least, most string, ok bool) {
	least, most, ok = strings.Cut(text, "..")
	return strings.TrimSpace(least), strings.TrimSpace(most), ok && !strings.HasPrefix(most, ".")
}

// parseInt reads a decimal number. The limit on its length keeps a huge one from taking long.
func parseInt(text string) (*big.Int, bool) {
	if len(text) > maxNameBytes {
		return nil, false
	}
	return new(big.Int).SetString(text, 10)
}

func ranged(t intType, options []string) (intType, []string, error) {
	if len(options) == 0 {
		return t, nil, nil
	}
	from, to, isRange := cutRange(options[0])
	least, leastOK := parseInt(from)
	most, mostOK := parseInt(to)
	switch {
	case !isRange || !leastOK || !mostOK:
		return t, nil, fmt.Errorf("expected a range of whole numbers, such as 0..100, found %q", options[0])
	case least.Cmp(most) > 0:
		return t, nil, fmt.Errorf("the range %s runs backwards", options[0])
	case !t.holds(least) || !t.holds(most):
		return t, nil, fmt.Errorf("the range %s does not fit the type, which holds %s", options[0], t.wire())
	}
	t.least, t.most = least, most
	return t, options[1:], nil
}

func varint(values intType, options []string) (_ fieldType, rest []string, err error) {
	t := varintType{values, 7}
	if len(options) > 0 && strings.Contains(options[0], "..") {
		if t.values, options, err = ranged(values, options); err != nil {
			return nil, nil, err
		}
	}
	if len(options) == 0 {
		return t, nil, nil
	}
	if t.group, err = strconv.Atoi(options[0]); err != nil || t.group < 1 || t.group > 31 {
		return nil, nil, fmt.Errorf("expected a range, or the bits in a group from 1 to 31, found %q", options[0])
	}
	return t, options[1:], nil
}

func float(t floatType, options []string) (fieldType, []string, error) {
	if len(options) == 0 {
		return t, nil, nil
	}
	from, to, isRange := cutRange(options[0])
	if !isRange || len(options) < 2 {
		return nil, nil, errors.New("a quantised float needs a range and a step, such as float:Speed:-10..10:0.01")
	}
	var numbers [3]float64
	for i, text := range []string{from, to, options[1]} {
		n, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(n) || math.Abs(n) > 1e30 {
			return nil, nil, fmt.Errorf("%q is not a number from -1e30 to 1e30", text)
		}
		numbers[i] = n
	}
	least, most, step := numbers[0], numbers[1], numbers[2]
	// Levels must lie several representable values apart, or a decoded value could encode as its neighbour.
	finest := max(-least, most) / (1 << 21)
	if t.goBits == 64 {
		finest = max(-least, most) / (1 << 46)
	}
	switch {
	case least >= most:
		return nil, nil, fmt.Errorf("the range %s is empty or runs backwards", options[0])
	case step <= 0 || step > (most-least)*(1+1e-9):
		return nil, nil, fmt.Errorf("the step %s must be above 0 and no wider than the range", options[1])
	case step < max(finest, 1e-30):
		return nil, nil, fmt.Errorf("the step %s is finer than the type can hold over %s", options[1], options[0])
	}
	// The allowance keeps 0..1.1 by 0.1 at 11 steps, though the quotient comes out a hair above.
	steps := math.Ceil((most-least)/step - 1e-6)
	return quantisedType{t, least, most, int64(steps)}, options[2:], nil
}

func sequence(isString bool, options []string) (_ fieldType, rest []string, err error) {
	c := count{most: defaultBound}
	if len(options) > 0 {
		if c, err = parseCount(options[0]); err != nil {
			return nil, nil, err
		}
		rest = options[1:]
	}
	if !isString {
		return bytesType{c}, rest, nil
	}
	if c.exact {
		return nil, nil, fmt.Errorf("a string takes a bound, such as <=%d; only bytes can have an exact length", c.most)
	}
	return stringType{c}, rest, nil
}

func parseCount(text string) (count, error) {
	digits, bounded := strings.CutPrefix(text, "<=")
	most, err := strconv.ParseInt(strings.TrimSpace(digits), 10, 64)
	if err != nil || most < 1 || most > maxCount {
		return count{}, fmt.Errorf("expected a count from 1 to %d, such as 30 or <=30, found %q", maxCount, text)
	}
	return count{most, !bounded}, nil
}
