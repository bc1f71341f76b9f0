package saved

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// Extension ends the name of a saved game.
	Extension = ".hssave"
	// Version is the newest format that this build reads, and the one it writes.
	Version = 1

	magic         = "HSSAVE\r\n"
	checksumBytes = 4
)

// Every error about a file's contents wraps one of these.
var (
	ErrForeign   = errors.New("not a saved game")
	ErrNewer     = errors.New("saved by a newer version of the game")
	ErrTruncated = errors.New("the saved game is truncated")
	ErrCorrupt   = errors.New("the saved game is corrupt")
	ErrOversized = errors.New("the saved game is oversized")
)

// Game is a match in progress.
type Game struct {
	// Match has no ID: a resumed game is a match of its own.
	Match *match.Match
	World *rules.World
	Skill bot.Skill
}

// header is how a file opens, little-endian.
type header struct {
	Magic                             [8]byte
	Version                           uint16
	Mode                              rules.Mode
	Skill                             bot.Skill
	Seed                              uint64
	TuningBytes, MapBytes, DeltaBytes uint32
}

// Encode returns a game's file.
func Encode(g *Game) ([]byte, error) {
	setup := g.Match.Setup
	tuning := setup.Tuning.Encode()
	delta := g.World.AppendDelta(nil, rules.NewWorld(setup).Cosmos)
	file, err := binary.Append(nil, binary.LittleEndian, header{
		[8]byte([]byte(magic)), Version, setup.Mode, g.Skill, setup.Seed,
		uint32(len(tuning)), uint32(len(g.Match.MapFile)), uint32(len(delta)),
	})
	if err != nil {
		return nil, err
	}
	file = append(append(append(file, tuning...), g.Match.MapFile...), delta...)
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file)), nil
}

// Save replaces a file with a game, atomically.
func Save(path string, g *Game) error {
	file, err := Encode(g)
	if err != nil {
		return err
	}
	return userfiles.WriteFile(path, file, 0o644)
}

// Load reads a game from a file.
func Load(path string) (*Game, error) {
	f, err := userfiles.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	g, err := Decode(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return g, nil
}

// Decode reads a game. It stops at a header that it rules out, and otherwise one
// byte past the length that the header gives.
func Decode(r io.Reader) (*Game, error) {
	var file bytes.Buffer
	h, err := readHeader(io.TeeReader(r, &file))
	if err != nil {
		return nil, err
	}
	opening := file.Len()
	rest := int64(h.TuningBytes) + int64(h.MapBytes) + int64(h.DeltaBytes) + checksumBytes
	switch read, err := io.Copy(&file, io.LimitReader(r, rest+1)); {
	case err != nil:
		return nil, err
	case read < rest:
		return nil, fmt.Errorf("%w: %d bytes are missing", ErrTruncated, rest-read)
	case read > rest:
		return nil, fmt.Errorf("%w: it goes on past its end", ErrCorrupt)
	}
	checked, sum := file.Bytes()[:file.Len()-checksumBytes], file.Bytes()[file.Len()-checksumBytes:]
	if crc32.ChecksumIEEE(checked) != binary.LittleEndian.Uint32(sum) {
		return nil, fmt.Errorf("%w: its checksum is wrong", ErrCorrupt)
	}
	file.Next(opening)
	g, err := h.game(file.Next(int(h.TuningBytes)), file.Next(int(h.MapBytes)), file.Next(int(h.DeltaBytes)))
	if err != nil && !errors.Is(err, ErrNewer) {
		return nil, fmt.Errorf("%w: %w", ErrCorrupt, err)
	}
	return g, err
}

func readHeader(r io.Reader) (h header, err error) {
	head, err := io.ReadAll(io.LimitReader(r, int64(binary.Size(h))))
	if err != nil {
		return h, err
	}
	if n := min(len(head), len(magic)); string(head[:n]) != magic[:n] {
		return h, ErrForeign
	}
	switch _, err := binary.Decode(head, binary.LittleEndian, &h); {
	case err != nil:
		return h, fmt.Errorf("%w: it ends inside its header", ErrTruncated)
	case h.Version > Version:
		return h, fmt.Errorf("%w: format %d, and this one reads up to %d", ErrNewer, h.Version, Version)
	case h.Version == 0 || h.Skill >= bot.SkillCount:
		return h, fmt.Errorf("%w: its header is out of range", ErrCorrupt)
	case h.TuningBytes > rules.MaxTuningBytes || h.MapBytes > arena.MaxFileBytes || h.DeltaBytes > match.MaxStateBytes:
		return h, fmt.Errorf("%w: its tuning, map and state have %d, %d and %d bytes, and the limits are %d, %d and %d",
			ErrOversized, h.TuningBytes, h.MapBytes, h.DeltaBytes, rules.MaxTuningBytes, arena.MaxFileBytes, match.MaxStateBytes)
	}
	return h, nil
}

func (h *header) game(tuningBytes, mapFile, delta []byte) (*Game, error) {
	m, err := match.Decode("saved map", mapFile, h.Mode, h.Seed, tuningBytes)
	if errors.Is(err, arena.ErrNewer) || errors.Is(err, rules.ErrNewer) {
		return nil, fmt.Errorf("%w: %w", ErrNewer, err)
	} else if err != nil {
		return nil, err
	}
	world := rules.NewWorld(m.Setup)
	if err := world.ApplyDelta(delta); err != nil {
		return nil, err
	}
	return &Game{Match: m, World: world, Skill: h.Skill}, nil
}
