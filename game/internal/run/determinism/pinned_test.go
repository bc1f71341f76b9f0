package determinism

import (
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/game/internal/sim/rules"
)

var repin = flag.Uint("repin", 0, "rewrite the pinned tuning and hashes of this ruleset, which must not be released")

// mayRepin says why a ruleset's pins may not be written, if they may not.
func mayRepin(ruleset rules.Ruleset) error {
	switch {
	case ruleset <= rules.Released:
		return fmt.Errorf("ruleset %d is released, and recordings depend on it: put the change in ruleset %d, as docs/determinism.md describes", ruleset, rules.Released+1)
	case ruleset > rules.Latest:
		return fmt.Errorf("there is no ruleset %d: rules.Latest is %d", ruleset, rules.Latest)
	}
	return nil
}

func TestReleasedRulesetsAreNeverRepinned(t *testing.T) {
	for ruleset := range rules.Latest + 2 {
		if open := ruleset > rules.Released && ruleset <= rules.Latest; open != (mayRepin(ruleset) == nil) {
			t.Errorf("ruleset %d: %v", ruleset, mayRepin(ruleset))
		}
	}
}

// pins is the files of one ruleset.
type pins struct {
	*testing.T
	ruleset rules.Ruleset
}

func eachRuleset(t *testing.T, test func(p pins, tuning rules.Tuning)) {
	if err := mayRepin(rules.Ruleset(*repin)); *repin != 0 && err != nil {
		t.Fatal(err)
	}
	for ruleset := rules.Ruleset(1); ruleset <= rules.Latest; ruleset++ {
		t.Run(fmt.Sprint("ruleset ", ruleset), func(t *testing.T) {
			p, tuning := pins{t, ruleset}, rules.DefaultTuning()
			tuning.Ruleset, tuning.Round.Deathmatch, tuning.Raid.Time = ruleset, 40*rules.Second, 40*rules.Second
			if err := tuning.UnmarshalBinary(p.file("tuning", tuning.Encode())); err != nil || tuning.Ruleset != ruleset {
				t.Fatalf("the pinned tuning is of ruleset %d: %v; %s", tuning.Ruleset, err, p.advice())
			}
			test(p, tuning)
		})
	}
}

// file returns the contents of a file, which -repin first replaces.
func (p pins) file(extension string, now []byte) []byte {
	path := fmt.Sprintf("testdata/ruleset-%d.%s", p.ruleset, extension)
	if rules.Ruleset(*repin) == p.ruleset {
		if err := os.WriteFile(path, now, 0o644); err != nil {
			p.Fatal(err)
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		p.Fatalf("%v; %s", err, p.advice())
	}
	return data
}

func (p pins) advice() string {
	if err := mayRepin(p.ruleset); err != nil {
		return err.Error()
	}
	return fmt.Sprintf("if the change is meant, run make repin RULESET=%d", p.ruleset)
}

func (p pins) compare(extension, got string) {
	if want := string(p.file(extension, []byte(got))); got != want {
		p.Errorf("the hashes have changed; %s\ngot:\n%swant:\n%s", p.advice(), got, want)
	}
}

// The matches have a map, inputs and a tuning of their own, so only a change to
// what a step computes, or a CPU or Chipmunk that computes it differently, moves these hashes.
func TestPinnedHashesOfMatchesWithTrucksBulletsAndTerrain(t *testing.T) {
	eachRuleset(t, func(p pins, tuning rules.Tuning) {
		var got strings.Builder
		for _, match := range []struct {
			name  string
			setup *rules.Setup
		}{
			{"skirmish", fixtures.Skirmish(rules.Deathmatch, tuning)},
			{"far-corner", fixtures.FarCorner(rules.Raid, tuning)},
		} {
			w := rules.NewWorld(match.setup)
			for range 12 {
				fixtures.Record(w, 5*rules.Second)
				fmt.Fprintf(&got, "%s %d %016x\n", match.name, w.Tick(), w.Rehash())
			}
			if s := w.Match().Stats; s.Kills < 5 || s.TruckMetres < 100 || s.MaxRiders < 2 || s.Rounds == 0 {
				p.Errorf("too little happened in %s: %+v", match.name, s)
			}
		}
		p.compare("hashes", got.String())
	})
}

// Events are pinned as well as states, since replays show them and the detectors read them.
func TestPinnedHashesOfEveryModeUnderRandomCommands(t *testing.T) {
	eachRuleset(t, func(p pins, tuning rules.Tuning) {
		tuning.Round.Results, tuning.Round.MinKills, tuning.Round.KillsAPlayer = rules.Second, 12, 2
		tuning.Raid.Winch, tuning.Raid.Return = 10, 5*rules.Second
		tuning.Truck.Health, tuning.Truck.WreckTime, tuning.Truck.IdleTime = 400, 2*rules.Second, 4*rules.Second
		tuning.Match.Results, tuning.Raid.Wins, tuning.Bomb.Wins, tuning.Solo.Kills = rules.Second, 2, 3, 8
		tuning.Bomb.Freeze, tuning.Bomb.Time, tuning.Bomb.Fuse = 2*rules.Second, 25*rules.Second, 12*rules.Second
		tuning.Bomb.Plant, tuning.Bomb.Defuse, tuning.Bomb.QuickDefuse, tuning.Money.Start = 30, 40, 20, 3000
		tuning.Solo.GunGameTime = 100 * rules.Second
		var got strings.Builder
		var happened [rules.EventKindCount]bool
		var used [rules.WeaponCount]bool
		for _, mode := range p.ruleset.Modes() {
			tuning.SetLimits(mode, 0, 0, mode == rules.Raid)
			w, frame, events := rules.NewWorld(fixtures.Skirmish(mode, tuning)), new(rules.Frame), crc32.NewIEEE()
			for range 4 * 60 * rules.Second {
				fixtures.Chaos(w, frame)
				for _, e := range rules.Step(w, frame) {
					happened[e.Kind], used[e.Weapon] = true, true
					fmt.Fprintf(events, "%d\n", []int64{
						int64(e.Kind), int64(e.Tick), int64(e.Player), int64(e.Victim), int64(e.Team), int64(e.Weapon), int64(e.Surface), int64(e.Serial),
						int64(e.Pos.X), int64(e.Pos.Y), int64(e.Angle), int64(e.Amount), int64(e.Earshot()),
					})
				}
				if w.Tick()%(20*rules.Second) == 0 {
					fmt.Fprintf(&got, "%s %d %016x %08x\n", mode, w.Tick(), w.Rehash(), events.Sum32())
				}
			}
		}
		if p.ruleset.Has(rules.Matches) {
			if kind := slices.Index(happened[rules.Footstep:], false); kind >= 0 {
				p.Errorf("no event of kind %d is pinned", int(rules.Footstep)+kind)
			}
			if weapon := slices.Index(used[:rules.BombBlast+1], false); weapon >= 0 {
				p.Errorf("no use of the %s is pinned", rules.Weapon(weapon))
			}
		}
		p.compare("chaos", got.String())
	})
}
