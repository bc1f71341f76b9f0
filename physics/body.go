package physics

import "hypersomnia/cosmos/fixed"

// Layers is a set of up to eight collision layers.
type Layers uint8

// Kind is what bodies of one sort have in common.
type Kind struct {
	Shape                    // at most 8 m in radius
	Kilograms   int32        // 1 to 100,000; keep the heaviest near 20 times the lightest
	Friction    fixed.Ratio  // 0 to 4; a contact uses the product of its two sides'
	Restitution fixed.Ratio  // 0 to 1; likewise. A wall has 1 for both.
	Drag        fixed.Metres // speed lost to the floor in a second; it slows spin too
	Upright     bool         // never spins

	// Two bodies collide if each Hits the other's Layer. Every body hits every wall.
	Layer, Hits Layers
}

// Wall is a shape that never moves. Its Layer matters to rays alone.
type Wall struct {
	Shape
	Pos   fixed.Vec
	Angle fixed.Angle
	Layer Layers
	// Gate, unless zero, is the game's own number for a wall that can be absent: see Gates.
	Gate uint16
}

// Body is the state of one rigid body.
type Body struct {
	Pos, Vel fixed.Vec
	Spin     int32 // Angle units a second
	Angle    fixed.Angle
	Kind     uint16 // index among the scene's kinds
	Owner    uint32 // the game's own tag

	// While the body is awake, the ticks for which it has hardly moved. While it
	// sleeps, its link in the index of sleepers.
	sleep uint32
}
