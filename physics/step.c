// One tick of rigid-body motion, from Chipmunk's collision and contact functions.
//
// Contacts are speculative: a pair that will meet during the tick gets a contact
// that lets it close the gap and no more. So nothing sinks deep or tunnels, and
// no impulse has to be remembered from the tick before.
#include "solver.h"

#include <limits.h>
#include <string.h>

// Each round looks for the pairs that the velocities so far bring together, and solves.
enum { ROUNDS = 3, ITERATIONS = 6 };

static const double DT = 1.0 / TICK_RATE;
static const double RADIANS = 2 * CP_PI / 65536; // in a unit of angle

// Thresholds avoid round numbers, for the reason given at round_off_tie.
static const double SKIN = 2.0137;        // a gap that counts as touching
static const double GRAZE = 30.4271;      // a coming overlap that isn't worth preventing
static const double SETTLED = 40.0713;    // a change of speed that isn't worth passing on
static const double IMPACT = 1024.3719;   // a closing speed that bounces and is reported
static const double SLOP = 10;            // an overlap that is left alone
static const double BIAS = 0.25;          // the share of the rest that is undone in a tick
static const double MAX_BIAS = 6 * 1024;  // and the fastest that it is undone

// What the solver's loops read of a contact, kept small so that they stay in the cache.
typedef struct {
	int a, b; // bodies; every wall is the one after the last mover
	int pair;
	int solved; // the clock when it was last solved
} Link;

typedef struct {
	Solver *solver;
	const KindData *kinds;
	const WallData *walls;
	const Side *sides;
	Mover *movers;
	const Pair *pairs;
	int mover_count, body_pairs, pair_count;

	cpBody *bodies;
	Side (*turned)[MAX_CORNERS]; // for each mover
	int *changed;                // for each body, the clock when a contact last disturbed it
	int *tested;                 // for each pair, the clock when it was last found apart
	int *work;                   // the pairs or contacts of one pass

	// Contacts between bodies fill [0, bodies_end), and those with walls [body_pairs, walls_end).
	Contact *contacts;
	Link *links;
	int bodies_end, walls_end;
	int clock; // counts the solving of contacts
} Step;

Solver *solver_new(void) {
	Solver *s = calloc(1, sizeof *s);
	if (s) {
		shapes_init(&s->first);
		shapes_init(&s->second);
	}
	return s;
}

void solver_free(Solver *s) {
	free(s->room.bytes);
	free(s);
}

// Hands out the next part of a room, or only counts it if it doesn't fit.
static void *take(const Room *room, size_t *used, size_t size) {
	*used += size;
	return *used <= room->size ? room->bytes + *used - size : NULL;
}

// Lays a step's arrays out in the solver's room, which grows to fit. Reports whether it could.
static bool lay_out(Step *step) {
	Room *room = &step->solver->room;
	size_t used = 0, bodies = (size_t)step->mover_count + 1, pairs = (size_t)step->pair_count;
	step->bodies = take(room, &used, bodies * sizeof *step->bodies);
	step->turned = take(room, &used, bodies * sizeof *step->turned);
	step->contacts = take(room, &used, pairs * sizeof *step->contacts);
	step->links = take(room, &used, pairs * sizeof *step->links);
	step->changed = take(room, &used, bodies * sizeof *step->changed);
	step->tested = take(room, &used, pairs * sizeof *step->tested);
	step->work = take(room, &used, pairs * sizeof *step->work);
	if (used <= room->size) {
		return true;
	}
	free(room->bytes);
	room->bytes = malloc(2 * used);
	room->size = room->bytes ? 2 * used : 0;
	return room->bytes && lay_out(step);
}

// Sets the fields of a cpBody that the contact functions read.
static void load(cpBody *body, const Mover *mover, const KindData *kind) {
	cpVect v = cpv(mover->vx, mover->vy);
	double w = mover->spin * RADIANS;
	body->m_inv = kind->mass_inverse;
	body->i_inv = kind->moment_inverse;
	body->v = kind->drag > 0 ? cpvmult(v, cpfmax(0, 1 - kind->drag / cpfmax(cpvlength(v), 1))) : v;
	body->w = w - cpfclamp(w, -kind->spin_drag, kind->spin_drag);
	body->v_bias = cpvzero;
	body->w_bias = 0;
}

