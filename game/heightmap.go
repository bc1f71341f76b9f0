package game

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"

	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/arena/heightmap"
)

// Heightmap is a file of heights. An export is a grey PNG. An import may also be a grey TIFF, a square of
// 16-bit samples whose name ends in .r16 or .raw, or an SRTM tile whose name ends in .hgt.
type Heightmap struct {
	File string
	// CMPerLevel is the height of one level, in centimetres. Below 1 it is the format's own: 100 for SRTM,
	// 10 for Terrain-RGB, and 1 for the others.
	CMPerLevel int32
	// SeaLevel is the level of height 0.
	SeaLevel uint16

	// The rest is for imports.

	// Size is the map's longer side in metres. With 0, a sample is a metre.
	Size int
	// BigEndian is the byte order of a .r16 or .raw file.
	BigEndian bool
	// TerrainRGB reads an image's colours as heights, by Mapbox's encoding.
	TerrainRGB bool
	// Log, if set, is told what was cropped or mended.
	Log *slog.Logger
}

func (h Heightmap) read() (_ *terrain.Field, notices []string, _ error) {
	file, err := userfiles.ReadFile(h.File, heightmap.MaxFileBytes)
	if err != nil {
		return nil, nil, err
	}
	grid, err := heightmap.Read(h.File, file, heightmap.Options{BigEndian: h.BigEndian, TerrainRGB: h.TerrainRGB})
	if errors.Is(err, heightmap.ErrColoured) {
		err = fmt.Errorf("%w; if its colours encode heights, try --terrain-rgb", err)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", h.File, err)
	}
	scale := heightmap.Scale{Size: max(h.Size, 0), Centimetres: cmp.Or(float64(max(h.CMPerLevel, 0)), grid.Unit), Sea: float64(h.SeaLevel)}
	field, err := grid.Field(scale)
	if errors.Is(err, heightmap.ErrTooLarge) {
		err = fmt.Errorf("%w; resample it with --size", err)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", h.File, err)
	}
	notices = grid.Notices
	if scale.Size == 0 && max(grid.Width, grid.Height) > terrain.MaxSide {
		notices = append(notices, fmt.Sprintf("cropped from %d x %d to %d x %d; --size resamples instead", grid.Width, grid.Height, field.Width(), field.Height()))
	}
	if cliffs := heightmap.Cliffs(field); cliffs > 0.5 {
		advice := "a smaller --cm-per-level or a larger --size is gentler"
		if heightmap.Headerless(h.File) && !h.BigEndian {
			advice += ", or the file may be --big-endian"
		}
		notices = append(notices, fmt.Sprintf("%.0f%% of the map is cliff: %s", 100*cliffs, advice))
	}
	return field, notices, nil
}

// ImportMap writes a map file with the heightmap's terrain and no objects.
func ImportMap(from Heightmap, mapFile string) error {
	return ImportMapContext(context.Background(), from, mapFile)
}

// ImportMapContext is ImportMap, but returns as soon as ctx ends, and then writes nothing.
func ImportMapContext(ctx context.Context, from Heightmap, mapFile string) error {
	return produce(ctx, "importing the heights", mapFile, func() ([]byte, error) {
		field, notices, err := from.read()
		if err != nil {
			return nil, err
		}
		for _, notice := range notices {
			cmp.Or(from.Log, slog.New(slog.DiscardHandler)).Warn(notice)
		}
		return arena.Encode(arena.New(arena.NameOf(from.File), field))
	})
}

// ExportMap writes a map's heights as a 16-bit heightmap, exactly or not at all.
func ExportMap(nameOrFile string, to Heightmap) error {
	return ExportMapContext(context.Background(), nameOrFile, to)
}

// ExportMapContext is ExportMap, but returns as soon as ctx ends, and then writes nothing.
func ExportMapContext(ctx context.Context, nameOrFile string, to Heightmap) error {
	return produce(ctx, "exporting the heights", to.File, func() ([]byte, error) {
		m, _, err := arena.Load(nameOrFile)
		if err != nil {
			return nil, err
		}
		var png bytes.Buffer
		if err := heightmap.Write(&png, m.Terrain, heightmap.Levels{Centimetres: max(to.CMPerLevel, 1), Sea: to.SeaLevel}); err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", to.File, err)
		}
		return png.Bytes(), nil
	})
}
