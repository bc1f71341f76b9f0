package main

/*
#cgo linux LDFLAGS: -l:libchipmunk.a -lm
#cgo !linux LDFLAGS: -lchipmunk -lm
#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <unistd.h>

// A debug build of Chipmunk prints a banner on standard output, where the table goes.
static cpSpace *new_space(void) {
	int out = dup(1);
	dup2(2, 1);
	cpSpace *space = cpSpaceNew();
	fflush(stdout);
	dup2(out, 1);
	close(out);
	return space;
}
*/
import "C"

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/fixtures"
	"hypersomnia/physics"
)

// space is a crowd in a live cpSpace, with its tree, contact cache and warm starting.
type space struct {
	live   *C.cpSpace
	bodies []*C.cpBody
	shapes []*C.cpShape
}

func vect(v fixed.Vec) C.cpVect { return C.cpVect{x: C.double(v.X.Float()), y: C.double(v.Y.Float())} }

// newSpace gives the space the slop of package physics, and two iterations fewer than its default.
func newSpace(crowd fixtures.Crowd, spatialHash bool) *space {
	s := &space{live: C.new_space()}
	C.cpSpaceSetIterations(s.live, 8)
	C.cpSpaceSetCollisionSlop(s.live, 0.01)
	if spatialHash {
		C.cpSpaceUseSpatialHash(s.live, 2, C.int(10*len(crowd.Bodies)))
	}
	const thickness = 2
	size := vect(crowd.Size)
	for _, bounds := range []C.cpBB{
		{l: -thickness, r: 0, b: 0, t: size.y}, {l: size.x, r: size.x + thickness, b: 0, t: size.y},
		{l: 0, r: size.x, b: -thickness, t: 0}, {l: 0, r: size.x, b: size.y, t: size.y + thickness},
	} {
		s.addShape(C.cpBoxShapeNew2(C.cpSpaceGetStaticBody(s.live), bounds, 0), fixed.One, fixed.One)
	}
	for _, body := range crowd.Bodies {
		s.addBody(body, &crowd.Kinds[body.Kind])
	}
	return s
}

func (s *space) addBody(from physics.Body, kind *physics.Kind) {
	body := C.cpSpaceAddBody(s.live, C.cpBodyNew(0, 0))
	C.cpBodySetPosition(body, vect(from.Pos))
	C.cpBodySetAngle(body, C.double(from.Angle.Radians()))
	s.bodies = append(s.bodies, body)

	var corners []C.cpVect
	for _, corner := range kind.Corners() {
		corners = append(corners, vect(corner))
	}
	var shape *C.cpShape
	if corners == nil {
		shape = C.cpCircleShapeNew(body, C.double(kind.Radius().Float()), C.cpVect{})
	} else {
		shape = C.cpPolyShapeNewRaw(body, C.int(len(corners)), &corners[0], 0)
	}
	C.cpShapeSetMass(shape, C.double(kind.Kilograms))
	s.addShape(shape, kind.Friction, kind.Restitution)
}

func (s *space) addShape(shape *C.cpShape, friction, restitution fixed.Ratio) {
	C.cpShapeSetFriction(shape, C.double(friction.Float()))
	C.cpShapeSetElasticity(shape, C.double(restitution.Float()))
	s.shapes = append(s.shapes, C.cpSpaceAddShape(s.live, shape))
}

func (s *space) steer(crowd fixtures.Crowd, tick int) {
	for i, body := range s.bodies {
		v := C.cpBodyGetVelocity(body)
		C.cpBodySetVelocity(body, vect(crowd.Steer(tick, i, fixed.Vec{X: fixed.FromFloat(float64(v.x)), Y: fixed.FromFloat(float64(v.y))})))
	}
}

func (s *space) step() { C.cpSpaceStep(s.live, 1.0/60) }

func (s *space) free() {
	C.cpSpaceFree(s.live)
	for _, shape := range s.shapes {
		C.cpShapeFree(shape)
	}
	for _, body := range s.bodies {
		C.cpBodyFree(body)
	}
}
