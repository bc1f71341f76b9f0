package main

import (
	"fmt"
	"strconv"
	"strings"
)

// fault is a flag written like desync@300, held as its tick. Zero is no fault.
type fault uint32

// UnmarshalText implements encoding.TextUnmarshaler.
func (f *fault) UnmarshalText(text []byte) error {
	number, known := strings.CutPrefix(string(text), "desync@")
	tick, err := strconv.ParseUint(number, 10, 32)
	if !known || err != nil || tick == 0 {
		return fmt.Errorf("%q is not a fault: write desync@TICK, with a tick from 1", text)
	}
	*f = fault(tick)
	return nil
}
