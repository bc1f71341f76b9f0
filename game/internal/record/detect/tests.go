package detect

// testID names one measurement. A kind of cheat may have several.
type testID uint8

const (
	snaps testID = iota
	dodges
	bodyTrigger // and one for each other mark
	leadTrigger
	throughWalls
	fastClock

	testCount
)

// test says how a measurement is judged and told.
type test struct {
	kind Kind
	name string
	// limit is what the share must pass even after the margin for chance is taken off.
	limit float64
	// least takes off that margin.
	least func(value, caution float64, samples []sample) float64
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
		snaps: {
			kind: Aimbot, name: "turns on to an enemy made in one tick",
			limit: 0.15, least: leastShare, fewest: 15, lacking: "too few turns on to enemies",
			claim: "The aim jumped on to an enemy in a single tick in %.0f%% of %d turns",
		},
		dodges: {
			kind: Aimbot, name: "share of a dodge followed within 100 ms",
			limit: 0.1, least: leastSlope, fewest: 60, lacking: "too little time with the aim near an enemy",
			claim: "Within 100 ms, sooner than a person can react, the aim followed %.0f%% of its target's changes of course, over %d moments",
		},
		bodyTrigger: {
			kind: Triggerbot, name: "trigger within 150 ms of the aim touching an enemy",
			limit: 0.5, least: leastShare, fewest: 30, lacking: noPulls,
			claim: "The trigger went down within 150 ms of the aim touching an enemy, and only then, in %.0f%% of %d cases",
		},
		leadTrigger: {
			kind: Triggerbot, name: "trigger within 150 ms of the aim touching the lead",
			limit: 0.5, least: leastShare, fewest: 30, lacking: noPulls,
			claim: "The trigger went down within 150 ms of the aim touching the point where a bullet would hit, and only then, in %.0f%% of %d cases",
		},
		throughWalls: {
			kind: Wallhack, name: "aim steered on to an enemy neither seen nor heard",
			limit: 0.1, least: leastShare, fewest: 20, lacking: "too few moments near hidden enemies",
			claim: "The aim moved, yet stayed on an enemy who could be neither seen nor heard, in %.0f%% of %d moments",
		},
		fastClock: {
			kind: Speedhack, name: "seconds in which the clock ran fast",
			limit: 0.15, least: leastShare, fewest: 20, lacking: "the track has too few of the server's arrival summaries",
			claim: "By the server's word, the client's clock ran ahead with no need to in %.0f%% of %d seconds",
		},
	}[id]
}
