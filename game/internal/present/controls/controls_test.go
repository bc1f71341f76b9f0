package controls

import (
	"slices"
	"testing"
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/sim/rules"
)

// player is a Reader and a Latch on a clock of their own, with the player drawn at the origin.
type player struct {
	Reader
	Latch
	now    time.Time
	stance Stance
}

func newPlayer() *player {
	p := &player{now: time.Unix(1000, 0), stance: Stance{Metre: 10}}
	p.frame(input.State{})
	return p
}

func (p *player) frame(in input.State) {
	s := settings.Defaults()
	p.now = p.now.Add(4 * time.Millisecond)
	p.Set(p.now, p.Read(&in, &s, p.stance))
}

func (p *player) expect(t *testing.T, move rules.Move, buttons rules.Buttons) {
	t.Helper()
	if got := p.Take(p.now); got.Move != move || got.Buttons != buttons {
		t.Fatalf("got move %d and buttons %b, want %d and %b", got.Move, got.Buttons, move, buttons)
	}
}

func keys(k ...input.Key) []input.Key { return k }

func TestTapBetweenTicksLastsOneTick(t *testing.T) {
	p := newPlayer()
	p.frame(input.State{Hit: keys("E", "D")})
	p.frame(input.State{})
	p.expect(t, rules.MoveOf(2, 0), rules.Use)
	p.expect(t, 0, 0)
}

func TestReleaseAndPressBetweenTicksIsANewPress(t *testing.T) {
	p := newPlayer()
	press := input.State{Down: keys(input.MouseLeft), Hit: keys(input.MouseLeft)}
	p.frame(press)
	p.expect(t, 0, rules.Fire)
	p.frame(input.State{})
	p.frame(press)
	p.expect(t, 0, 0)
	p.expect(t, 0, rules.Fire)
}

func TestBlockedDrawReleasesKeysWithNoBurstAfterwards(t *testing.T) {
	p := newPlayer()
	p.frame(input.State{Down: keys("W", input.MouseLeft), Hit: keys("W", input.MouseLeft), Y: 10})
	p.expect(t, rules.MoveOf(0, -2), rules.Fire)

	p.now = p.now.Add(30 * time.Second)
	if got, want := p.Take(p.now), (rules.Input{Aim: rules.AimAt(fixed.Degrees(90))}); got != want {
		t.Fatalf("a stalled window gave %+v, want %+v", got, want)
	}
	p.frame(input.State{Hit: keys(input.MouseLeft, "G", "R")})
	p.expect(t, 0, 0)
	p.frame(input.State{Hit: keys("G")})
	p.expect(t, 0, rules.Throw)
}

func TestKeyThatClosedAMenuDoesNotActInPlay(t *testing.T) {
	p := newPlayer()
	p.Set(p.now, p.Rest())
	p.frame(input.State{Down: keys(input.PadA)})
	p.expect(t, 0, 0)
	p.frame(input.State{Down: keys(input.PadA), Hit: keys(input.PadA)})
	p.expect(t, 0, rules.Use)
}

func TestTwinSticks(t *testing.T) {
	for _, c := range []struct {
		stick input.Stick
		x, y  int
	}{
		{input.Stick{X: 0.1, Y: 0.1}, 0, 0},
		{input.Stick{X: 0.45}, 1, 0},
		{input.Stick{X: -0.71, Y: 0.71}, -2, 2},
		{input.Stick{X: 0.45, Y: -0.89}, 1, -2},
	} {
		p := newPlayer()
		p.frame(input.State{Pad: true, Left: c.stick, Right: input.Stick{X: -1}})
		p.frame(input.State{Pad: true, Left: c.stick, X: 50})
		want := rules.Input{Move: rules.MoveOf(c.x, c.y), Aim: rules.AimAt(fixed.Degrees(180))}
		if got := p.Take(p.now); got != want {
			t.Errorf("stick %v gave %+v, want %+v: a released aim stick keeps its aim", c.stick, got, want)
		}
	}
}

// given runs ticks until the latch has nothing more to say, and returns the orders as the rules would see them.
func (p *player) given() (orders []rules.Order) {
	last := rules.NoOrder
	for range 3 * rules.Second {
		order := p.Take(p.now).Order
		if order != last && order != rules.NoOrder {
			orders = append(orders, order)
		}
		last = order
	}
	return orders
}

func TestOrdersBetweenTwoTicksAllArriveInTurn(t *testing.T) {
	p := newPlayer()
	for _, key := range keys("Digit3", input.WheelDown, input.PadB, "X") {
		p.frame(input.State{Hit: keys(key)})
	}
	p.Give(rules.BuyArmour)
	if got, want := p.given(), []rules.Order{rules.Draw(rules.KnifeSlot), rules.NextItem, rules.NextItem, rules.DropItem, rules.BuyArmour}; !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestATouchpadsScrollingLeavesNoLongQueue(t *testing.T) {
	p := newPlayer()
	for range 20 {
		p.frame(input.State{Hit: keys(input.WheelUp)})
	}
	if got := p.given(); len(got) != 3 {
		t.Fatalf("80 ms of scrolling gave %v", got)
	}
}

func TestTheWheelSwapsGunsWhereThereIsNoInventory(t *testing.T) {
	p := newPlayer()
	p.stance.TwoGuns = true
	p.frame(input.State{Hit: keys(input.WheelDown)})
	p.expect(t, 0, rules.Swap)
}

func TestAGrenadeGoesAsFarAsTheCursorWasAtThePress(t *testing.T) {
	p := newPlayer()
	reach := func(in input.State) uint8 {
		p.frame(in)
		return p.Take(p.now).Reach
	}
	fire := keys(input.MouseLeft)
	got := []uint8{
		reach(input.State{X: 90, Down: fire, Hit: fire}),
		reach(input.State{X: 90, Down: keys("G"), Hit: keys("G")}),
		reach(input.State{X: 200, Down: keys("G")}),
		reach(input.State{X: 200}),
	}
	p.stance.Lobbing = true
	got = append(got, reach(input.State{Y: 40, Hit: fire}), reach(input.State{Pad: true, Right: input.Stick{X: 1}, Hit: keys(input.PadRB)}))
	metres := func(n fixed.Metres) uint8 { return rules.ReachOf(n * fixed.Metre) }
	if want := []uint8{0, metres(9), metres(9), 0, metres(4), metres(furthestPadThrow)}; !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}
