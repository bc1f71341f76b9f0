package main

import (
	"fmt"

	"hypersomnia/cosmos"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/physics"
)

func physicsRows(t *table) error {
	for _, c := range []struct {
		bodies      int
		spatialHash bool
		goal        target
	}{{bodies: 16}, {bodies: 100, goal: atMost(0.6)}, {bodies: 1000, goal: atMost(0.5)}, {bodies: 1000, spatialHash: true}, {bodies: 10000}} {
		times, err := compareCrowds(t, fixtures.NewCrowd(c.bodies), c.spatialHash)
		if err != nil {
			return err
		}
		beside := "cpSpaceStep, live space"
		if c.spatialHash {
			beside += " with a spatial hash"
		}
		t.times(fmt.Sprintf("Physics step, %d awake bodies", c.bodies), beside, times, c.goal)
	}
	return nil
}

// compareCrowds times the steps alone, and not the pushes between them.
func compareCrowds(t *table, crowd fixtures.Crowd, spatialHash bool) (comparison, error) {
	scene, err := physics.NewScene(crowd.Size, crowd.Kinds, nil)
	if err != nil {
		return comparison{}, err
	}
	bodies, stepper, live := physics.NewBodies(cosmos.New(), scene, len(crowd.Bodies)), physics.NewStepper(), newSpace(crowd, spatialHash)
	defer stepper.Close()
	defer live.free()
	for _, body := range crowd.Bodies {
		bodies.Add(body)
	}

	var ourTick, theirTick int
	ours := job(func(timed func(func())) {
		for slot := range bodies.Slots() {
			id, body := bodies.At(slot)
			bodies.Edit(id).Vel = crowd.Steer(ourTick, slot, body.Vel)
		}
		ourTick++
		timed(func() { stepper.Step(bodies) })
	})
	theirs := job(func(timed func(func())) {
		live.steer(crowd, theirTick)
		theirTick++
		timed(live.step)
	})
	// The bodies start apart, so let them mingle first.
	for range 120 {
		ours.sample()
		theirs.sample()
	}
	return t.compare(ours, theirs), nil
}
