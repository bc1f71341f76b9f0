package rules

import (
	"slices"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
)

// The players of a bombYard in its first half.
const (
	guard PlayerID = iota
	raider
	otherGuard
	otherRaider
)

// contestOn has four players, in alternate teams, at the start of a match.
func contestOn(t *testing.T, mode Mode, objects ...arena.Object) *yard {
	t.Helper()
	y := playOn(t, yardMap(t, objects...), mode)
	for id := range PlayerID(4) {
		y.command(joining(id, arena.Metropolis+arena.Team(id%2), 0))
	}
	y.command(Command{Kind: Restart})
	return y
}

func bombYard(t *testing.T) *yard {
	t.Helper()
	return contestOn(t, Bomb, thing(arena.BombSite, 60, 20), thing(arena.BombSite, 60, 60), thing(arena.Rifle, 100, 50))
}

func (y *yard) thaw() {
	for y.Frozen() {
		y.run(1)
	}
}

func (y *yard) nextRound() {
	for round := y.Match().Round; y.Match().Round == round; {
		y.run(1)
	}
}

// plant has the carrier plant the bomb at the second site, and go far off.
func (y *yard) plant() {
	y.thaw()
	carrier := y.Bomb().Carrier
	y.put(carrier, at(62, 60))
	y.hold(carrier, 0, 0, Use)
	y.run(y.Setup.Tuning.Bomb.Plant + 2)
	y.hold(carrier, 0, 0, 0)
	y.put(carrier, at(150, 20))
}

// wipe kills a team.
func (y *yard) wipe(team arena.Team) {
	y.thaw()
	for id, p := range y.Players() {
		if p.Team == team {
			y.slay(Nobody, PlayerID(id), Blast)
		}
	}
	y.run(1)
}

func (y *yard) mustHaveEnded(t *testing.T, winner arena.Team, ending Ending) {
	t.Helper()
	if m := y.Match(); m.Phase != Results || m.Winner != winner || y.Contest().Ending != ending {
		t.Fatalf("want a win for %v by %q, got %+v, %q and %+v", winner, ending, *m, y.Contest().Ending, *y.Bomb())
	}
}

func TestABombRoundStartsFrozenWithPistolsAndOneCarrier(t *testing.T) {
	y := bombYard(t)
	start := y.pos(raider)
	y.hold(raider, -1, 0, Fire|Dash)
	y.run(Second)
	if y.pos(raider) != start || len(y.events(Shot)) > 0 || !slices.Equal(y.carried(raider), []Weapon{Pistol, Knife}) || len(y.Setup.Pickups) > 0 {
		t.Errorf("while frozen, a player with %v went from %v to %v", y.carried(raider), start, y.pos(raider))
	}
	if b := y.Bomb(); b.State != Carried || y.Player(b.Carrier).Team != arena.Resistance {
		t.Errorf("%+v", *b)
	}
	y.thaw()
	if y.run(Second); y.pos(raider) == start || len(y.events(Shot)) == 0 {
		t.Error("the freeze never ends")
	}
}

func TestAPlantedBombGoesOffThoughItsPlantersAreDead(t *testing.T) {
	y := bombYard(t)
	y.plant()
	if b := y.Bomb(); b.State != Planted || b.Site != 1 || b.Pos != at(62, 60) {
		t.Fatalf("%+v", *b)
	}
	y.put(guard, at(70, 60))
	y.wipe(arena.Resistance)
	if y.run(y.Setup.Tuning.Bomb.Fuse - Second); y.Match().Phase != Playing || y.Player(raider).Alive() {
		t.Fatal("the round ended early, or the dead came back")
	}
	y.run(Second)
	y.mustHaveEnded(t, arena.Resistance, Detonated)
	if y.KillsBy(BombBlast) != 1 || y.Player(guard).Alive() {
		t.Errorf("kills: %+v", y.events(Kill))
	}
}

func TestPlantingNeedsASiteAndAnUnbrokenHold(t *testing.T) {
	y := bombYard(t)
	y.thaw()
	carrier, time := y.Bomb().Carrier, y.Setup.Tuning.Bomb.Plant
	y.put(carrier, at(66, 60))
	y.hold(carrier, 0, 0, Use)
	y.run(2 * time)
	y.put(carrier, at(62, 60))
	y.run(1)
	for range 3 {
		y.hold(carrier, 1, 0, Use|Fire)
		y.run(time - 10)
		if y.BombProgress() < fixed.One*9/10 || !y.pos(carrier).Within(at(62, 60), fixed.Metre/4) {
			t.Fatalf("progress %v at %v", y.BombProgress(), y.pos(carrier))
		}
		y.hold(carrier, 0, 0, 0)
		y.run(1)
	}
	if y.Bomb().State != Carried || y.BombProgress() != 0 {
		t.Errorf("%+v", *y.Bomb())
	}
}

func TestDefusingWinsAndAKitHalvesIt(t *testing.T) {
	for _, kit := range []bool{false, true} {
		y := bombYard(t)
		time := y.Setup.Tuning.Bomb.Defuse
		if kit {
			y.order(guard, BuyDefuser)
			time /= 2
		}
		y.plant()
		y.put(raider, at(61, 60))
		y.put(guard, at(63, 60))
		y.hold(raider, 0, 0, Use)
		y.hold(guard, 0, 0, Use)
		if y.run(time - 1); y.Bomb().State != Planted || y.Bomb().Worker != guard {
			t.Fatalf("with a kit %v: %+v", kit, *y.Bomb())
		}
		y.run(3)
		y.mustHaveEnded(t, arena.Metropolis, Disarmed)
	}
}

