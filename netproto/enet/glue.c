//go:build cgo && linux

/* Drives an ENet host: one call from Go for each event, message or flush. */
#include "glue.h"

#include <errno.h>
#include <linux/filter.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
	SWEEP_MS = 50,
	MAX_BACKOFF_MS = 1000,
	/* ENet gives up on data that stays unacknowledged for this long. Silence is judged sooner, by sweep. */
	STALL_MS = 30000,
	UDP_HEADER_BYTES = 8,
	/* After so many stray datagrams the timers get a turn, even if more are waiting. */
	MAX_STRAYS = 256,
};

/* ENet reuses a slot without telling anyone, so each use checks whose it is. */
glue_slot *glue_slot_of(glue *g, const ENetPeer *peer) {
	glue_slot *slot = &g->slots[peer->incomingPeerID];
	if (slot->connect_id != peer->connectID) {
		*slot = (glue_slot){.connect_id = peer->connectID, .heard_ms = glue_now()};
	}
	return slot;
}

/*
 * ENet counts sent bytes only for the whole host. It does offer each datagram to
 * a compressor, and then stamps its peer's lastSendTime, which it never reads.
 * So measure notes the size, and bill later finds and clears the stamp.
 */
static void bill(glue *g) {
	for (size_t i = 0; g->unbilled > 0 && i < g->host->peerCount; i++) {
		size_t index = (g->billed_slot + i) % g->host->peerCount;
		ENetPeer *peer = &g->host->peers[index];
		if (peer->lastSendTime != 0) {
			peer->lastSendTime = 0;
			glue_slot_of(g, peer)->sent += g->unbilled;
			g->billed_slot = index;
			break;
		}
	}
	g->unbilled = 0;
}

static size_t ENET_CALLBACK measure(void *context, const ENetBuffer *in, size_t count, size_t length, enet_uint8 *out, size_t limit) {
	(void)in, (void)count, (void)out, (void)limit;
	glue *g = context;
	bill(g);
	g->unbilled = g->config.header_bytes + g->host->buffers[0].dataLength + length;
	return 0; /* send it as it is */
}

/*
 * ENet 1.3.18 skips a datagram that overflows its buffer without a word, and 1.3.17 fails the call.
 * The kernel trims such datagrams instead, so that the filter sees and counts them.
 */
static void trim_datagrams(ENetSocket socket, uint32_t length) {
	struct sock_filter keep = BPF_STMT(BPF_RET | BPF_K, UDP_HEADER_BYTES + length);
	setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &(struct sock_fprog){1, &keep}, sizeof(struct sock_fprog));
}

glue *glue_create(glue_config config) {
	if (enet_initialize() != 0) {
		return NULL;
	}
	ENetAddress address = {.host = config.ip, .port = config.port};
	int wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	ENetHost *host = wake < 0 ? NULL : enet_host_create(&address, config.slots, config.channels, 0, 0);
	int cause = errno;
	glue *g = calloc(1, sizeof *g);
	glue_slot *slots = calloc(config.slots, sizeof *slots);
	if (host == NULL || g == NULL || slots == NULL) {
		enet_host_destroy(host);
		close(wake);
		free(g);
		free(slots);
		enet_deinitialize();
		errno = cause;
		return NULL;
	}
	*g = (glue){.host = host, .config = config, .slots = slots, .wake = wake};
	host->mtu = config.max_datagram;
	for (size_t i = 0; i < host->peerCount; i++) {
		host->peers[i].mtu = config.max_datagram;
	}
	host->maximumPacketSize = config.max_message;
	host->maximumWaitingData = config.max_waiting;
	host->duplicatePeers = config.per_address;
	host->intercept = glue_filter;
	enet_host_compress(host, &(ENetCompressor){.context = g, .compress = measure});
	enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, config.socket_bytes);
	enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, config.socket_bytes);
	enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
	trim_datagrams(host->socket, config.max_stray);
	return g;
}

void glue_destroy(glue *g) {
	glue_set_clock();
	for (size_t i = 0; i < g->host->peerCount; i++) {
		ENetPeer *peer = &g->host->peers[i];
		if (peer->state == ENET_PEER_STATE_DISCONNECT_LATER) {
			enet_peer_disconnect_now(peer, peer->eventData);
		}
	}
	enet_host_destroy(g->host);
	close(g->wake);
	free(g->slots);
	free(g);
	enet_deinitialize();
}

