// Rays, from Chipmunk's segment queries.
#include "solver.h"

// A hit must be this much nearer, as a share of the ray, to displace an earlier
// one. Otherwise the last bit would choose between two surfaces that are flush.
static const double NEARER = 1.37e-9;

static Figure figure_of(int32_t target, const KindData *kinds, const WallData *walls, const Side *sides,
	const Mover *movers, const RayData *ray, Side *room) {
	if (target < 0) {
		const WallData *wall = &walls[~target];
		return figure_at(&wall->outline, sides + wall->outline.first, wall->x - ray->x, wall->y - ray->y);
	}
	const Mover *mover = &movers[target];
	const Outline *outline = &kinds[mover->kind].outline;
	turn_sides(room, sides + outline->first, outline->count, mover);
	return figure_at(outline, room, mover->x - ray->x, mover->y - ray->y);
}

void solver_cast(Solver *s, const KindData *kinds, const WallData *walls, const Side *sides, const Mover *movers,
	RayData *rays, const Pair *pairs, int32_t pair_count) {
	for (int i = 0; i < pair_count;) {
		RayData *ray = &rays[pairs[i].a];
		cpVect end = cpv(ray->dx, ray->dy);
		cpSegmentQueryInfo first = {.alpha = 2};
		for (; i < pair_count && &rays[pairs[i].a] == ray; i++) {
			Side room[MAX_CORNERS];
			Figure figure = figure_of(pairs[i].b, kinds, walls, sides, movers, ray, room);
			cpSegmentQueryInfo hit;
			if (cpShapeSegmentQuery(shapes_use(&s->first, &figure, 0), cpvzero, end, 0, &hit) && hit.alpha < first.alpha - NEARER) {
				first = hit;
				ray->pair = i;
			}
		}
		if (ray->pair >= 0) {
			ray->dx = round_off_tie(end.x * first.alpha, INT32_MAX);
			ray->dy = round_off_tie(end.y * first.alpha, INT32_MAX);
			ray->nx = first.alpha > NEARER ? round_off_tie(first.normal.x * 65536, 65536) : 0;
			ray->ny = first.alpha > NEARER ? round_off_tie(first.normal.y * 65536, 65536) : 0;
		}
	}
}
