// One tick of rigid-body motion, from Chipmunk's collision and contact functions.
//
// Contacts are speculative: a pair that will meet during the tick gets a contact
// that lets it close the gap and no more. So nothing sinks deep or tunnels, and
// no impulse has to be remembered from the tick before.
#include "solver.h"

#include <limits.h>
#include <string.h>

// Each round looks for the pairs that the velocities so far bring together, and solves.
enum { ROUNDS = 3, ITERATIONS = 8, BOUNCE_ITERATIONS = 4 };

static const double DT = 1.0 / TICK_RATE;
static const double RADIANS = 2 * CP_PI / 65536; // in a unit of angle

// Thresholds avoid round numbers, for the reason given at round_off_tie.
static const double SKIN = 2.0137;        // a gap that counts as touching
static const double GRAZE = 30.4271;      // a coming overlap that isn't worth preventing
static const double SETTLED = 2.0713;     // a change of speed that isn't worth passing on
static const double IMPACT = 1024.3719;   // a closing speed that bounces and is reported
static const double SLOP = 10;            // an overlap that is left alone
static const double BIAS = 0.25;          // the share of the rest that is undone in a tick
static const double MAX_BIAS = 6 * 1024;  // and the fastest that it is undone

typedef struct {
	Solver *solver;
	const KindData *kinds;
	const WallData *walls;
	const Side *sides;
	Mover *movers;
	const Pair *pairs;
	int body_pairs, pair_count;

	// Contacts between bodies fill [0, bodies_end), and those with walls [body_pairs, walls_end).
	int bodies_end, walls_end;
	int clock; // counts the solving of contacts
} Step;

Solver *solver_new(void) {
	Solver *s = calloc(1, sizeof *s);
	if (s) {
		s->ground.changed = -1;
		shapes_init(&s->first, &s->ground.body);
		shapes_init(&s->second, &s->ground.body);
	}
	return s;
}

void solver_free(Solver *s) {
	free(s->solids);
	free(s->contacts);
	free(s->tested);
	free(s);
}

// Returns zeroed room for at least count items, reusing the old room if it will do.
static void *reserve(void *room, size_t *capacity, size_t count, size_t size) {
	if (room && count <= *capacity) {
		return room;
	}
	free(room);
	*capacity = count + count / 2 + 16;
	return calloc(*capacity, size);
}

static void load(Solid *solid, const Mover *mover, const KindData *kind) {
	cpBody *body = &solid->body;
	body->m_inv = kind->mass_inverse;
	body->i_inv = kind->moment_inverse;
	body->v = cpv(mover->vx, mover->vy);
	if (kind->drag > 0 && (mover->vx || mover->vy)) {
		body->v = cpvmult(body->v, cpfmax(0, 1 - kind->drag / cpvlength(body->v)));
	}
	body->w = mover->spin * RADIANS;
	body->w -= cpfclamp(body->w, -kind->spin_drag, kind->spin_drag);
	body->v_bias = cpvzero;
	body->w_bias = 0;
	solid->changed = 0;
	solid->turned = false;
}

static Figure mover_figure(Step *step, int index, cpVect centre, Side *room) {
	const Mover *mover = &step->movers[index];
	const Outline *outline = &step->kinds[mover->kind].outline;
	Solid *solid = &step->solver->solids[index];
	if (!solid->turned) {
		turn_sides(solid->sides, step->sides + outline->first, outline->count, mover);
		solid->turned = true;
	}
	return place(outline, solid->sides, centre, room);
}

// Fills in a contact's normal and points, from a to b, if the figures are within margin.
static bool touch(Solver *s, Contact *c, const Figure *a, const Figure *b, double margin) {
	// The margin goes on the shape that cpCollide puts first, a circle if there
	// is one: it misplaces the contact between a circle and a rounded polygon.
	bool swapped = a->count > 0 && b->count == 0;
	const cpShape *first = shapes_use(&s->first, swapped ? b : a, margin);
	const cpShape *second = shapes_use(&s->second, swapped ? a : b, 0);
	struct cpCollisionInfo info = cpCollide(first, second, 0, c->points);

	c->arbiter.count = info.count;
	c->arbiter.n = swapped ? cpvneg(info.n) : info.n;
	for (int i = 0; i < info.count; i++) {
		struct cpContact *point = &c->points[i];
		cpVect on_first = cpvsub(point->r1, cpvmult(info.n, margin)), on_second = point->r2;
		point->r1 = swapped ? on_second : on_first;
		point->r2 = cpvsub(swapped ? on_first : on_second, b->centre);
		point->jnAcc = point->jtAcc = 0;
	}
	return info.count > 0;
}

