//go:build cgo && linux

/* Sees every datagram before ENet does: counts bytes, drops what would cost too much, and sets aside what is not ENet's. */
#include "glue.h"

#include <stddef.h>
#include <string.h>

enum { PASS = 0, SWALLOW = 1, MIN_FRAGMENT = 512 };

static int within(glue_meter *meter, uint32_t now, uint32_t limit) {
	if (now - meter->since_ms >= 1000) {
		*meter = (glue_meter){.since_ms = now};
	}
	return ++meter->count <= limit;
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

/* Makes enet_host_service return at once, with an event that has no peer. */
static int stray(ENetEvent *event) {
	event->type = ENET_EVENT_TYPE_RECEIVE;
	event->peer = NULL;
	return SWALLOW;
}

int ENET_CALLBACK glue_filter(ENetHost *host, ENetEvent *event) {
	glue *g = host->compressor.context;
	const uint8_t *data = host->receivedData;
	size_t length = host->receivedDataLength;
	uint32_t now = glue_now();
	if (length <= sizeof(ENetProtocolHeader) || length > g->config.max_datagram || host->receivedAddress.port == 0) {
		return stray(event);
	}

	unsigned header = data[0] << 8 | data[1];
	size_t start = header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
	int answers_probe = 0;
	if (header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED || !well_formed(data + start, data + length, &answers_probe)) {
		return stray(event);
	}
	size_t index = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
	if (index == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
		return make_room(g, now) ? PASS : refuse(&g->counts.connects);
	}
	ENetPeer *peer = index < host->peerCount ? &host->peers[index] : NULL;
	if (peer == NULL || peer->address.host != host->receivedAddress.host || peer->address.port != host->receivedAddress.port) {
		return stray(event);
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
