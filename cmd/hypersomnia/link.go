package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"hypersomnia/game"
)

// longestDelay bounds a link's round trip and jitter, and so what is held in flight.
const longestDelay = 5 * time.Second

// linkFlags is the quality of a lab's link.
type linkFlags struct {
	RTT       time.Duration `name:"rtt" placeholder:"D" help:"Each link's round trip, such as 150ms."`
	Jitter    time.Duration `placeholder:"D" help:"A datagram takes up to so much more or less, in each direction."`
	Loss      share         `placeholder:"P" help:"The share of datagrams lost in each direction, such as 5%."`
	Duplicate share         `placeholder:"P" help:"The share of datagrams that arrive twice."`
}

func (f linkFlags) link() (game.LabLink, error) {
	if min(f.RTT, f.Jitter) < 0 || max(f.RTT, f.Jitter) > longestDelay {
		return game.LabLink{}, fmt.Errorf("rtt and jitter must be from 0s to %s", longestDelay)
	}
	return game.LabLink{RoundTrip: f.RTT, Jitter: f.Jitter, Loss: float64(f.Loss), Duplicate: float64(f.Duplicate)}, nil
}

// forClient reads CLIENT:rtt=D,loss=P. What it leaves out stays as the flags have it.
func (f linkFlags) forClient(text string, clients int) (index int, own game.LabLink, err error) {
	number, settings, _ := strings.Cut(text, ":")
	if index, err = strconv.Atoi(number); err != nil || index < 0 || index >= clients {
		return 0, own, fmt.Errorf("it must start with a client from 0 to %d, as in 0:rtt=200ms,loss=5%%", clients-1)
	}
	for setting := range strings.SplitSeq(settings, ",") {
		switch key, value, _ := strings.Cut(strings.TrimSpace(setting), "="); key {
		case "rtt":
			f.RTT, err = time.ParseDuration(value)
		case "jitter":
			f.Jitter, err = time.ParseDuration(value)
		case "loss":
			err = f.Loss.UnmarshalText([]byte(value))
		case "duplicate":
			err = f.Duplicate.UnmarshalText([]byte(value))
		default:
			err = fmt.Errorf("%q is not rtt=D, jitter=D, loss=P or duplicate=P", setting)
		}
		if err != nil {
			return 0, own, err
		}
	}
	own, err = f.link()
	return index, own, err
}
