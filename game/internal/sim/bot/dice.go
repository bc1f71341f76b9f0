package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

const metre = fixed.Metre

// dice is a bot's only source of chance.
type dice struct{ fixed.Rand }

func (d *dice) chance(percent int32) bool { return d.Between(0, 99) < percent }

func (d *dice) ticks(lo, hi rules.Tick) rules.Tick {
	return rules.Tick(d.Between(int32(lo), int32(hi)))
}

// bell is roughly normal about 0, with the given standard deviation.
func (d *dice) bell(deviation int32) int32 {
	return d.Between(-deviation, deviation) + d.Between(-deviation, deviation) + d.Between(-deviation, deviation)
}

func (d *dice) side() int32 { return 2*d.Between(0, 1) - 1 }

// around returns a place between two distances from a centre.
func (d *dice) around(centre fixed.Vec, near, far fixed.Metres) fixed.Vec {
	return centre.Add(fixed.Polar(fixed.Angle(d.Uint64()), fixed.Metres(d.Between(int32(near), int32(far)))))
}

func abs(n int32) int32 { return max(n, -n) }

func degrees(n int32) int32 { return n << 16 / 360 }

func distance(a, b fixed.Vec) fixed.Metres { return a.Sub(b).Len() }

// ahead returns where something will be after some ticks.
func ahead(pos, vel fixed.Vec, ticks rules.Tick) fixed.Vec {
	return pos.Add(vel.MulDiv(int64(ticks), int64(rules.Second)))
}
