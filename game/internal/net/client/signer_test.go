package client

import (
	"testing"

	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

func TestAClientVouchesOnlyForInputsThatItSent(t *testing.T) {
	sent := func(tick rules.Tick) match.Control {
		return match.Control{Input: rules.Input{Aim: rules.Aim(100 + tick), Buttons: rules.Fire}, Lag: 5}
	}
	substitute := func(in rules.Input) match.Control { return match.Control{Input: in, Substituted: true} }
	for name, c := range map[string]struct {
		applied []match.Control // after ticks 1 to 10 were applied as sent
		true    bool
	}{
		"as sent":                {[]match.Control{sent(11)}, true},
		"the last one again":     {[]match.Control{substitute(sent(10).Input)}, true},
		"released":               {[]match.Control{substitute(sent(10).Input.Neutral())}, true},
		"one that came late":     {[]match.Control{substitute(sent(10).Input), substitute(sent(10).Input), substitute(sent(12).Input)}, true},
		"a late one, unpressed":  {[]match.Control{substitute(sent(10).Input), substitute(rules.Input{Aim: 111})}, true},
		"a late one, pressed":    {[]match.Control{substitute(sent(10).Input), substitute(rules.Input{Aim: 111, Buttons: rules.Dash})}, false},
		"another aim":            {[]match.Control{{Input: rules.Input{Aim: 7, Buttons: rules.Fire}, Lag: 5}}, false},
		"another lag":            {[]match.Control{{Input: sent(11).Input, Lag: 6}}, false},
		"an invented substitute": {[]match.Control{substitute(rules.Input{Aim: 7})}, false},
		"an old aim picked out":  {[]match.Control{substitute(sent(3).Input)}, false},
		"a future input":         {[]match.Control{substitute(sent(15).Input)}, false},
	} {
		s, got := signer{seat: newSeat(&shared{}, &wire.Seat{Player: 2})}, true
		for tick := rules.Tick(1); tick <= 20; tick++ {
			s.seat.Inputs.Add(sent(tick))
		}
		for tick := rules.Tick(1); int(tick) <= 10+len(c.applied); tick++ {
			turn, control := match.Turn{Tick: tick}, sent(tick)
			if tick > 10 {
				control = c.applied[tick-11]
			}
			turn.SetControl(s.seat.me, control)
			got = s.asSent(&turn) && got
		}
		if got != c.true {
			t.Errorf("%s: the client finds it %v", name, got)
		}
	}
}
