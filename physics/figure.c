// Shapes about a local origin, and a cheap test that spares most calls to cpCollide.
#include "solver.h"

static const double TIE = 0.3719; // gaps that differ by less are alike

void shapes_init(Shapes *shapes, cpBody *body) {
	const cpVect triangle[] = {{0, 0}, {1, 0}, {0, 1}};
	cpCircleShapeInit(&shapes->circle, body, 1, cpvzero);
	cpPolyShapeInitRaw(&shapes->polygon, body, 3, triangle, 0);
}

// Returns the figure as a shape of Chipmunk's, grown by a margin.
cpShape *shapes_use(Shapes *shapes, const Figure *figure, double margin) {
	cpShape *shape;
	if (figure->count == 0) {
		shapes->circle.tc = figure->centre;
		shapes->circle.r = figure->radius + margin;
		shape = &shapes->circle.shape;
	} else {
		shapes->polygon.planes = figure->sides;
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

// Moves turned sides to a centre, writing them into room.
Figure place(const Outline *outline, const Side *sides, cpVect centre, Side *room) {
	for (int i = 0; i < outline->count; i++) {
		room[i] = (Side){cpvadd(sides[i].v0, centre), sides[i].n};
	}
	return (Figure){centre, outline->count ? 0 : outline->radius, outline->count, room};
}

// Returns the least of a figure's points along a unit axis.
static inline double least(const Figure *f, cpVect axis) {
	if (f->count == 0) {
		return cpvdot(f->centre, axis) - f->radius;
	}
	double low = cpvdot(f->sides[0].v0, axis);
	for (int i = 1; i < f->count; i++) {
		low = cpfmin(low, cpvdot(f->sides[i].v0, axis));
	}
	return low;
}

// The widest gaps on the axes tried so far. Two convex figures overlap if no axis has a gap.
typedef struct {
	double now;        // at the start of the tick
	double later;      // the narrowest that the same axis gets during the tick
	double throughout; // the widest of any axis's narrowest
} Gaps;

static inline void widen(Gaps *gaps, double gap, double growth) {
	double narrowest = gap + cpfmin(growth, 0);
	if (gap > gaps->now + TIE) {
		gaps->now = gap;
		gaps->later = narrowest;
	}
	gaps->throughout = cpfmax(gaps->throughout, narrowest);
}

// Tries the axis from a circle's centre to the nearest corner, or the centre, of another figure.
static inline void widen_by_circle(Gaps *gaps, const Figure *circle, const Figure *other, cpVect motion) {
	cpVect nearest = other->count ? other->sides[0].v0 : other->centre;
	for (int i = 1; i < other->count; i++) {
		if (cpvdistsq(other->sides[i].v0, circle->centre) < cpvdistsq(nearest, circle->centre)) {
			nearest = other->sides[i].v0;
		}
	}
	cpVect axis = cpvnormalize(cpvsub(nearest, circle->centre));
	widen(gaps, least(other, axis) - cpvdot(circle->centre, axis) - circle->radius, cpvdot(motion, axis));
}

static inline void widen_by_sides(Gaps *gaps, const Figure *a, const Figure *b, cpVect motion, double skin) {
	for (int i = 0; i < a->count && gaps->throughout <= skin; i++) {
		const Side *side = &a->sides[i];
		widen(gaps, least(b, side->n) - cpvdot(side->v0, side->n), cpvdot(motion, side->n));
	}
}

// Reports whether two figures press on each other across a gap within skin, or
// will overlap by more than graze while b makes a motion relative to a. Ignoring
// grazes lets a body slide over the joint between two walls.
bool may_meet(const Figure *a, const Figure *b, cpVect motion, double skin, double graze) {
	Gaps gaps = {-INFINITY, -INFINITY, -INFINITY};
	widen_by_sides(&gaps, a, b, motion, skin);
	widen_by_sides(&gaps, b, a, cpvneg(motion), skin);
	if (gaps.throughout > skin) {
		return false;
	}
	if (a->count == 0) {
		widen_by_circle(&gaps, a, b, motion);
	} else if (b->count == 0) {
		widen_by_circle(&gaps, b, a, cpvneg(motion));
	}
	if (gaps.throughout > -graze) {
		return gaps.now <= skin && gaps.throughout < gaps.later + TIE;
	}
	if (gaps.now <= skin) {
		return true;
	}
	cpVect left = cpvperp(cpvnormalize(motion)), right = cpvneg(left);
	return cpfmax(least(b, left) + least(a, right), least(b, right) + least(a, left)) <= -graze;
}