int glue_connect(glue *g, uint32_t ip, uint16_t port) {
	ENetAddress address = {.host = ip, .port = port};
	/* A server that has restarted would take a goodbye that is still being repeated for the new connection's. */
	for (ENetPeer *old = g->host->peers; old < g->host->peers + g->host->peerCount; old++) {
		if (old->state != ENET_PEER_STATE_DISCONNECTED && old->address.host == ip && old->address.port == port && glue_slot_of(g, old)->leaving) {
			enet_peer_disconnect_now(old, old->eventData);
		}
	}
	ENetPeer *peer = enet_host_connect(g->host, &address, g->config.channels, 0);
	if (peer == NULL) {
		return -1;
	}
	glue_slot_of(g, peer);
	return peer->incomingPeerID;
}

/* ENet doubles a retransmission timeout without end, so a link would stay dead long after an outage. */
static void cap_backoff(ENetPeer *peer) {
	uint32_t cap = peer->roundTripTime + 4 * peer->roundTripTimeVariance;
	if (cap < MAX_BACKOFF_MS) {
		cap = MAX_BACKOFF_MS;
	}
	ENetList *sent = &peer->sentReliableCommands;
	for (ENetListIterator i = enet_list_begin(sent); i != enet_list_end(sent); i = enet_list_next(i)) {
		ENetOutgoingCommand *command = (ENetOutgoingCommand *)i;
		if (command->roundTripTimeout > cap) {
			command->roundTripTimeout = cap;
			peer->nextTimeout = command->sentTime;
		}
	}
}

/*
 * Asks for the acknowledgement of a full-size datagram, outside every stream so that its loss holds nothing up.
 * ENet acknowledges a ping on any channel, and discards the filling. The filter notices the answer.
 */
static void probe(glue *g, ENetPeer *peer, glue_slot *slot, uint32_t now) {
	if (peer->state != ENET_PEER_STATE_CONNECTED || peer->mtu == slot->agreed_mtu || slot->probes == g->config.probes ||
	    (int32_t)(now - slot->probe_ms) < 0) {
		return;
	}
	slot->probe_ms = now + (g->config.probe_ms << slot->probes++);
	struct {
		ENetProtocolHeader header;
		ENetProtocolPing ping;
		ENetProtocolSendUnsequenced filling;
	} start = {
		{htons(ENET_PROTOCOL_HEADER_FLAG_SENT_TIME | peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT | peer->outgoingPeerID), htons(now)},
		{{ENET_PROTOCOL_COMMAND_PING | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE, GLUE_PROBE_CHANNEL, 0}},
		{{ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED, GLUE_PROBE_CHANNEL, 0}, 0, htons(slot->agreed_mtu - sizeof start)},
	};
	static uint8_t zeros[ENET_PROTOCOL_MAXIMUM_MTU];
	ENetBuffer parts[] = {{&start, sizeof start}, {zeros, slot->agreed_mtu - sizeof start}};
	enet_socket_send(g->host->socket, &peer->address, parts, 2);
	slot->sent += g->config.header_bytes + slot->agreed_mtu;
}

static uint32_t patience_ms(const glue *g, const ENetPeer *peer, const glue_slot *slot) {
	if (slot->leaving) {
		return g->config.linger_ms;
	}
	return peer->state == ENET_PEER_STATE_CONNECTED ? g->config.silence_ms : g->config.connect_ms;
}

/* Returns a peer that has been silent for too long, if there is one. */
static ENetPeer *sweep(glue *g) {
	uint32_t now = glue_now();
	if (now - g->swept_ms < SWEEP_MS) {
		return NULL;
	}
	for (size_t i = 0; i < g->host->peerCount; i++) {
		ENetPeer *peer = &g->host->peers[i];
		if (peer->state == ENET_PEER_STATE_DISCONNECTED || peer->state == ENET_PEER_STATE_ZOMBIE) {
			continue;
		}
		glue_slot *slot = glue_slot_of(g, peer);
		if ((int32_t)(now - slot->heard_ms) >= (int32_t)patience_ms(g, peer, slot)) {
			return peer;
		}
		cap_backoff(peer);
		probe(g, peer, slot, now);
	}
	g->swept_ms = now;
	return NULL;
}

static void welcome(glue *g, ENetPeer *peer) {
	glue_slot *slot = glue_slot_of(g, peer);
	slot->agreed_mtu = peer->mtu < g->config.max_datagram ? peer->mtu : g->config.max_datagram; /* ENet takes the caller's word for it */
	peer->mtu = g->config.safe_datagram;
	slot->heard_ms = slot->probe_ms = glue_now();
	g->swept_ms = slot->probe_ms - SWEEP_MS; /* the next sweep is due, and probes */
	enet_peer_ping_interval(peer, g->config.ping_ms);
	enet_peer_timeout(peer, 0, STALL_MS, STALL_MS);
}

static glue_event describe(glue_kind kind, const ENetPeer *peer) {
	return (glue_event){.kind = kind, .slot = peer->incomingPeerID, .ip = peer->address.host, .port = peer->address.port};
}

