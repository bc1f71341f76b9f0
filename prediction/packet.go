package prediction

import (
	"encoding/binary"
	"errors"
)

const (
	// maxBodyBytes keeps every unreliable packet within one datagram.
	maxBodyBytes = 1024
	maxTurnBytes = maxBodyBytes / 4
)

// ErrBadPacket is returned for a packet that no Server or Client of the same Rules would send.
var ErrBadPacket = errors.New("prediction: malformed packet")

// clientHeader is followed by inputs, of which the last is for tick Head.
type clientHeader struct {
	Head, GapFirst, GapCount, Desync Tick
}

// serverHeader is followed by the world at Tick, or by turns that end at Tick.
type serverHeader struct {
	IsWorld      bool
	Player       uint8
	Tick, Newest Tick   // Newest is 0 in a packet that acknowledges nothing
	Hash         uint32 // of the world at Tick, or 0 for none
}

func appendBinary[T any](packet []byte, value T) []byte {
	packet, _ = binary.Append(packet, binary.LittleEndian, value) // newState has checked the types
	return packet
}

// decodeInputs reads a body that is a whole number of groups of inputs.
func decodeInputs[Input any](body []byte, group int) ([]Input, error) {
	size := binary.Size(new(Input))
	if len(body) > maxBodyBytes || len(body)%(size*group) != 0 {
		return nil, ErrBadPacket
	}
	inputs := make([]Input, len(body)/size)
	_, err := binary.Decode(body, binary.LittleEndian, inputs)
	return inputs, err
}
