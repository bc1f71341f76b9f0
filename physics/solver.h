// What the C files share.
#pragma once

#include "boundary.h"

// A shape placed about a local origin, so that precision is the same all over the map.
typedef struct {
	cpVect centre;
	double radius; // of a circle; zero for a polygon
	int count;
	Side *sides;
} Figure;

// One of each of Chipmunk's shapes, pointed at a Figure when it is needed.
typedef struct {
	cpCircleShape circle;
	cpPolyShape polygon;
} Shapes;

typedef struct {
	cpBody body;
	int changed; // the solver's clock when a contact last changed its velocity
	bool turned; // whether sides is filled in
	Side sides[MAX_CORNERS];
} Solid;

typedef struct {
	cpArbiter arbiter;
	struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
	double closing[CP_MAX_CONTACTS_PER_ARBITER]; // speed of approach before solving
	Solid *a, *b;
	int pair;
	int solved; // the solver's clock when it was last solved
} Contact;

struct Solver {
	Shapes first, second;
	Solid ground;
	Solid *solids;
	Contact *contacts;
	int *tested; // for each pair, the solver's clock when it was last found apart
	size_t solid_capacity, contact_capacity, tested_capacity;
};

void shapes_init(Shapes *shapes, cpBody *body);
cpShape *shapes_use(Shapes *shapes, const Figure *figure, double margin);
void turn_sides(Side *to, const Side *from, int count, const Mover *mover);
Figure place(const Outline *outline, const Side *sides, cpVect centre, Side *room);
bool may_meet(const Figure *a, const Figure *b, cpVect motion, double skin, double graze);

// Rounds to an integer within the limit, favouring no direction. Exact halves
// are common, and there the last bit of a double, which differs between CPUs,
// would decide; so the threshold is a number that no calculation lands on.
static inline int32_t round_off_tie(double value, int32_t limit) {
	double size = cpfabs(value);
	int32_t rounded = size < limit ? (int32_t)(size + (1 - 0.49930946601699)) : size >= limit ? limit : 0;
	return value < 0 ? -rounded : rounded;
}
