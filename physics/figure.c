// Shapes about a local origin, and a cheap test that spares most calls to cpCollide.
#include "solver.h"

static const double TIE = 0.3719; // gaps that differ by less are alike

void shapes_init(Shapes *shapes) {
	const cpVect triangle[] = {{0, 0}, {1, 0}, {0, 1}};
	cpCircleShapeInit(&shapes->circle, NULL, 1, cpvzero);
	cpPolyShapeInitRaw(&shapes->polygon, NULL, 3, triangle, 0);
	shapes->polygon.planes = shapes->sides;
}

// Returns the figure as a shape of Chipmunk's, grown by a margin.
cpShape *shapes_use(Shapes *shapes, const Figure *figure, double margin) {
	cpShape *shape;
	if (figure->count == 0) {
		shapes->circle.tc = figure->centre;
		shapes->circle.r = figure->radius + margin;
		shape = &shapes->circle.shape;
	} else {
		for (int i = 0; i < figure->count; i++) {
			shapes->sides[i] = (Side){cpvadd(figure->sides[i].v0, figure->centre), figure->sides[i].n};
		}
		shapes->polygon.count = figure->count;
		shapes->polygon.r = margin;
		shape = &shapes->polygon.shape;
	}
	// cpCollide reads the box's centre alone, as its first guess at an axis.
	shape->bb = cpBBNewForCircle(figure->centre, 0);
	return shape;
}

// The sine and cosine come from Go's table, because maths libraries differ.
void turn_sides(Side *to, const Side *from, int count, const Mover *mover) {
	cpVect rotation = cpv(mover->cos / 65536.0, mover->sin / 65536.0);
	for (int i = 0; i < count; i++) {
		to[i] = (Side){cpvrotate(from[i].v0, rotation), cpvrotate(from[i].n, rotation)};
	}
}

// Returns the least of a figure's points along a unit axis, measured from its centre.
static inline double least(const Figure *f, cpVect axis) {
	if (f->count == 4) { // most are boxes, and this spares them a loop
		const Side *s = f->sides;
		return cpfmin(cpfmin(cpvdot(s[0].v0, axis), cpvdot(s[1].v0, axis)), cpfmin(cpvdot(s[2].v0, axis), cpvdot(s[3].v0, axis)));
	}
	double low = -f->radius;
	for (int i = 0; i < f->count; i++) {
		low = cpfmin(low, cpvdot(f->sides[i].v0, axis));
	}
	return low;
}

// The gaps between two figures along some axes. Convex figures overlap if no axis has a gap.
typedef struct {
	int count;
	double now[2 * MAX_CORNERS];        // at the start of the tick
	double throughout[2 * MAX_CORNERS]; // at their narrowest during it
	double widest_now, widest_throughout;
} Gaps;

static inline void add_gap(Gaps *gaps, double now, double growth) {
	double throughout = now + 0.5 * (growth - fabs(growth)); // without a branch, which would be a coin toss
	gaps->now[gaps->count] = now;
	gaps->throughout[gaps->count++] = throughout;
	gaps->widest_now = cpfmax(gaps->widest_now, now);
	gaps->widest_throughout = cpfmax(gaps->widest_throughout, throughout);
}

// Returns the first axis whose gap is now about the widest.
static inline int widest_axis(const Gaps *gaps) {
	unsigned widest = 1u << (gaps->count - 1);
	for (int i = 0; i < gaps->count; i++) {
		widest |= (unsigned)(gaps->now[i] > gaps->widest_now - TIE) << i;
	}
	return __builtin_ctz(widest);
}

static inline void add_sides(Gaps *gaps, const Figure *a, const Figure *b, cpVect motion) {
	cpVect offset = cpvsub(b->centre, a->centre);
	for (const Side *side = a->sides; side < a->sides + a->count; side++) {
		add_gap(gaps, cpvdot(cpvsub(offset, side->v0), side->n) + least(b, side->n), cpvdot(motion, side->n));
	}
}

// Adds the axis from a circle's centre to the nearest corner, or the centre, of another figure.
static inline void add_circle(Gaps *gaps, const Figure *circle, const Figure *other, cpVect motion) {
	cpVect offset = cpvsub(other->centre, circle->centre);
	double shortest = INFINITY;
	int nearest = 0;
	for (int i = 0; i < other->count; i++) {
		double length = cpvlengthsq(cpvadd(offset, other->sides[i].v0));
		nearest += (length < shortest - TIE) * (i - nearest);
		shortest = cpfmin(shortest, length);
	}
	cpVect axis = cpvnormalize(other->count ? cpvadd(offset, other->sides[nearest].v0) : offset);
	add_gap(gaps, cpvdot(offset, axis) + least(other, axis) - circle->radius, cpvdot(motion, axis));
}

// Reports whether two figures press on each other across a gap within skin, or
// will overlap by more than graze while b makes a motion relative to a. Ignoring
// grazes lets a body slide over the joint between two walls. If either is a
// polygon, nearest is set to the side that faces the other figure.
bool may_meet(const Figure *a, const Figure *b, const cpVect *motion, double skin, double graze, const Side **nearest) {
	Gaps gaps;
	gaps.count = 0;
	gaps.widest_now = gaps.widest_throughout = -INFINITY;
	add_sides(&gaps, a, b, *motion);
	if (gaps.widest_throughout <= skin) {
		add_sides(&gaps, b, a, cpvneg(*motion));
	}
	if (gaps.widest_throughout > skin) {
		return false;
	}
	int axis = gaps.count ? widest_axis(&gaps) : 0;
	*nearest = axis < a->count ? &a->sides[axis] : b->count ? &b->sides[axis - a->count] : NULL;
	if (a->count == 0 || b->count == 0) {
		double widest_side = gaps.widest_now;
		add_circle(&gaps, a->count ? b : a, a->count ? a : b, a->count ? cpvneg(*motion) : *motion);
		axis = gaps.widest_now > widest_side + TIE ? gaps.count - 1 : axis;
	}
	if (gaps.widest_throughout > -graze) {
		return (gaps.widest_now <= skin) & (gaps.widest_throughout < gaps.throughout[axis] + TIE);
	}
	if (gaps.widest_now <= skin) {
		return true;
	}
	// Their paths may still pass side by side.
	cpVect across = cpvperp(cpvnormalize(*motion)), offset = cpvsub(b->centre, a->centre);
	across = cpvdot(offset, across) < 0 ? cpvneg(across) : across;
	return cpvdot(offset, across) + least(b, across) + least(a, cpvneg(across)) <= -graze;
}

// Returns the ID that cpCollide(a, b) would have cached from the tick before, so
// that its search starts at the answer: the two ends of the nearest side, each
// with the other figure's nearest corner.
cpCollisionID first_guess(const Figure *a, const Figure *b, const Side *nearest) {
	if (!nearest) {
		return 0;
	}
	bool on_a = (uintptr_t)nearest - (uintptr_t)a->sides < a->count * sizeof(Side);
	const Figure *owner = on_a ? a : b, *other = on_a ? b : a;
	unsigned end = (unsigned)(nearest - owner->sides), start = (end ? end : (unsigned)owner->count) - 1, corner = 0;
	double low = INFINITY;
	for (int i = 0; i < other->count; i++) {
		double along = cpvdot(other->sides[i].v0, nearest->n);
		corner += (along < low - TIE) * (i - corner);
		low = cpfmin(low, along);
	}
	return on_a ? start << 24 | corner << 16 | end << 8 | corner : corner << 24 | start << 16 | corner << 8 | end;
}
