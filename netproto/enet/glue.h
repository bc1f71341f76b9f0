#ifndef HYPERSOMNIA_ENET_GLUE_H
#define HYPERSOMNIA_ENET_GLUE_H

#include <enet/enet.h>
#include <stdint.h>

/* Marks a probe of the path, and its acknowledgement. */
enum { GLUE_PROBE_CHANNEL = 0xfe };

typedef struct {
	uint32_t ip; /* network byte order */
	uint16_t port;
	uint32_t slots, per_address, channels;
	uint32_t safe_datagram, max_datagram, max_message, max_waiting, max_stray, socket_bytes, header_bytes;
	uint32_t datagram_rate; /* a second from one peer; 0 for no limit */
	uint32_t connect_ms, silence_ms, linger_ms, ping_ms;
	uint32_t probes, probe_ms; /* how many, and the first gap, which doubles */
} glue_config;

/* Counts events in the current second. */
typedef struct {
	uint32_t since_ms, count;
} glue_meter;

/* What ENet does not keep about a peer. */
typedef struct {
	uint64_t sent, received;
	size_t queued;
	uint32_t connect_id; /* tells a reused slot from its last user */
	uint32_t heard_ms;   /* or when we began to connect or hang up */
	uint32_t agreed_mtu; /* what the peer's mtu rises to once a probe has crossed the path */
	uint32_t probes, probe_ms; /* how many were sent, and when the next is due */
	int leaving;
	glue_meter datagrams;
} glue_slot;

typedef struct {
	uint64_t flooded, connects;
} glue_counts;

typedef struct {
	ENetHost *host;
	glue_config config;
	glue_slot *slots;
	glue_counts counts;
	uint32_t swept_ms, strays;
	size_t unbilled, billed_slot; /* see bill in glue.c */
	int wake; /* an eventfd that ends a wait */
} glue;

typedef enum { GLUE_NONE, GLUE_CONNECT, GLUE_RECEIVE, GLUE_DISCONNECT, GLUE_TIMEOUT, GLUE_STRAY } glue_kind;

typedef struct {
	glue_kind kind;
	uint32_t slot, channel, length, reason, ip;
	uint16_t port;
} glue_event;

/* glue.c */
glue *glue_create(glue_config config);
void glue_destroy(glue *g);
int glue_connect(glue *g, uint32_t ip, uint16_t port);
glue_event glue_poll(glue *g, uint8_t *message);
void glue_wait(glue *g, uint32_t wait_ms);
void glue_wake(glue *g);
int glue_set_hops(glue *g, int hops);
void glue_send_datagram(glue *g, uint32_t ip, uint16_t port, const uint8_t *datagram, size_t length);
int glue_send(glue *g, uint32_t slot, uint8_t channel, int reliable, const uint8_t *message, size_t length);
void glue_flush(glue *g);
void glue_disconnect(glue *g, uint32_t slot, uint32_t reason);
int glue_busy(const glue *g);
glue_slot *glue_slot_of(glue *g, const ENetPeer *peer);

/* clock.c */
uint32_t glue_now(void);
void glue_set_clock(void);

/* filter.c */
int ENET_CALLBACK glue_filter(ENetHost *host, ENetEvent *event);

#endif
