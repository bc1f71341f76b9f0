// The boundary between Go and Chipmunk. Lengths are in units of 1/1024 m, times
// in seconds, and angles in 1/65536 of a turn. C keeps no pointer that Go passes.
#pragma once

// A fused multiply-add rounds differently from CPU to CPU. GCC leaves it out under -std=c11.
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif

#include <chipmunk/chipmunk_private.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_CORNERS = 8, TICK_RATE = 60, MAX_SPEED = 128 << 10, MAX_SPIN = 8 << 16 };

// A corner of a polygon, and the outward normal of the side that ends there.
typedef struct cpSplittingPlane Side;

// A polygon's run of sides, or a circle if it has none. A kind's polygon lies within its radius.
typedef struct {
	int32_t first, count, radius;
} Outline;

typedef struct {
	Outline outline;
	int32_t unused; // aligns the doubles on every target
	double mass_inverse, moment_inverse, friction, restitution;
	double drag, spin_drag; // speed, and radians a second, lost in a tick
} KindData;

typedef struct {
	Outline outline; // already turned
	int32_t x, y;
} WallData;

// A body that takes part in a step or a cast. A step rewrites its velocity and
// spin, and fills in how far it moved and turned.
typedef struct {
	int32_t x, y, sin, cos, kind;
	int32_t vx, vy, spin;
	int32_t dx, dy, turn;
} Mover;

// Two things that may touch: a mover or a ray, and then a mover or, if negative, the wall ~b.
typedef struct {
	int32_t a, b;
} Pair;

typedef struct {
	Pair pair;
	int32_t x, y, speed;
} Impact;

typedef struct {
	int32_t x, y, dx, dy;
	int32_t pair;   // the one that it hits first, or -1; dx and dy then end at the hit
	int32_t nx, ny; // the surface's normal, or zero if the ray starts inside
} RayData;

typedef struct Solver Solver;

Solver *solver_new(void);
void solver_free(Solver *s);

// Advances the movers by a tick. Pairs of movers come before pairs with walls.
// Returns the number of impacts, at most one a pair, or -1 if memory ran out.
int32_t solver_step(Solver *s, const KindData *kinds, const WallData *walls, const Side *sides, Mover *movers,
	int32_t mover_count, const Pair *pairs, int32_t body_pairs, int32_t pair_count, Impact *impacts);

// Finds each ray's first hit. A ray's pairs are adjacent.
void solver_cast(Solver *s, const KindData *kinds, const WallData *walls, const Side *sides, const Mover *movers,
	RayData *rays, const Pair *pairs, int32_t pair_count);

// Hashes the velocities of the last step's first movers before they were rounded.
uint64_t solver_fingerprint(const Solver *s, int32_t mover_count);
