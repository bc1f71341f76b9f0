package game

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/arena/design"
)

// The sizes that GenerateMap takes, in metres.
const (
	MinIslandSize = design.MinIslandSide
	MaxIslandSize = terrain.MaxSide
)

// mapInfo describes a map file.
type mapInfo struct {
	Name    string `json:"name"`
	Version int    `json:"version"`
	// Hash is the SHA-256 of the file, by which servers and recordings know the map.
	Hash string `json:"hash"`
	// Width and Height are in metres.
	Width  int `json:"width"`
	Height int `json:"height"`
	Bytes  int `json:"bytes"`
	// HeightBytes is the size of the heights alone, compressed.
	HeightBytes int `json:"height_bytes"`
	LowestCM    int `json:"lowest_cm"`
	HighestCM   int `json:"highest_cm"`
	Objects     int `json:"objects"`
	// Kinds counts the objects of each kind that the map has.
	Kinds map[string]int `json:"kinds"`
}

// String returns the description as lines of text.
func (i mapInfo) String() string {
	text := fmt.Sprintf("name     %s\nsize     %d x %d m, from %.2f to %.2f m high\n", i.Name, i.Width, i.Height, float64(i.LowestCM)/100, float64(i.HighestCM)/100) +
		fmt.Sprintf("file     %d bytes, format version %d\nheights  %d bytes, %.2f bits a sample\n", i.Bytes, i.Version, i.HeightBytes, 8*float64(i.HeightBytes)/float64(i.Width*i.Height)) +
		fmt.Sprintf("sha256   %s\nobjects  %d", i.Hash, i.Objects)
	for kind := range arena.KindCount {
		if name := strings.ToLower(kind.String()); i.Kinds[name] > 0 {
			text += fmt.Sprintf("\n  %-10s %d", name, i.Kinds[name])
		}
	}
	return text
}

// DescribeMap reads a map file, or a built-in map by its name.
func DescribeMap(nameOrFile string) (*Report, error) {
	return DescribeMapContext(context.Background(), nameOrFile)
}

// DescribeMapContext is DescribeMap, but returns as soon as ctx ends.
func DescribeMapContext(ctx context.Context, nameOrFile string) (*Report, error) {
	return await(ctx, "reading the map", func() (*Report, error) { return describeMap(nameOrFile) })
}

func describeMap(nameOrFile string) (*Report, error) {
	m, file, err := arena.Load(nameOrFile)
	if err != nil {
		return nil, err
	}
	header, err := arena.DecodeHeader(file)
	if err != nil {
		return nil, err
	}
	lowest, highest := m.Terrain.Range()
	info := mapInfo{
		Name: m.Name, Version: int(header.Version), Hash: fmt.Sprintf("%x", sha256.Sum256(file)),
		Width: m.Terrain.Width(), Height: m.Terrain.Height(), Bytes: len(file), HeightBytes: int(header.HeightBytes),
		LowestCM: int(lowest), HighestCM: int(highest), Objects: len(m.Objects), Kinds: map[string]int{},
	}
	for _, o := range m.Objects {
		info.Kinds[strings.ToLower(o.Kind.String())]++
	}
	return &Report{body: info}, nil
}

// mapCheck says whether a map can be played, and what spoils it.
type mapCheck struct {
	Playable bool         `json:"playable"`
	Problems []mapProblem `json:"problems"`
}

// mapProblem is one thing wrong with a map.
type mapProblem struct {
	// Fault is "missing", "excess", "buried" or "unreachable".
	Fault string `json:"fault"`
	// Fatal problems make the map unplayable. The others are warnings.
	Fatal bool   `json:"fatal"`
	Text  string `json:"text"`
	// At is the X and Y of the object at fault, in metres, if there is one.
	At []float64 `json:"at,omitempty"`
}

// String returns a line for each problem, and the verdict.
func (c mapCheck) String() string {
	var text strings.Builder
	for _, p := range c.Problems {
		severity := "warning"
		if p.Fatal {
			severity = "error"
		}
		fmt.Fprintf(&text, "%s: %s\n", severity, p.Text)
	}
	if !c.Playable {
		return text.String() + "not playable"
	}
	return text.String() + "playable"
}

// CheckMap looks for missing, buried and unreachable spawns, objectives, trucks
// and pickups, and for more objects than a match has room for. Its error is for
// a file that can't be read as a map at all; the report's Err is nil if the map is playable.
func CheckMap(nameOrFile string) (*Report, error) {
	return CheckMapContext(context.Background(), nameOrFile)
}

// CheckMapContext is CheckMap, but returns as soon as ctx ends.
func CheckMapContext(ctx context.Context, nameOrFile string) (*Report, error) {
	return await(ctx, "checking the map", func() (*Report, error) { return checkMap(nameOrFile) })
}

func checkMap(nameOrFile string) (*Report, error) {
	m, _, err := arena.Load(nameOrFile)
	if err != nil {
		return nil, err
	}
	problems := arena.Check(m)
	check := mapCheck{Playable: arena.Playable(problems), Problems: []mapProblem{}}
	for _, p := range problems {
		problem := mapProblem{Fault: string(p.Fault), Fatal: p.Fatal, Text: p.Text}
		if p.Object != arena.NoObject {
			problem.At = []float64{p.Pos.X.Float(), p.Pos.Y.Float()}
		}
		check.Problems = append(check.Problems, problem)
	}
	if !check.Playable {
		return &Report{check, fmt.Errorf("%s: %s", nameOrFile, check.Problems[0].Text)}, nil
	}
	return &Report{body: check}, nil
}

// GenerateMap writes a playable island, size metres square, to a map file.
func GenerateMap(seed uint64, size int, mapFile string) error {
	return GenerateMapContext(context.Background(), seed, size, mapFile)
}

// GenerateMapContext is GenerateMap, but returns as soon as ctx ends, and then writes nothing.
func GenerateMapContext(ctx context.Context, seed uint64, size int, mapFile string) error {
	return produce(ctx, "making the island", mapFile, func() ([]byte, error) {
		m, err := design.Island(seed, size)
		if err != nil {
			return nil, err
		}
		return arena.Encode(m)
	})
}

// produce writes what a job returns, unless ctx ends first.
func produce(ctx context.Context, name, path string, job func() ([]byte, error)) error {
	data, err := await(ctx, name, job)
	if err != nil {
		return err
	}
	return userfiles.WriteFile(path, data, 0o644)
}