static void prepare(Contact *c, cpVect offset) {
	cpArbiter *arbiter = &c->arbiter;
	arbiter->contacts = c->points;
	arbiter->body_a = &c->a->body;
	arbiter->body_b = &c->b->body;
	arbiter->body_a->p = cpvzero;
	arbiter->body_b->p = offset;
	cpArbiterPreStep(arbiter, DT, SLOP, BIAS); // the header names these two the wrong way round
	for (int i = 0; i < arbiter->count; i++) {
		struct cpContact *point = &c->points[i];
		double gap = cpvdot(cpvadd(cpvsub(point->r2, point->r1), offset), arbiter->n);
		c->closing[i] = -normal_relative_velocity(arbiter->body_a, arbiter->body_b, point->r1, point->r2, arbiter->n);
		point->bounce = cpfmax(gap, 0) * TICK_RATE; // the solver allows this speed of approach
		point->bias = cpfmin(point->bias, MAX_BIAS);
	}
	c->solved = 0;
}

// Makes the contact of a pair, about the centre of its first body, if it needs one.
static bool collide(Step *step, int index, Solid *a, Solid *b, Contact *c) {
	Pair pair = step->pairs[index];
	const Mover *mover = &step->movers[pair.a];
	const KindData *kind = &step->kinds[mover->kind];
	double friction = kind->friction, restitution = kind->restitution;

	Side room_a[MAX_CORNERS], room_b[MAX_CORNERS];
	Figure figure_a = mover_figure(step, pair.a, cpvzero, room_a), figure_b;
	const WallData *wall = pair.b < 0 ? &step->walls[~pair.b] : NULL;
	const Mover *other = wall ? NULL : &step->movers[pair.b];
	cpVect offset = wall ? cpv(wall->x - mover->x, wall->y - mover->y) : cpv(other->x - mover->x, other->y - mover->y);
	if (cpveql(offset, cpvzero)) {
		offset.x = 1; // concentric shapes have no direction to part in
	}
	if (wall) {
		figure_b = place(&wall->outline, step->sides + wall->outline.first, offset, room_b);
	} else {
		figure_b = mover_figure(step, pair.b, offset, room_b);
		friction *= step->kinds[other->kind].friction;
		restitution *= step->kinds[other->kind].restitution;
	}

	cpVect motion = cpvmult(cpvsub(cpvadd(b->body.v, b->body.v_bias), cpvadd(a->body.v, a->body.v_bias)), DT);
	if (!may_meet(&figure_a, &figure_b, motion, SKIN, GRAZE) ||
		!touch(step->solver, c, &figure_a, &figure_b, cpvlength(motion) + SKIN)) {
		return false;
	}
	c->a = a;
	c->b = b;
	c->pair = index;
	c->arbiter.u = friction;
	c->arbiter.e = restitution;
	prepare(c, offset);
	return true;
}

// Tests the pairs that have no contact and whose velocities have changed. Reports whether any met.
static bool find_contacts(Step *step) {
	Solver *s = step->solver;
	bool found = false;
	for (int i = 0; i < step->pair_count; i++) {
		Pair pair = step->pairs[i];
		Solid *a = &s->solids[pair.a], *b = pair.b < 0 ? &s->ground : &s->solids[pair.b];
		if (a->changed <= s->tested[i] && b->changed <= s->tested[i]) {
			continue;
		}
		int *end = pair.b < 0 ? &step->walls_end : &step->bodies_end;
		s->tested[i] = step->clock;
		if (collide(step, i, a, b, &s->contacts[*end])) {
			s->tested[i] = INT_MAX;
			++*end;
			found = true;
		}
	}
	return found;
}

// Solves the contacts in [from, to) whose bodies have been disturbed since they
// were last solved, so only knots of bodies pay for every iteration. Reports whether any did work.
static bool solve_range(Step *step, int from, int to) {
	bool worked = false;
	for (Contact *c = step->solver->contacts + from; c < step->solver->contacts + to; c++) {
		if (c->a->changed < c->solved && c->b->changed < c->solved) {
			continue;
		}
		const cpBody *lighter = c->a->body.m_inv > c->b->body.m_inv ? &c->a->body : &c->b->body;
		cpVect v = lighter->v, v_bias = lighter->v_bias;
		cpArbiterApplyImpulse(&c->arbiter);
		c->solved = ++step->clock;
		if (cpvdistsq(v, lighter->v) + cpvdistsq(v_bias, lighter->v_bias) > SETTLED * SETTLED) {
			worked = true;
			c->a->changed = c->solved;
			c->b->changed = c->b == &step->solver->ground ? -1 : c->solved;
		}
	}
	return worked;
}

