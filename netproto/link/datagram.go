package link

import (
	"net/netip"
	"time"
)

// control is the reliable channel on which a connection manages itself.
const control = Channels

// fragmentBytes is the payload of one fragment of a large reliable message.
const fragmentBytes = MaxUnreliable

type commandKind uint8

const (
	commandConnect commandKind = iota
	commandAccept
	commandDisconnect
	commandPing
	commandAcknowledge
	commandUnreliable
	commandReliable
	commandFragment
)

// command is the unit of the modelled protocol. A datagram carries several.
type command struct {
	kind     commandKind
	channel  Channel
	sequence uint32
	more     bool // further fragments of this message follow
	reason   Reason
	data     []byte

	sentAt  time.Duration // an acknowledgement echoes that of its command
	timeout time.Duration // until retransmission
}

// size returns the bytes that ENet spends on such a command.
func (c *command) size() int {
	headers := [...]int{
		commandConnect: 48, commandAccept: 44, commandDisconnect: 8, commandPing: 4,
		commandAcknowledge: 8, commandUnreliable: 8, commandReliable: 6, commandFragment: 24,
	}
	return headers[c.kind] + len(c.data)
}

func (c *command) reliable() bool {
	return c.kind != commandAcknowledge && c.kind != commandUnreliable
}

type datagram struct {
	from       netip.AddrPort
	connection uint32
	commands   []*command
	body       int  // bytes of commands
	stamped    bool // ENet adds the time of sending when it wants an acknowledgement
	copies     int  // arrivals still to come
	seen       bool // a copy has arrived already
}

const (
	datagramHeaderBytes = 2
	datagramStampBytes  = 2
	datagramCommands    = 32
)

func (d *datagram) size() int {
	if d.stamped {
		return datagramHeaderBytes + datagramStampBytes + d.body
	}
	return datagramHeaderBytes + d.body
}

func (d *datagram) fits(cmd *command) bool {
	return len(d.commands) < datagramCommands &&
		datagramHeaderBytes+datagramStampBytes+d.body+cmd.size() <= MaxDatagram
}

func (d *datagram) add(cmd *command) {
	d.commands = append(d.commands, cmd)
	d.body += cmd.size()
	d.stamped = d.stamped || cmd.reliable()
}
