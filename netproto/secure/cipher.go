package secure

import (
	"crypto/cipher"
	"encoding/binary"
	"errors"

	"github.com/flynn/noise"
	"golang.org/x/crypto/chacha20poly1305"

	"hypersomnia/netproto/link"
)

const (
	// counterBytes is how much of its counter an unreliable message carries.
	// The receiver infers the rest, and reliable channels need none.
	counterBytes = 2
	// replayWindow is how many messages may overtake an unreliable one. It also bounds
	// a message's age, so that a user's own wrapping counter can't take an old one for new.
	replayWindow = 256

	// Overhead is the most that encryption adds to a message, in bytes.
	Overhead = counterBytes + chacha20poly1305.Overhead
	// MaxUnreliable is the largest message on link.Unreliable.
	MaxUnreliable = link.MaxUnreliable - Overhead
	// MaxReliable is the largest message on link.Reliable and link.Bulk.
	MaxReliable = link.MaxReliable - chacha20poly1305.Overhead
)

var (
	errForged   = errors.New("message is damaged or forged")
	errReplayed = errors.New("message is repeated or too old")
)

// direction is the key and counters of one direction of a connection. Each
// channel has a range of nonces of its own, so a message moved to another
// channel fails to open.
type direction struct {
	aead  cipher.AEAD
	next  [link.Channels]uint64 // on receiving Unreliable: one past the highest accepted
	seen  [replayWindow / 64]uint64
	nonce [chacha20poly1305.NonceSize]byte // a field, so that it is not allocated for each message
}

// newDirection takes over a Noise cipher, whose own methods allocate a nonce on every call.
func newDirection(state *noise.CipherState) direction {
	key := state.UnsafeKey()
	aead, err := chacha20poly1305.New(key[:])
	if err != nil {
		panic("secure: " + err.Error())
	}
	return direction{aead: aead}
}

func (d *direction) nonceOf(channel link.Channel, counter uint64) []byte {
	binary.LittleEndian.PutUint64(d.nonce[4:], uint64(channel)<<62|counter)
	return d.nonce[:]
}

// seal appends the encrypted message. The caller counts it once it is sent.
func (d *direction) seal(dst []byte, channel link.Channel, message []byte) []byte {
	counter := d.next[channel]
	if channel == link.Unreliable {
		dst = binary.LittleEndian.AppendUint16(dst, uint16(counter))
	}
	return d.aead.Seal(dst, d.nonceOf(channel, counter), message, nil)
}

// open appends the decrypted message. A failure changes nothing.
func (d *direction) open(dst []byte, channel link.Channel, sealed []byte) ([]byte, error) {
	counter := d.next[channel]
	if channel == link.Unreliable {
		if len(sealed) < Overhead {
			return nil, errForged
		}
		offset := int16(binary.LittleEndian.Uint16(sealed) - uint16(counter))
		if offset < 0 && (offset < -replayWindow || uint64(-offset) > counter || d.wasSeen(counter-uint64(-offset))) {
			return nil, errReplayed
		}
		counter, sealed = counter+uint64(offset), sealed[counterBytes:]
	}
	message, err := d.aead.Open(dst, d.nonceOf(channel, counter), sealed, nil)
	if err != nil {
		return nil, errForged
	}
	if channel == link.Unreliable {
		d.markSeen(counter)
	} else {
		d.next[channel]++
	}
	return message, nil
}

func (d *direction) wasSeen(counter uint64) bool {
	return d.seen[counter%replayWindow/64]>>(counter%64)&1 != 0
}

func (d *direction) markSeen(counter uint64) {
	for next := &d.next[link.Unreliable]; *next <= counter; *next++ {
		d.seen[*next%replayWindow/64] &^= 1 << (*next % 64)
	}
	d.seen[counter%replayWindow/64] |= 1 << (counter % 64)
}
