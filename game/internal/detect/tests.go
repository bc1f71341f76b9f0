package detect

// testID names one measurement. A kind of cheat may have several.
type testID uint8

const (
	snaps testID = iota
	dodges
	bodyTrigger // and one for each other mark
	leadTrigger
	throughWalls
	ambushes
	fastClock

	testCount
)

// test says how a measurement is judged and told.
type test struct {
	kind Kind
	name string
	// limit is what the share must pass even after the margin for chance is taken off.
	limit float64
	// fewest is how many samples it takes to judge at all.
	fewest int
	// lacking ends "not assessable: ...".
	lacking string
	// claim is a sentence with no full stop, and places for the share and the number of samples.
	claim string
}

func (id testID) test() test {
	const noPulls = "too few pulls of the trigger at enemies"
	return [testCount]test{
		snaps: {Aimbot, "turns on to an enemy made in one tick", 0.15, 15, "too few turns on to enemies",
			"The aim jumped on to an enemy in a single tick in %.0f%% of %d turns"},
		dodges: {Aimbot, "share of a dodge followed within 100 ms", 0.25, 25, "too little shooting at enemies who dodged",
			"Within 100 ms, sooner than a person can react, the aim followed %.0f%% of each change of course, over %d dodges"},
		bodyTrigger: {Triggerbot, "trigger within 150 ms of the aim touching an enemy", 0.55, 30, noPulls,
			"The trigger went down within 150 ms of the aim touching an enemy, and only then, in %.0f%% of %d cases"},
		leadTrigger: {Triggerbot, "trigger within 150 ms of the aim touching the lead", 0.55, 30, noPulls,
			"The trigger went down within 150 ms of the aim touching the point where a bullet would hit, and only then, in %.0f%% of %d cases"},
		throughWalls: {Wallhack, "share of a hidden enemy's movement that the aim followed", 0.3, 15, "too few moments near hidden enemies",
			"The aim followed %.0f%% of the movement of enemies who could be neither seen nor heard, over %d moments"},
		ambushes: {Wallhack, "aim already on an unseen and unheard enemy as they appeared", 0.5, 8, "too few moments near hidden enemies",
			"The aim was already on enemies who could be neither seen nor heard as they came out of cover, in %.0f%% of %d cases"},
		fastClock: {Speedhack, "arrival summaries with inputs too early or too many", 0.25, 6, "the track has too few of the server's arrival summaries",
			"By the server's word, inputs came too early or too fast for a true clock in %.0f%% of %d spans"},
	}[id]
}