/* Copies a received message or a stray datagram to message, which has room for config.max_message. */
glue_event glue_poll(glue *g, uint8_t *message) {
	ENetEvent event;
	glue_set_clock();
	/* A failure concerns one datagram. The next call works. */
	int result = g->strays < MAX_STRAYS ? enet_host_service(g->host, &event, 0) : 0;
	bill(g);
	if (result <= 0) {
		g->strays = 0;
		ENetPeer *silent = sweep(g);
		if (silent == NULL) {
			return (glue_event){.kind = GLUE_NONE};
		}
		glue_event out = describe(GLUE_TIMEOUT, silent);
		g->counts.connects += silent->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
		enet_peer_reset(silent);
		return out;
	}

	if (event.peer == NULL) { /* see stray in filter.c */
		ENetHost *host = g->host;
		g->strays++;
		memcpy(message, host->receivedData, host->receivedDataLength);
		return (glue_event){.kind = GLUE_STRAY, .length = host->receivedDataLength, .ip = host->receivedAddress.host, .port = host->receivedAddress.port};
	}

	glue_event out = describe(GLUE_DISCONNECT, event.peer);
	out.reason = event.data;
	if (event.type == ENET_EVENT_TYPE_CONNECT) {
		out.kind = GLUE_CONNECT;
		welcome(g, event.peer);
	} else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
		out.kind = event.packet->dataLength <= g->config.max_message ? GLUE_RECEIVE : GLUE_NONE;
		if (out.kind == GLUE_RECEIVE && event.packet->dataLength > 0) {
			out.length = event.packet->dataLength;
			memcpy(message, event.packet->data, out.length);
		}
		out.channel = event.channelID;
		enet_packet_destroy(event.packet);
	}
	return out;
}

/* Returns once a datagram has arrived or the time has passed, or sooner after glue_wake or a signal. */
void glue_wait(glue *g, uint32_t wait_ms) {
	struct pollfd sources[] = {{.fd = g->host->socket, .events = POLLIN}, {.fd = g->wake, .events = POLLIN}};
	if (poll(sources, 2, wait_ms) > 0 && sources[1].revents != 0) {
		eventfd_read(g->wake, &(eventfd_t){0});
	}
}

void glue_wake(glue *g) { eventfd_write(g->wake, 1); }

int glue_set_hops(glue *g, int hops) {
	int old;
	socklen_t size = sizeof old;
	if (getsockopt(g->host->socket, IPPROTO_IP, IP_TTL, &old, &size) != 0 || setsockopt(g->host->socket, IPPROTO_IP, IP_TTL, &hops, sizeof hops) != 0) {
		return 0;
	}
	return old;
}

void glue_send_datagram(glue *g, uint32_t ip, uint16_t port, const uint8_t *datagram, size_t length) {
	enet_socket_send(g->host->socket, &(ENetAddress){.host = ip, .port = port}, &(ENetBuffer){(void *)datagram, length}, 1);
}

static void ENET_CALLBACK dequeue(ENetPacket *packet) {
	((glue_slot *)packet->userData)->queued -= packet->dataLength;
}

int glue_send(glue *g, uint32_t index, uint8_t channel, int reliable, const uint8_t *message, size_t length) {
	ENetPeer *peer = &g->host->peers[index];
	/* Without UNRELIABLE_FRAGMENT, a message that outgrows a small datagram would be sent reliably. */
	uint32_t flags = reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
	ENetPacket *packet = enet_packet_create(message, length, flags);
	if (packet == NULL) {
		return -1;
	}
	if (reliable) {
		glue_slot *slot = glue_slot_of(g, peer);
		slot->queued += length;
		packet->userData = slot;
		packet->freeCallback = dequeue;
	}
	/* The throttle drops unreliable packets when latency varies. The peer can turn it on again, so this is done every time. */
	peer->packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
	peer->packetThrottleDeceleration = 0;
	if (enet_peer_send(peer, channel, packet) != 0) {
		enet_packet_destroy(packet);
		return -1;
	}
	return 0;
}

void glue_flush(glue *g) {
	glue_set_clock();
	enet_host_flush(g->host);
	bill(g);
}

void glue_disconnect(glue *g, uint32_t index, uint32_t reason) {
	ENetPeer *peer = &g->host->peers[index];
	glue_slot *slot = glue_slot_of(g, peer);
	slot->leaving = 1;
	slot->heard_ms = glue_now();
	glue_set_clock();
	enet_peer_disconnect_later(peer, reason);
	bill(g);
}

/* Reports whether any slot is in use, so that there are timers to keep. */
int glue_busy(const glue *g) {
	for (size_t i = 0; i < g->host->peerCount; i++) {
		if (g->host->peers[i].state != ENET_PEER_STATE_DISCONNECTED) {
			return 1;
		}
	}
	return 0;
}