func TestARoundEndsByTimeOrWhenATeamIsDead(t *testing.T) {
	y := bombYard(t)
	y.thaw()
	y.run(y.Setup.Tuning.Bomb.Time)
	y.mustHaveEnded(t, arena.Metropolis, TimeUp)
	for _, team := range []arena.Team{arena.Metropolis, arena.Resistance} {
		y.nextRound()
		y.wipe(team)
		y.mustHaveEnded(t, team.Opponent(), Eliminated)
	}
}

func TestTheBombFallsWithItsCarrierAndOnlyAnAttackerTakesIt(t *testing.T) {
	for name, lose := range map[string]func(*yard, PlayerID){
		"a death":      func(y *yard, id PlayerID) { y.slay(guard, id, Pistol) },
		"a departure":  func(y *yard, id PlayerID) { y.command(Command{Kind: Leave, Player: id}) },
		"a spectator":  func(y *yard, id PlayerID) { y.command(Command{Kind: Spectate, Player: id}) },
		"handing over": func(y *yard, id PlayerID) { y.order(id, DropBomb) },
	} {
		y := bombYard(t)
		y.thaw()
		carrier := y.Bomb().Carrier
		y.put(carrier, at(100, 20))
		lose(y, carrier)
		y.put(guard, y.Bomb().Pos)
		if y.run(10); y.Bomb().State != Lying || !y.Bomb().Pos.Within(at(100, 20), 2*fixed.Metre) {
			t.Fatalf("after %s: %+v", name, *y.Bomb())
		}
		y.put(guard, at(10, 10))
		y.put(raider+otherRaider-carrier, y.Bomb().Pos)
		if y.run(1); y.Bomb().Carrier != raider+otherRaider-carrier {
			t.Errorf("after %s nobody could take it: %+v", name, *y.Bomb())
		}
	}
}

func TestALateJoinerAndARejoinerWaitForTheNextRound(t *testing.T) {
	y := bombYard(t)
	y.thaw()
	y.slay(raider, guard, Pistol)
	y.command(Command{Kind: Leave, Player: guard})
	y.command(joining(guard, arena.Metropolis, 0), joining(4, arena.Resistance, 0))
	if y.run(10 * Second); y.Player(guard).Alive() || y.Player(4).Alive() {
		t.Error("somebody spawned during a round")
	}
	if y.nextRound(); !y.Player(guard).Alive() || !y.Player(4).Alive() {
		t.Error("they never got to play")
	}
}

func TestBuyingNeedsMoneyTimeAndASpawnNearby(t *testing.T) {
	y := bombYard(t)
	for _, o := range []Order{Get(Rifle), Get(Knife), Get(Turret), Get(Pistol), BuyDefuser} {
		y.order(raider, o)
	}
	if money := y.Kit(raider).Money; money != 800 || len(y.events(Bought)) > 0 {
		t.Fatalf("%d left after %+v", money, y.events(Bought))
	}
	y.pay(raider, 5000)
	for _, o := range []Order{Get(Rifle), Get(Rifle), BuyArmour, BuyArmour, Get(Flash), Get(Flash), Get(Flash), Get(Flash)} {
		y.order(raider, o)
	}
	if money, items := y.Kit(raider).Money, y.Inventory(raider); money != 5800-2500-650-3*200 || y.Player(raider).Gun().Weapon != Rifle ||
		items[FlashSlot].Loaded != 3 || y.Player(raider).Armour != 100 {
		t.Fatalf("%d left, with %+v", money, items)
	}
	y.thaw()
	y.put(raider, at(150, 90))
	if y.MayBuy(raider, Get(Smoke)) || !y.MayBuy(otherRaider, Get(Smoke)) {
		t.Error("the shop isn't at the spawns")
	}
	if y.run(y.Setup.Tuning.Bomb.BuyTime); y.MayBuy(otherRaider, Get(Smoke)) {
		t.Error("the shop never shuts")
	}
}

func TestSurvivorsKeepTheirKitAndLosersArePaidMoreEachTime(t *testing.T) {
	y := bombYard(t)
	y.order(guard, Get(Revolver))
	y.order(raider, Get(Revolver))
	y.order(otherRaider, BuyArmour)
	y.thaw()
	y.slay(raider, guard, Revolver)
	y.wipe(arena.Metropolis)
	y.nextRound()
	if got := []int32{y.Kit(guard).Money, y.Kit(raider).Money}; !slices.Equal(got, []int32{100 + 1900, 100 + 300 + 3200}) {
		t.Errorf("money: %v", got)
	}
	if y.Player(guard).Gun().Weapon != Pistol || y.Player(raider).Gun().Weapon != Revolver || y.Player(otherRaider).Armour != 100 || y.Drops.Len() > 0 {
		t.Errorf("the dead has %v and the survivor %v", y.carried(guard), y.carried(raider))
	}
	if y.wipe(arena.Metropolis); y.Kit(guard).Money != 2000+2400 {
		t.Errorf("a second loss leaves %d", y.Kit(guard).Money)
	}
}

func TestANewNameCostsNoMoneyButAStrangerInheritsNone(t *testing.T) {
	y := bombYard(t)
	y.pay(guard, 1000)
	y.command(Command{Kind: Leave, Player: guard}, joining(guard, arena.Metropolis, 7))
	if y.Kit(guard).Money != 1800 {
		t.Errorf("%d after a new name", y.Kit(guard).Money)
	}
	stranger := joining(guard, arena.Metropolis, 0)
	stranger.Profile.Key[9]++
	if y.command(Command{Kind: Leave, Player: guard}, stranger); y.Kit(guard).Money != 800 {
		t.Errorf("a stranger starts with %d", y.Kit(guard).Money)
	}
}
