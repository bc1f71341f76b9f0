package detect

import "hypersomnia/game/internal/sim/rules"

// testID names one measurement. A kind of cheat may have several.
type testID uint8

const (
	locks testID = iota
	dodges
	servos
	instantTrigger
	delayedTrigger
	throughWalls
	fastClock

	testCount
)

// test says how a measurement is counted, judged and told.
type test struct {
	kind Kind
	// The key is stored with tallies. The claim is a sentence with no full stop, and places for the signs and the encounters.
	key, name, claim string
	// honest is set above what modelled players were measured to do, since people differ more than a model of them.
	honest honesty
	// Encounters count as one unless they begin apart, or apartOfOne if they are with the same enemy.
	apart, apartOfOne rules.Tick
}

const (
	fight = 2 * rules.Second
	// noFights is what the tests of aim and trigger lack.
	noFights = "too few fights with the aim near an enemy"
)

var tests = [testCount]test{
	locks: {
		kind: Aimbot, key: "lock", name: "Aim stays exactly on a moving enemy",
		claim:  "The aim stayed within 0.15° of a moving enemy, which is under a pixel, in %d of %d fights",
		honest: honesty{0.002, 400}, apart: fight,
	},
	dodges: {
		kind: Aimbot, key: "dodge", name: "Aim follows a dodge before it can be seen",
		claim:  "The aim followed an enemy's changes of course within 83 ms, sooner than a person can see them, in %d of %d fights",
		honest: honesty{0.005, 400}, apart: fight,
	},
	servos: {
		kind: Aimbot, key: "servo", name: "Aim closes in by a steady share each tick",
		claim:  "The aim closed on an enemy by a steady share of its error in each tick, and not in strokes, in %d of %d fights",
		honest: honesty{0.007, 250}, apart: fight,
	},
	instantTrigger: {
		kind: Triggerbot, key: "instant_trigger", name: "Trigger is down exactly while the aim is on an enemy",
		claim:  "The trigger went down and up in the very ticks in which the aim met and left an enemy, in %d of %d fights",
		honest: honesty{0.003, 300}, apart: fight,
	},
	delayedTrigger: {
		kind: Triggerbot, key: "delayed_trigger", name: "Trigger follows each touch by 67 to 133 ms",
		claim:  "The trigger went down 67 to 133 ms after the aim touched an enemy, time after time, in %d of %d fights",
		honest: honesty{0.005, 400}, apart: fight,
	},
	throughWalls: {
		kind: Wallhack, key: "walls", name: "Aim moves with an enemy neither seen nor heard",
		claim:  "The aim moved with an enemy who could be neither seen nor heard, on %d of %d occasions",
		honest: honesty{0.004, 600}, apart: rules.Second, apartOfOne: 4 * rules.Second,
	},
	fastClock: {
		kind: Speedhack, key: "clock", name: "Clock runs fast",
		claim:  "By the server's word, the client's clock ran ahead with no need to in %d of %d spells of ten seconds",
		honest: honesty{0.01, 60},
	},
}

// lacking ends "not assessable: ...".
var lacking = [KindCount]string{
	Aimbot: noFights, Triggerbot: noFights,
	Wallhack:  "too few occasions with a hidden enemy near",
	Speedhack: "the track has too few of the server's arrival summaries",
}

// examine runs the tests on an encounter. Each bar is one that under 1 in 200 honest encounters pass.
func (s *subject) examine(enemy rules.PlayerID, secret bool, c course) {
	if secret {
		const bar = 0.6
		if strayed, from, to := c.straying(); strayed < bar {
			s.tally(throughWalls, sample{from: c[from].at, at: c[(from+to)/2].at, to: c[to].at, other: enemy, sign: true})
		}
		return
	}
	count := func(id testID, told, sign bool) {
		if told {
			s.tally(id, sample{from: c[0].at, at: c[len(c)/2].at, to: c[len(c)-1].at, other: enemy, sign: sign})
		}
	}
	degrees, told := c.looseness()
	count(locks, told, degrees < 0.15)
	score, told := c.prescience()
	count(dodges, told, score > 8)
	score, told = c.servo()
	count(servos, told, score > 7)
	share, told := c.obedience(timing{0, 0})
	count(instantTrigger, told, share > 0.52)
	share, told = c.obedience(timing{4, 8})
	count(delayedTrigger, told, share > 0.65)
}
