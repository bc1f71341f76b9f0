package detect

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// blinkTicks is 100 ms: too short for anyone to answer what they see.
	blinkTicks = 6
	// engaged is how near to an enemy, in degrees, the aim must be to count as following them.
	engaged = 8
)

// A dodge's measures are in degrees. Those before surprise were known when its span began.
const (
	offBody     = iota // the aim's error
	offLead            // and its error from the right lead
	drift              // how the lead would have moved, had the enemy gone straight on
	oldSurprise        // the surprise of the span before
	oldAnswer          // how the aim moved in the span before
	lastTick           // and in that span's last tick
	tickBefore
	surprise // how the lead moved beyond the drift
	answer   // how the aim moved

	measureCount
)

// dodge is one span of blinkTicks in which the aim was near an enemy.
type dodge struct {
	at       rules.Tick
	enemy    rules.PlayerID
	measures [measureCount]float32
}

// watchDodges gathers what it takes to ask how much of an enemy's change of
// course the aim follows within blinkTicks. Skill doesn't enter into it: for a
// person, however good, the answer is none.
func (s *subject) watchDodges(now *screen) {
	if now.tick%blinkTicks != 0 || s.steady <= 2*blinkTicks {
		return
	}
	then, earlier := s.screenAt(now.tick-blinkTicks), s.screenAt(now.tick-2*blinkTicks)
	was, miss := then.target()
	if was == nil || miss > engaged || was.pos.Within(then.me.pos, 3*fixed.Metre) {
		return
	}
	is, old := now.find(was.id), earlier.find(was.id)
	if is == nil || old == nil || !is.visible || is.riding {
		return
	}
	mark, expected := then.way(was, lead).Angle(), now.way(was.straightOn(), lead).Angle()
	aimBefore := func(ticks rules.Tick) fixed.Angle { return s.screenAt(then.tick - ticks).aim }
	// Each measure has a ceiling, so that no one flick outweighs the rest.
	within := func(most float64, from, to fixed.Angle) float32 {
		return float32(min(max(turn(from, to), -most), most))
	}
	s.dodges = append(s.dodges, dodge{now.at, is.id, [...]float32{
		offBody:     within(10, then.aim, then.way(was, body).Angle()),
		offLead:     within(10, then.aim, mark),
		drift:       within(10, mark, expected),
		oldSurprise: within(6, then.way(old.straightOn(), lead).Angle(), mark),
		oldAnswer:   within(10, earlier.aim, then.aim),
		lastTick:    within(3, aimBefore(1), then.aim),
		tickBefore:  within(3, aimBefore(2), aimBefore(1)),
		surprise:    within(6, expected, now.way(is, lead).Angle()),
		answer:      within(10, then.aim, now.aim),
	}})
}

func (e *sight) straightOn() *sight {
	return &sight{pos: e.pos.Add(e.vel.MulDiv(blinkTicks, int64(rules.Second))), vel: e.vel}
}

// unforeseeable returns each dodge's surprise and answer, less whatever of them
// could be told from how things stood before. So making up an old error, or
// carrying a movement through, doesn't pass for an answer. It is a multiple
// regression, done by taking each known measure out of all those after it.
func unforeseeable(dodges []dodge) []sample {
	rows := append([]dodge(nil), dodges...)
	for known := range surprise {
		var products [measureCount]float64
		for i := range rows {
			for m, value := range rows[i].measures {
				products[m] += float64(value) * float64(rows[i].measures[known])
			}
		}
		if products[known] < 1 {
			continue
		}
		for i := range rows {
			for m := known + 1; m < measureCount; m++ {
				rows[i].measures[m] -= float32(products[m]/products[known]) * rows[i].measures[known]
			}
		}
	}
	samples := make([]sample, len(rows))
	for i, row := range rows {
		samples[i] = sample{row.at, row.enemy, row.measures[surprise], row.measures[answer]}
	}
	return samples
}
