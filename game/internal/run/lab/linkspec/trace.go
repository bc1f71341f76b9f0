package linkspec

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"hypersomnia/netproto/link"
)

// Limits on a trace.
const (
	maxTraceBytes = 32 << 20
	longestTrace  = 7 * 24 * time.Hour
	maxPings      = 1 << 20
	slowestPing   = time.Minute
)

// parseTrace reads Mahimahi's format, or the saved output of ping.
func parseTrace(name, text string) (*link.Trace, error) {
	// A reply reads "time=12.3 ms" or "Zeit<1ms". In a summary, the sign has spaces around it.
	reply := regexp.MustCompile(`(?i)\S([=<])(\d+(?:[.,]\d+)?) ?(?:ms|мс)`)
	if !reply.MatchString(text) {
		return parseMahimahi(name, text)
	}
	pings, interval, err := parsePings(name, text, reply)
	if err != nil {
		return nil, err
	}
	return link.NewDelayTrace(pingSpells(pings, interval))
}

func parseMahimahi(name, text string) (*link.Trace, error) {
	var times []time.Duration
	number := 0
	for line := range strings.Lines(text) {
		number++
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		ms, err := strconv.ParseUint(line, 10, 32)
		at := time.Duration(ms) * time.Millisecond
		switch isTitle := len(times) == 0 && strings.ToLower(line) != strings.ToUpper(line); {
		case line == "" || isTitle:
			continue
		case err != nil || at > longestTrace:
			return nil, fmt.Errorf("%s:%d: %.40q is not a time in whole milliseconds, within a week", name, number, line)
		case len(times) > 0 && at < times[len(times)-1]:
			return nil, fmt.Errorf("%s:%d: %d is earlier than the time before it", name, number, ms)
		}
		times = append(times, at)
	}
	if len(times) == 0 || times[len(times)-1] == 0 {
		return nil, fmt.Errorf("%s has neither times above 0 in milliseconds, one a line, nor a reply to ping", name)
	}
	return link.NewCapacityTrace(times)
}

// unanswered stands for the round trip of a ping that was lost.
const unanswered time.Duration = -1

// parsePings returns each ping's round trip. Linux numbers its replies. Windows prints
// a line for each ping, and in any language only those for a lost one end in a full stop.
func parsePings(name, text string, reply *regexp.Regexp) (pings []time.Duration, interval time.Duration, err error) {
	sequence := regexp.MustCompile(`(?i)^(?:\[(\d+\.\d+)\])?.*seq=(\d{1,5})\b`)
	summary := regexp.MustCompile(`(?i)^(\d{1,6}) packets transmitted(?:.*time (\d{1,9})ms)?`)
	numbered, begun, ended := strings.Contains(strings.ToLower(text), "seq="), false, false
	first, firstStamp, interval := -1, 0.0, time.Second
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		answer, numbers, sum := reply.FindStringSubmatch(line), sequence.FindStringSubmatch(line), summary.FindStringSubmatch(line)
		index, roundTrip := len(pings), unanswered
		switch {
		case sum != nil:
			sent, _ := strconv.Atoi(sum[1])
			if ms, _ := strconv.Atoi(sum[2]); ms > 0 && sent > 1 {
				interval = time.Duration(ms) * time.Millisecond / time.Duration(sent-1)
			}
			ended = true
			continue
		case numbers != nil && ended:
			return nil, 0, fmt.Errorf("%s:%d: a second run of ping begins; give each a file of its own", name, i+1)
		case numbers != nil:
			seq, _ := strconv.Atoi(numbers[2])
			stamp, _ := strconv.ParseFloat(numbers[1], 64)
			if first < 0 {
				first, firstStamp = seq, stamp
			}
			// The numbers wrap at 16 bits, and a slow reply may come after later ones.
			if index += int(int16(seq - first - index)); index > 0 && stamp > firstStamp {
				interval = time.Duration(min(stamp-firstStamp, longestTrace.Seconds()) * float64(time.Second) / float64(index))
			}
		case numbered || answer == nil && (!begun || !strings.HasSuffix(line, ".")):
			begun = begun || strings.HasSuffix(line, ":")
			continue
		}
		if begun = true; answer != nil {
			ms, _ := strconv.ParseFloat(strings.Replace(answer[2], ",", ".", 1), 64)
			if answer[1] == "<" {
				ms /= 2
			}
			roundTrip = time.Duration(min(ms, float64(slowestPing.Milliseconds())) * float64(time.Millisecond))
		}
		if index >= maxPings {
			return nil, 0, fmt.Errorf("%s:%d: there are over %d pings", name, i+1, maxPings)
		}
		for len(pings) <= index {
			pings = append(pings, unanswered)
		}
		if index >= 0 && pings[index] == unanswered { // a duplicate changes nothing
			pings[index] = roundTrip
		}
	}
	if !slices.ContainsFunc(pings, func(d time.Duration) bool { return d != unanswered }) {
		return nil, 0, fmt.Errorf("%s has no reply to ping", name)
	}
	return pings, min(max(interval, time.Millisecond), slowestPing), nil
}

// pingSpells gives a direction half of each round trip. Two or more lost pings in a row are an
// outage. A single one is no sign of that, so those become a steady loss at the same rate.
func pingSpells(pings []time.Duration, interval time.Duration) []link.Spell {
	isLost := func(i int) bool { return i >= 0 && i < len(pings) && pings[i] == unanswered }
	inOutage := func(i int) bool { return isLost(i) && (isLost(i-1) || isLost(i+1)) }
	singles, counted := 0, 0
	for i := range pings {
		if !inOutage(i) {
			if counted++; isLost(i) {
				singles++
			}
		}
	}
	spells := make([]link.Spell, len(pings))
	loss := 1 - math.Sqrt(1-float64(singles)/float64(counted)) // a ping crosses both directions
	delay := pings[slices.IndexFunc(pings, func(d time.Duration) bool { return d != unanswered })] / 2
	for i, roundTrip := range pings {
		if !isLost(i) {
			delay = roundTrip / 2
		}
		if spells[i] = (link.Spell{Length: interval, Delay: delay, Loss: loss}); inOutage(i) {
			spells[i].Loss = 1
		}
	}
	return spells
}
