package detect

// testID names one measurement. A kind of cheat may have several.
type testID uint8

const (
	snaps testID = iota
	dodges
	bodyTrigger // and one for each other mark
	leadTrigger
	throughWalls
	beforeMeeting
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
	const noPulls, noneHidden = "too few pulls of the trigger at enemies", "too few moments near hidden enemies"
	return [testCount]test{
		snaps: {Aimbot, "turns on to an enemy made in one tick", 0.15, 15, "too few turns on to enemies",
			"The aim jumped on to an enemy in a single tick in %.0f%% of %d turns"},
		dodges: {Aimbot, "share of a dodge followed within 100 ms", 0.08, 25, "too little shooting at enemies who dodged",
			"Within 100 ms, sooner than a person can react, the aim followed %.0f%% of each change of course, over %d dodges"},
		bodyTrigger: {Triggerbot, "trigger within 150 ms of the aim touching an enemy", 0.55, 30, noPulls,
			"The trigger went down within 150 ms of the aim touching an enemy, and only then, in %.0f%% of %d cases"},
		leadTrigger: {Triggerbot, "trigger within 150 ms of the aim touching the lead", 0.55, 30, noPulls,
			"The trigger went down within 150 ms of the aim touching the point where a bullet would hit, and only then, in %.0f%% of %d cases"},
		throughWalls: {Wallhack, "aim moving with an enemy neither seen nor heard", 0.15, 20, noneHidden,
			"The aim stayed on an enemy who could be neither seen nor heard, and moved with them, in %.0f%% of %d moments"},
		beforeMeeting: {Wallhack, "aim moving with an enemy about to come into view", 0.15, 10, noneHidden,
			"Just before enemies came into view, while they could be neither seen nor heard, the aim already moved with them in %.0f%% of %d moments"},
		fastClock: {Speedhack, "arrival summaries that show a fast clock", 0.15, 20, "the track has too few of the server's arrival summaries",
			"By the server's word, the client's clock ran ahead of the server's with no need to, in %.0f%% of %d spans"},
	}[id]
}
