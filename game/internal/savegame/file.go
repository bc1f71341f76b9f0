package savegame

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"hypersomnia/game/internal/arena"
	"hypersomnia/game/internal/rules"
)

const (
	// Version is that of the file's format.
	Version = 1
	// MaxFileBytes limits a saved game.
	MaxFileBytes = 16 << 20

	magic         = "HYPRSAVE"
	checksumBytes = 4
)

// Why a file cannot be read. A file that is too large gives home.ErrTooLarge.
var (
	ErrForeign   = errors.New("it is not a saved game")
	ErrNewer     = errors.New("it is from a newer version of the game")
	ErrTruncated = errors.New("it is cut short")
	ErrCorrupt   = errors.New("it is corrupt")
)

// Game is a match at one tick, and how to go on playing it.
type Game struct {
	World *rules.World
	// MapFile is the encoding of the world's map.
	MapFile []byte
	// Player is the slot of the person who saved; bots play the others, at Skill.
	Player rules.PlayerID
	Skill  uint8
}

// header opens the file. The tuning, the delta and a checksum follow.
type header struct {
	Magic       [len(magic)]byte
	Version     uint16
	Map         [sha256.Size]byte
	MapName     rules.Name
	Mode        rules.Mode
	Player      rules.PlayerID
	Skill       uint8
	Tick        rules.Tick
	Seed, Hash  uint64
	TuningBytes uint32
	DeltaBytes  uint32
}

func encode(g *Game) ([]byte, error) {
	setup := g.World.Setup
	tuning, err := setup.Tuning.AppendBinary(nil)
	if err != nil {
		return nil, err
	}
	delta := g.World.AppendDelta(nil, rules.NewWorld(setup).Cosmos)
	data, err := binary.Append(nil, binary.LittleEndian, header{
		Magic: [len(magic)]byte([]byte(magic)), Version: Version,
		Map: sha256.Sum256(g.MapFile), MapName: rules.NameOf(setup.Map.Name),
		Mode: setup.Mode, Player: g.Player, Skill: g.Skill, Tick: g.World.Tick(), Seed: setup.Seed, Hash: g.World.Hash(),
		TuningBytes: uint32(len(tuning)), DeltaBytes: uint32(len(delta)),
	})
	if err != nil {
		return nil, err
	}
	data = append(append(data, tuning...), delta...)
	if len(data)+checksumBytes > MaxFileBytes {
		return nil, fmt.Errorf("the match takes %d bytes, and the limit is %d", len(data), MaxFileBytes)
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

// file is a saved game whose checksum holds.
type file struct {
	header
	tuning, delta []byte
}

func parse(data []byte) (*file, error) {
	if !bytes.HasPrefix([]byte(magic), data[:min(len(data), len(magic))]) {
		return nil, ErrForeign
	}
	if len(data) >= len(magic)+2 {
		if version := binary.LittleEndian.Uint16(data[len(magic):]); version > Version {
			return nil, fmt.Errorf("%w: its format is version %d, and this game reads version %d", ErrNewer, version, Version)
		}
	}
	var f file
	start, err := binary.Decode(data, binary.LittleEndian, &f.header)
	if err != nil {
		return nil, ErrTruncated
	}
	end := int64(start) + int64(f.TuningBytes) + int64(f.DeltaBytes)
	switch size := end + checksumBytes; {
	case size > MaxFileBytes || size < int64(len(data)):
		return nil, fmt.Errorf("%w: it has %d bytes, and claims %d", ErrCorrupt, len(data), size)
	case size > int64(len(data)):
		return nil, fmt.Errorf("%w: it has %d of its %d bytes", ErrTruncated, len(data), size)
	case binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]):
		return nil, fmt.Errorf("%w: its checksum is wrong", ErrCorrupt)
	}
	f.tuning, f.delta = data[start:start+int(f.TuningBytes)], data[start+int(f.TuningBytes):end]
	return &f, nil
}

func (f *file) restore(mapFile []byte) (*Game, error) {
	if sha256.Sum256(mapFile) != f.Map {
		return nil, fmt.Errorf("%w: the copy of its map has changed", ErrCorrupt)
	}
	m, err := arena.Decode(mapFile)
	if err != nil {
		return nil, fmt.Errorf("its map: %w", err)
	}
	var tuning rules.Tuning
	if err := tuning.UnmarshalBinary(f.tuning); err != nil {
		return nil, err
	}
	setup, err := rules.NewSetup(m, f.Mode, f.Seed, tuning)
	if err != nil {
		return nil, err
	}
	w := rules.NewWorld(setup)
	if err := w.ApplyDelta(f.delta); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCorrupt, err)
	}
	if w.Hash() != f.Hash || w.Player(f.Player).Status == rules.Absent {
		return nil, fmt.Errorf("%w: it does not restore to the state that was saved", ErrCorrupt)
	}
	return &Game{World: w, MapFile: mapFile, Player: f.Player, Skill: f.Skill}, nil
}