// Fills in a contact's normal and points, from a to b, if the figures are within margin.
static bool touch(Solver *s, Contact *c, const Figure *a, const Figure *b, const Side *nearest, double margin) {
	// The margin goes on the shape that cpCollide puts first, a circle if there
	// is one: it misplaces the contact between a circle and a rounded polygon.
	bool swapped = a->count > 0 && b->count == 0;
	const cpShape *first = shapes_use(&s->first, swapped ? b : a, margin);
	const cpShape *second = shapes_use(&s->second, swapped ? a : b, 0);
	struct cpCollisionInfo info = cpCollide(first, second, first_guess(swapped ? b : a, swapped ? a : b, nearest), c->points);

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

static void prepare(Contact *c, cpBody *a, cpBody *b, cpVect offset) {
	cpArbiter *arbiter = &c->arbiter;
	arbiter->contacts = c->points;
	arbiter->surface_vr = cpvzero;
	arbiter->body_a = a;
	arbiter->body_b = b;
	a->p = cpvzero;
	b->p = offset;
	cpArbiterPreStep(arbiter, DT, SLOP, BIAS); // the header names these two the wrong way round
	for (int i = 0; i < arbiter->count; i++) {
		struct cpContact *point = &c->points[i];
		double gap = cpvdot(cpvadd(cpvsub(point->r2, point->r1), offset), arbiter->n);
		c->closing[i] = -normal_relative_velocity(a, b, point->r1, point->r2, arbiter->n);
		point->bounce = cpfmax(gap, 0) * TICK_RATE; // the solver allows this speed of approach
		point->bias = cpfmin(point->bias, MAX_BIAS);
	}
}

static inline int least_of(int a, int b) { return a < b ? a : b; }

static inline int second_body(const Step *step, Pair pair) {
	return pair.b < 0 ? step->mover_count : pair.b;
}

static inline cpVect relative_motion(const cpBody *a, const cpBody *b) {
	return cpvmult(cpvsub(cpvadd(b->v, b->v_bias), cpvadd(a->v, a->v_bias)), DT);
}

// Reports whether the centres of two movers are too far apart for them to touch in this tick.
static inline bool out_of_reach(const Step *step, Pair pair) {
	const Mover *a = &step->movers[pair.a], *b = &step->movers[pair.b];
	double reach = step->kinds[a->kind].outline.radius + step->kinds[b->kind].outline.radius + 1;
	reach += cpvlength(relative_motion(&step->bodies[pair.a], &step->bodies[pair.b])) + SKIN;
	return cpvlengthsq(cpv(b->x - a->x, b->y - a->y)) > reach * reach;
}

// Makes the contact of a pair, about the centre of its first body, if it needs one.
static bool collide(Step *step, Pair pair, Contact *c) {
	const Mover *mover = &step->movers[pair.a];
	const KindData *kind = &step->kinds[mover->kind];
	Figure first = figure_at(&kind->outline, step->turned[pair.a], 0, 0), second;
	double friction = kind->friction, restitution = kind->restitution;
	if (pair.b < 0) {
		const WallData *wall = &step->walls[~pair.b];
		second = figure_at(&wall->outline, step->sides + wall->outline.first, wall->x - mover->x, wall->y - mover->y);
	} else {
		const Mover *other = &step->movers[pair.b];
		second = figure_at(&step->kinds[other->kind].outline, step->turned[pair.b], other->x - mover->x, other->y - mover->y);
		friction *= step->kinds[other->kind].friction;
		restitution *= step->kinds[other->kind].restitution;
	}
	if (cpveql(second.centre, cpvzero)) {
		second.centre.x = 1; // concentric shapes have no direction to part in
	}

	cpBody *a = &step->bodies[pair.a], *b = &step->bodies[second_body(step, pair)];
	cpVect motion = relative_motion(a, b);
	const Side *nearest;
	if (!may_meet(&first, &second, &motion, SKIN, GRAZE, &nearest) ||
		!touch(step->solver, c, &first, &second, nearest, cpvlength(motion) + SKIN)) {
		return false;
	}
	c->arbiter.u = friction;
	c->arbiter.e = restitution;
	prepare(c, a, b, second.centre);
	return true;
}

// Lists first + stride * n for each bit n of a mask, and returns the list's new end. Choosing by masks spares
// a branch that would be a coin toss, and a store whose address the next loads would have to wait for.
static inline int *list(int *end, uint64_t mask, int first, int stride) {
	for (; mask; mask &= mask - 1) {
		*end++ = first + stride * __builtin_ctzll(mask);
	}
	return end;
}

// Tests the pairs that have no contact and whose velocities have changed. Reports whether any met.
static bool find_contacts(Step *step) {
	int *last = step->work, before = step->bodies_end + step->walls_end;
	for (int first = 0; first < step->pair_count; first += 64) {
		uint64_t due = 0;
		for (int i = least_of(first + 64, step->pair_count) - 1; i >= first; i--) {
			Pair pair = step->pairs[i];
			due = due << 1 | (step->changed[pair.a] > step->tested[i]) | (step->changed[second_body(step, pair)] > step->tested[i]);
		}
		for (uint64_t rest = due; rest; rest &= rest - 1) {
			int n = __builtin_ctzll(rest);
			step->tested[first + n] = step->clock;
			due ^= (uint64_t)(first + n < step->body_pairs && out_of_reach(step, step->pairs[first + n])) << n;
		}
		last = list(last, due, first, 1);
	}
	for (const int *i = step->work; i < last; i++) {
		Pair pair = step->pairs[*i];
		int *end = pair.b < 0 ? &step->walls_end : &step->bodies_end;
		if (collide(step, pair, &step->contacts[*end])) {
			step->tested[*i] = INT_MAX;
			step->links[(*end)++] = (Link){pair.a, second_body(step, pair), *i, 0};
		}
	}
	return step->bodies_end + step->walls_end > before;
}

// Solves the contacts in [from, to) whose bodies have been disturbed since they
// were last solved, so only knots of bodies pay for every iteration. Reports whether it solved any.
static bool solve_range(Step *step, int from, int to) {
	int *last = step->work, *changed = step->changed;
	// Neighbours in the list tend to share a body. Taking every fourth lets the CPU overlap them.
	for (int start = from; start < from + 4; start++) {
		for (int first = start; first < to; first += 4 * 64) {
			uint64_t due = 0;
			for (int n = least_of(63, (to - 1 - first) / 4); n >= 0; n--) {
				const Link *link = &step->links[first + 4 * n];
				due = due << 1 | (changed[link->a] >= link->solved) | (changed[link->b] >= link->solved);
			}
			last = list(last, due, first, 4);
		}
	}
	for (const int *i = step->work; i < last; i++) {
		Link *link = &step->links[*i];
		cpArbiter *arbiter = &step->contacts[*i].arbiter;
		const cpBody *a = arbiter->body_a;
		cpVect before = cpvadd(a->v, a->v_bias);
		cpArbiterApplyImpulse(arbiter);
		// The lighter body feels the impulse most.
		double lightest = cpfmax(a->m_inv, arbiter->body_b->m_inv), bound = SETTLED * a->m_inv;
		int disturbed = cpvdistsq(before, cpvadd(a->v, a->v_bias)) * lightest * lightest > bound * bound;
		link->solved = ++step->clock;
		changed[link->a] += disturbed * (link->solved - changed[link->a]);
		changed[link->b] += disturbed * (link->solved - changed[link->b]);
	}
	changed[step->mover_count] = 0; // walls pass nothing on
	return last > step->work;
}

// Walls come last, so what the iterations leave unsolved is an overlap of bodies.
static void solve(Step *step) {
	bool worked = true;
	for (int i = 0; i < ITERATIONS && worked; i++) {
		worked = solve_range(step, 0, step->bodies_end);
		worked |= solve_range(step, step->body_pairs, step->walls_end);
	}
}

// Reports the hard hits among the contacts in [from, to), and sets them to rebound.
static Impact *rebound(Step *step, int from, int to, Impact *impact) {
	for (int index = from; index < to; index++) {
		Contact *c = &step->contacts[index];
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
			Pair pair = step->pairs[step->links[index].pair];
			const Mover *a = &step->movers[pair.a];
			*impact++ = (Impact){pair, a->x + a->dx + round_off_tie(where.x / hits, MAX_SPEED),
				a->y + a->dy + round_off_tie(where.y / hits, MAX_SPEED), round_off_tie(speed, 4 * MAX_SPEED)};
			step->links[index].solved = 0;
		}
	}
	return impact;
}

