//go:build cgo && linux

/* Keeps ENet on a monotonic clock. Its own follows the wall clock, so a step of that would time every peer out. */
#include "glue.h"

#include <time.h>

/* ENet's clock and ours round differently. */
enum { ROUNDING_MS = 2 };

uint32_t glue_now(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (uint32_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Call this before anything in ENet that reads the time, and never let ENet do the waiting. */
void glue_set_clock(void) {
	uint32_t before = glue_now(), theirs = enet_time_get(), after = glue_now();
	if ((int32_t)(before - theirs) > ROUNDING_MS || (int32_t)(theirs - after) > ROUNDING_MS) {
		enet_time_set(glue_now());
	}
}
