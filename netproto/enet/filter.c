/* Sees every datagram before ENet does: answers status queries, counts bytes, and drops what would cost too much. */
#include "glue.h"

#include <stddef.h>
#include <string.h>

enum { PASS = 0, SWALLOW = 1, MIN_FRAGMENT = 512 };

/* These set ENet's "compressed" bit, so no datagram of a connection starts with them. */
static const uint8_t query_magic[4] = {0xff, 0xff, 'H', '?'};
static const uint8_t reply_magic[4] = {0xff, 0xff, 'H', '!'};

static int within(glue_meter *meter, uint32_t now, uint32_t limit) {
	if (now - meter->since_ms >= 1000) {
		*meter = (glue_meter){.since_ms = now};
	}
	return ++meter->count <= limit;
}

void glue_set_status(glue *g, const uint8_t *status, size_t length) {
	g->status_length = 0;
	if (length > 0) {
		memcpy(g->status, reply_magic, sizeof reply_magic);
		memcpy(g->status + GLUE_STATUS_HEADER, status, length);
		g->status_length = GLUE_STATUS_HEADER + length;
	}
}

/* A reply is never larger than its query, so forging the sender's address amplifies nothing. */
static void answer_status(glue *g, uint32_t now) {
	ENetHost *host = g->host;
	glue_meter *own = &g->status_by_address[(host->receivedAddress.host * 2654435761u >> 24) % GLUE_STATUS_BUCKETS];
	if (g->status_length == 0 || host->receivedDataLength < g->status_length ||
	    !within(own, now, GLUE_STATUS_ADDRESS_RATE) || !within(&g->status_all, now, GLUE_STATUS_RATE)) {
		g->counts.status_refused++;
		return;
	}
	memcpy(g->status + sizeof reply_magic, host->receivedData + sizeof query_magic, GLUE_STATUS_HEADER - sizeof query_magic);
	ENetBuffer reply = {.data = g->status, .dataLength = g->status_length};
	enet_socket_send(host->socket, &host->receivedAddress, &reply, 1);
	g->counts.status_answered++;
}

/*
 * Walks a datagram's commands. ENet allocates a bit for each fragment that a
 * message claims to have, up to 128 kB for a one-byte message, outside its own limits.
 */
static int well_formed(const uint8_t *at, const uint8_t *end, int *answers_probe) {
	while (at < end) {
		uint8_t number = at[0] & ENET_PROTOCOL_COMMAND_MASK;
		size_t size = number < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(number) : 0;
		if (size == 0 || size > (size_t)(end - at)) {
			return 0;
		}
		ENetProtocol command;
		memcpy(&command, at, size);
		switch (number) {
		case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
			*answers_probe |= command.header.channelID == GLUE_PROBE_CHANNEL;
			break;
		case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
			size += ENET_NET_TO_HOST_16(command.sendReliable.dataLength);
			break;
		case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
			size += ENET_NET_TO_HOST_16(command.sendUnreliable.dataLength);
			break;
		case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
			size += ENET_NET_TO_HOST_16(command.sendUnsequenced.dataLength);
			break;
		case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
		case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
			size += ENET_NET_TO_HOST_16(command.sendFragment.dataLength);
			if (ENET_NET_TO_HOST_32(command.sendFragment.fragmentCount) > ENET_NET_TO_HOST_32(command.sendFragment.totalLength) / MIN_FRAGMENT + 1) {
				return 0;
			}
			break;
		}
		if (size > (size_t)(end - at)) {
			return 0;
		}
		at += size;
	}
	return 1;
}

/*
 * Reports whether a caller can have a slot. Callers with forged addresses never
 * finish connecting, so when they fill every slot, the oldest gives way.
 */
static int make_room(glue *g, uint32_t now) {
	ENetPeer *oldest = NULL;
	int32_t oldest_age = -1;
	size_t vacant = 0, neighbours = 0;
	for (size_t i = 0; i < g->host->peerCount; i++) {
		ENetPeer *peer = &g->host->peers[i];
		if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
			vacant++;
			continue;
		}
		neighbours += peer->state != ENET_PEER_STATE_CONNECTING && peer->address.host == g->host->receivedAddress.host;
		int32_t age = now - glue_slot_of(g, peer)->heard_ms;
		if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT && age > oldest_age) {
			oldest = peer;
			oldest_age = age;
		}
	}
	if (vacant == 0 && oldest != NULL) {
		neighbours -= oldest->address.host == g->host->receivedAddress.host;
		enet_peer_reset(oldest);
		g->counts.connects++;
		vacant++;
	}
	return vacant > 0 && neighbours < g->config.per_address;
}

static int refuse(uint64_t *count) {
	++*count;
	return SWALLOW;
}

int ENET_CALLBACK glue_filter(ENetHost *host, ENetEvent *event) {
	(void)event;
	glue *g = host->compressor.context;
	const uint8_t *data = host->receivedData;
	size_t length = host->receivedDataLength;
	uint32_t now = glue_now();
	if (length < sizeof query_magic || length > g->config.max_datagram || host->receivedAddress.port == 0) {
		return refuse(&g->counts.malformed);
	}
	if (memcmp(data, query_magic, sizeof query_magic) == 0) {
		answer_status(g, now);
		return SWALLOW;
	}

	unsigned header = data[0] << 8 | data[1];
	size_t start = header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
	int answers_probe = 0;
	if (header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED || start == length || !well_formed(data + start, data + length, &answers_probe)) {
		return refuse(&g->counts.malformed);
	}
	size_t index = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
	if (index == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
		return make_room(g, now) ? PASS : refuse(&g->counts.connects);
	}
	ENetPeer *peer = index < host->peerCount ? &host->peers[index] : NULL;
	if (peer == NULL || peer->address.host != host->receivedAddress.host || peer->address.port != host->receivedAddress.port) {
		return refuse(&g->counts.malformed);
	}
	glue_slot *slot = glue_slot_of(g, peer);
	slot->received += g->config.header_bytes + length;
	if (g->config.datagram_rate > 0 && !within(&slot->datagrams, now, g->config.datagram_rate)) {
		return refuse(&g->counts.flooded);
	}
	if (peer->state == ENET_PEER_STATE_CONNECTED) {
		slot->heard_ms = now;
	}
	if (answers_probe && slot->probes > 0) {
		peer->mtu = slot->agreed_mtu;
	}
	return PASS;
}