// Walls come last, so what the iterations leave unsolved is an overlap of bodies.
static void solve(Step *step, int iterations) {
	for (bool worked = true; worked && iterations > 0; iterations--) {
		worked = solve_range(step, 0, step->bodies_end);
		worked |= solve_range(step, step->body_pairs, step->walls_end);
	}
}

// Reports the hard hits among the contacts in [from, to), and sets them to rebound.
static Impact *rebound(Step *step, int from, int to, Impact *impact) {
	for (Contact *c = step->solver->contacts + from; c < step->solver->contacts + to; c++) {
		int hits = 0;
		double speed = 0;
		cpVect where = cpvzero;
		for (int i = 0; i < c->arbiter.count; i++) {
			struct cpContact *point = &c->points[i];
			if (c->closing[i] > IMPACT && point->jnAcc > SETTLED) {
				point->bounce = -c->closing[i] * c->arbiter.e;
				speed = cpfmax(speed, c->closing[i]);
				where = cpvadd(where, point->r1);
				hits++;
			}
		}
		if (hits > 0) {
			Pair pair = step->pairs[c->pair];
			const Mover *a = &step->movers[pair.a];
			*impact++ = (Impact){pair, a->x + a->dx + round_off_tie(where.x / hits, MAX_SPEED),
				a->y + a->dy + round_off_tie(where.y / hits, MAX_SPEED), round_off_tie(speed, 4 * MAX_SPEED)};
			c->solved = 0;
		}
	}
	return impact;
}

int32_t solver_step(Solver *s, const KindData *kinds, const WallData *walls, const Side *sides, Mover *movers,
	int32_t mover_count, const Pair *pairs, int32_t body_pairs, int32_t pair_count, Impact *impacts) {
	s->solids = reserve(s->solids, &s->solid_capacity, mover_count, sizeof *s->solids);
	s->contacts = reserve(s->contacts, &s->contact_capacity, pair_count, sizeof *s->contacts);
	s->tested = reserve(s->tested, &s->tested_capacity, pair_count, sizeof *s->tested);
	if (!s->solids || !s->contacts || !s->tested) {
		return -1;
	}
	memset(s->tested, -1, pair_count * sizeof *s->tested);
	s->ground.body.v = s->ground.body.v_bias = cpvzero;
	s->ground.body.w = s->ground.body.w_bias = 0;
	Step step = {s, kinds, walls, sides, movers, pairs, body_pairs, pair_count, .walls_end = body_pairs};

	for (int i = 0; i < mover_count; i++) {
		load(&s->solids[i], &movers[i], &kinds[movers[i].kind]);
	}
	for (int round = 0; round < ROUNDS && find_contacts(&step); round++) {
		solve(&step, ITERATIONS);
	}
	for (int i = 0; i < mover_count; i++) {
		const cpBody *body = &s->solids[i].body;
		movers[i].dx = round_off_tie((body->v.x + body->v_bias.x) * DT, MAX_SPEED / TICK_RATE);
		movers[i].dy = round_off_tie((body->v.y + body->v_bias.y) * DT, MAX_SPEED / TICK_RATE);
		movers[i].turn = round_off_tie((body->w + body->w_bias) * (DT / RADIANS), MAX_SPIN / TICK_RATE);
	}

	// The bodies have now closed their gaps, and can bounce from where they meet.
	Impact *end = rebound(&step, body_pairs, step.walls_end, rebound(&step, 0, step.bodies_end, impacts));
	if (end != impacts) {
		solve(&step, BOUNCE_ITERATIONS);
	}
	for (int i = 0; i < mover_count; i++) {
		const cpBody *body = &s->solids[i].body;
		movers[i].vx = round_off_tie(body->v.x, MAX_SPEED);
		movers[i].vy = round_off_tie(body->v.y, MAX_SPEED);
		movers[i].spin = round_off_tie(body->w * (1 / RADIANS), MAX_SPIN);
	}
	return (int32_t)(end - impacts);
}

uint64_t solver_fingerprint(const Solver *s, int32_t mover_count) {
	uint64_t hash = 0;
	for (int i = 0; i < mover_count; i++) {
		uint64_t bits;
		memcpy(&bits, &s->solids[i].body.v.x, sizeof bits);
		hash = (hash ^ bits) * 0x9e3779b97f4a7c15;
	}
	return hash;
}