int32_t solver_step(Solver *s, const KindData *kinds, const WallData *walls, const Side *sides, Mover *movers,
	int32_t mover_count, const Pair *pairs, int32_t body_pairs, int32_t pair_count, Impact *impacts) {
	Step step = {s, kinds, walls, sides, movers, pairs, mover_count, body_pairs, pair_count, .walls_end = body_pairs};
	if (!lay_out(&step)) {
		return -1;
	}
	memset(step.changed, 0, (mover_count + 1) * sizeof *step.changed);
	memset(step.tested, -1, pair_count * sizeof *step.tested);
	memset(&step.bodies[mover_count], 0, sizeof *step.bodies);
	for (int i = 0; i < mover_count; i++) {
		const KindData *kind = &kinds[movers[i].kind];
		load(&step.bodies[i], &movers[i], kind);
		turn_sides(step.turned[i], sides + kind->outline.first, kind->outline.count, &movers[i]);
	}

	for (int round = 0; round < ROUNDS && find_contacts(&step); round++) {
		solve(&step);
	}
	for (int i = 0; i < mover_count; i++) {
		const cpBody *body = &step.bodies[i];
		movers[i].dx = round_off_tie((body->v.x + body->v_bias.x) * DT, MAX_SPEED / TICK_RATE);
		movers[i].dy = round_off_tie((body->v.y + body->v_bias.y) * DT, MAX_SPEED / TICK_RATE);
		movers[i].turn = round_off_tie((body->w + body->w_bias) * (DT / RADIANS), MAX_SPIN / TICK_RATE);
	}

	// The bodies have now closed their gaps, and can bounce from where they meet.
	Impact *end = rebound(&step, body_pairs, step.walls_end, rebound(&step, 0, step.bodies_end, impacts));
	if (end != impacts) {
		solve(&step);
	}
	for (int i = 0; i < mover_count; i++) {
		const cpBody *body = &step.bodies[i];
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
		memcpy(&bits, &((const cpBody *)s->room.bytes)[i].v.x, sizeof bits);
		hash = (hash ^ bits) * 0x9e3779b97f4a7c15;
	}
	return hash;
}
