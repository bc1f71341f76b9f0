package prediction

import (
	"encoding"
	"encoding/binary"
	"fmt"
	"hash/crc64"
	"slices"
)

// World is a game's whole state. Its binary form is what is saved for a rollback,
// hashed, and sent to a client, so it must hold all that Step reads or changes.
type World[Input any] interface {
	// Step runs one tick, with an input for each player. Any input must be safe.
	Step(inputs []Input)
	encoding.BinaryAppender
	encoding.BinaryUnmarshaler
}

// Rules describe a game to a Server and its clients. Input is a type of fixed size
// that encoding/binary can decode, and its zero value means that nothing is held.
// Rules outside their limits are a bug, and cause a panic.
type Rules[W World[Input], Input comparable] struct {
	// Players is the number of seats, up to 255. An input for each takes at most 256 bytes in all.
	Players int
	// Rate is the number of ticks in a second, up to 1,000.
	Rate int
	// New returns the world at tick 0.
	New func() W
}

// SyncTest runs [SyncTest] on the game, with the players' inputs for each tick.
func (r Rules[W, Input]) SyncTest(turns [][]Input, depth int) error {
	return SyncTest(seatOf[W, Input](0), r.newState, (*state[W, Input]).hash, turns, depth)
}

// state is a world with its last turn, from which the next is guessed.
type state[W World[Input], Input comparable] struct {
	world W
	turn  []Input
	saved []byte
}

func (r Rules[W, Input]) newState() *state[W, Input] {
	size := binary.Size(new(Input))
	if size < 1 || r.Players < 1 || r.Players > 255 || size*r.Players > maxTurnBytes || size*MaxInputs > maxBodyBytes || r.Rate < 1 || r.Rate > 1000 {
		panic(fmt.Sprintf("prediction: %d players with inputs of %d bytes at %d ticks a second are outside the limits of Rules", r.Players, size, r.Rate))
	}
	return &state[W, Input]{world: r.New(), turn: make([]Input, r.Players)}
}

func (s *state[W, Input]) step(turn []Input) {
	copy(s.turn, turn)
	s.world.Step(turn)
}

func (s *state[W, Input]) save() []byte {
	var err error
	if s.saved, err = s.world.AppendBinary(s.saved[:0]); err != nil {
		panic(fmt.Sprintf("prediction: the world can't be saved: %v", err))
	}
	return s.saved
}

func (s *state[W, Input]) hash() uint64 { return crc64.Checksum(s.save(), crc64.MakeTable(crc64.ECMA)) }

// seatOf is the Game of the player with that number. It guesses that the others go on holding what they held.
type seatOf[W World[Input], Input comparable] int

func (seatOf[W, Input]) Confirm(s *state[W, Input], turn *[]Input) { s.step(*turn) }
func (seatOf[W, Input]) Predict(s *state[W, Input], turn *[]Input) { s.step(*turn) }
func (seatOf[W, Input]) Same(a, b *[]Input) bool                   { return slices.Equal(*a, *b) }

func (me seatOf[W, Input]) Guess(turn *[]Input, s *state[W, Input], own Input) {
	*turn = append((*turn)[:0], s.turn...)
	(*turn)[me] = own
}

func (seatOf[W, Input]) Copy(dst, src *state[W, Input]) {
	copy(dst.turn, src.turn)
	if err := dst.world.UnmarshalBinary(src.save()); err != nil {
		panic(fmt.Sprintf("prediction: the world can't load what it saved: %v", err))
	}
}
