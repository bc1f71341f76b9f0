package main

import "errors"

func mapRows(t *table) error {
	heights, err := goBench("./cosmos/terrain", "Heights/island-1024", "1x")
	if err != nil {
		return err
	}
	bytes := func(codec string) float64 { return heights.get("Heights/island-1024/" + codec + " bytes") }
	const work = "Heights of a generated 1,024 m island"
	t.sizes(work, "the base scheme", bytes("predictive"), bytes("base"), atMost(0.7))
	t.sizes(work, "16-bit PNG", bytes("predictive"), bytes("png16"), target{})
	t.sizes(work, "gzip", bytes("predictive"), bytes("gzip16"), target{})

	load, err := goBench("./game/internal/sim/arena/design", "Load/(256|4096)", t.sampling.String())
	if err != nil {
		return err
	}
	t.times("Loading a square metre of a 4,096 m map", "of a 256 m map", load.times("Load/4096 ns/m2", "Load/256 ns/m2"), target{})
	t.sizes("Memory for that square metre", "of a 256 m map", load.get("Load/4096 B/m2"), load.get("Load/256 B/m2"), target{})

	stroke, err := goBench("./game/internal/screens/editor/draft", "Stroke/^raise$", t.sampling.String())
	if err != nil {
		return err
	}
	t.times("A brush stroke on a 4,096 m map", "on a 256 m map", stroke.times("Stroke/raise/4096 ns/op", "Stroke/raise/256 ns/op"), target{})

	change, err := goBench("./game/internal/run/hosting", "ChangeToForty", "3x")
	if err != nil {
		return err
	}
	t.figure("Milliseconds of the longest tick in a change to the 40 MB world", change.get("ChangeToFortyMegabytes most-ms/tick"), atMost(17))
	return errors.Join(heights.err(), load.err(), stroke.err(), change.err())
}

func atlasRows(t *table) error {
	packing, err := goBench("./game/rectpack", "Pack500", "1x")
	if err != nil {
		return err
	}
	t.figure("Share of an atlas that 500 mixed rectangles fill", packing.get("Pack500 %full")/100, atLeast(0.9))
	return packing.err()
}
