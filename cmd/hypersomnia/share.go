package main

import (
	"fmt"
	"strconv"
	"strings"
)

// share is a flag written like 5%, held as a fraction from 0 to 1.
type share float64

// UnmarshalText refuses a bare number other than 0, which could mean a fraction or a percentage.
func (s *share) UnmarshalText(text []byte) error {
	number, marked := strings.CutSuffix(string(text), "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if inRange := percent >= 0 && percent <= 100; err != nil || !inRange || !marked && percent != 0 {
		return fmt.Errorf("%q is not a share from 0%% to 100%%, such as 5%%", text)
	}
	*s = share(percent / 100)
	return nil
}
