// What the C files share.
#pragma once

#include "boundary.h"

// A turned shape, placed about a local origin so that precision is the same all over the map.
typedef struct {
	cpVect centre;
	double radius; // of a circle; zero for a polygon
	int count;
	const Side *sides; // about the centre
} Figure;

// One of each of Chipmunk's shapes, made to stand for a Figure when it is needed.
typedef struct {
	cpCircleShape circle;
	cpPolyShape polygon;
	Side sides[MAX_CORNERS];
} Shapes;

typedef struct {
	cpArbiter arbiter;
	struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
	double closing[CP_MAX_CONTACTS_PER_ARBITER]; // speed of approach before solving
} Contact;

// Memory that is kept between steps, though its contents are not.
typedef struct {
	char *bytes;
	size_t size;
} Room;

struct Solver {
	Shapes first, second;
	Room room; // starts with the last step's cpBodies
};

void shapes_init(Shapes *shapes);
cpShape *shapes_use(Shapes *shapes, const Figure *figure, double margin);
void turn_sides(Side *to, const Side *from, int count, const Mover *mover);
bool may_meet(const Figure *a, const Figure *b, const cpVect *motion, double skin, double graze, const Side **nearest);
cpCollisionID first_guess(const Figure *a, const Figure *b, const Side *nearest);

static inline Figure figure_at(const Outline *outline, const Side *turned, double x, double y) {
	return (Figure){{x, y}, outline->count ? 0 : outline->radius, outline->count, turned};
}

// Rounds to an integer within the limit, favouring no direction. Exact halves
// are common, and there the last bit of a double, which differs between CPUs,
// would decide; so the threshold is a number that no calculation lands on.
static inline int32_t round_off_tie(double value, int32_t limit) {
	// Chipmunk's minimum also turns a NaN into the limit.
	return (int32_t)copysign(cpfmin(fabs(value) + (1 - 0.49930946601699), limit), value);
}
