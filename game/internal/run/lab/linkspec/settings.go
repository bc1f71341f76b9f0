package linkspec

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"hypersomnia/netproto/link"
)

// Limits on a setting. They bound what is held in flight.
const (
	longestDelay = 5 * time.Second
	mostKbit     = 1_000_000
	mostQueue    = 16 << 20
	leastMTU     = 68
	mostMTU      = 65535
)

// Presets are typical links by name, in the words of Parse.
var Presets = []struct{ Name, Settings string }{
	{"perfect", ""},
	{"lan", "rtt=1ms"},
	{"wifi", "rtt=20ms,jitter=6ms,loss=1%,burst=40ms,bandwidth=20000"},
	{"mobile", "rtt=70ms,jitter=20ms,loss=1.5%,burst=150ms,up_bandwidth=2000,down_bandwidth=10000,mtu=1400"},
	{"intercontinental", "rtt=180ms,jitter=4ms,loss=0.5%"},
	{"satellite", "rtt=600ms,jitter=15ms,loss=1%,burst=100ms,up_bandwidth=1000,down_bandwidth=10000"},
}

// setting is one of the conditions of a direction.
type setting struct {
	key    string
	parse  func(text string) (func(*link.Conditions), error)
	format func(link.Conditions) string
}

func field[T any](key string, of func(*link.Conditions) *T, parse func(string) (T, error), format func(T) string) setting {
	return setting{
		key: key, format: func(c link.Conditions) string { return format(*of(&c)) },
		parse: func(text string) (func(*link.Conditions), error) {
			value, err := parse(text)
			return func(c *link.Conditions) { *of(c) = value }, err
		},
	}
}

func settings() []setting {
	return []setting{
		field("delay", func(c *link.Conditions) *time.Duration { return &c.Delay }, parseDelay, time.Duration.String),
		field("jitter", func(c *link.Conditions) *time.Duration { return &c.Jitter }, parseDelay, time.Duration.String),
		field("loss", func(c *link.Conditions) *float64 { return &c.Loss }, ParseShare, FormatShare),
		field("burst", func(c *link.Conditions) *time.Duration { return &c.Burst }, parseDelay, time.Duration.String),
		field("duplicate", func(c *link.Conditions) *float64 { return &c.Duplicate }, ParseShare, FormatShare),
		field("bandwidth", func(c *link.Conditions) *int { return &c.Bandwidth }, parseKbit, func(bits int) string { return strconv.Itoa(bits / 1000) }),
		field("queue", func(c *link.Conditions) *int { return &c.Queue }, whole("bytes", 1, mostQueue), strconv.Itoa),
		field("mtu", func(c *link.Conditions) *int { return &c.MaxDatagram }, whole("bytes", leastMTU, mostMTU), strconv.Itoa),
		field("outage", func(c *link.Conditions) *bool { return &c.Outage }, parseSwitch, formatSwitch),
	}
}

func parseDelay(text string) (time.Duration, error) {
	d, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if err != nil || d < 0 || d > longestDelay {
		return 0, fmt.Errorf("%.40q is not a time from 0s to %v, such as 150ms", text, longestDelay)
	}
	return d, nil
}

// ParseShare reads a share such as 5%. It refuses a bare number other than 0, which could mean a fraction or a percentage.
func ParseShare(text string) (float64, error) {
	number, marked := strings.CutSuffix(text, "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if inRange := percent >= 0 && percent <= 100; err != nil || !inRange || !marked && percent != 0 {
		return 0, fmt.Errorf("%.40q is not a share from 0%% to 100%%, such as 5%%", text)
	}
	return percent / 100, nil
}

// FormatShare is the reverse of ParseShare, to a millionth of a per cent.
func FormatShare(share float64) string {
	return strconv.FormatFloat(math.Round(share*1e8)/1e6, 'f', -1, 64) + "%"
}

// whole reads a number in a range, or 0, which is the default.
func whole(unit string, least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n != 0 && (n < least || n > most) {
			return 0, fmt.Errorf("%.40q is not a whole number of %s from %d to %d", text, unit, least, most)
		}
		return n, nil
	}
}

func parseKbit(text string) (int, error) {
	kbit, err := whole("kbit/s", 1, mostKbit)(text)
	return 1000 * kbit, err
}

func parseSwitch(text string) (bool, error) {
	if text != "on" && text != "off" {
		return false, fmt.Errorf("%.40q is neither on nor off", text)
	}
	return text == "on", nil
}

func formatSwitch(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
