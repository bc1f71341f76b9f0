package main

import "hypersomnia/game"

type mapCommand struct {
	Generate mapGenerate `cmd:"" help:"Make a playable island from a seed."`
	Import   mapImport   `cmd:"" help:"Make a map from a file of heights."`
	Export   mapExport   `cmd:"" help:"Write a map's heights as a 16-bit grey PNG."`
	Info     mapInfo     `cmd:"" help:"Describe a map."`
	Check    mapCheck    `cmd:"" help:"Look for missing, buried and unreachable spawns and objectives."`
}

type mapGenerate struct {
	Seed uint64 `default:"1" help:"The same seed and size give the same island."`
	Size int    `default:"512" placeholder:"METRES" help:"The side of the map, from 64 to 4096 (default ${default})."`
	Out  string `required:"" placeholder:"FILE" file:"out .hsmap" help:"The map file to write."`
}

func (c *mapGenerate) Run(e *env) error {
	if c.Size < game.MinIslandSize || c.Size > game.MaxIslandSize {
		return usagef("--size must be from %d to %d metres, not %d", game.MinIslandSize, game.MaxIslandSize, c.Size)
	}
	return e.wrote(c.Out, game.GenerateMapContext(e.ctx, c.Seed, c.Size, c.Out))
}

// levelFlags relate grey levels to heights.
type levelFlags struct {
	CMPerLevel *int32 `name:"cm-per-level" placeholder:"CM" help:"The height of one level, in centimetres (default 1; on import, 100 for .hgt and 10 for Terrain-RGB)."`
	SeaLevel   uint16 `placeholder:"LEVEL" help:"The level of the water's surface (default 0)."`
}

// heightmap checks the flags of a conversion to or from a file.
func (f levelFlags) heightmap(file string) (game.Heightmap, error) {
	h := game.Heightmap{File: file, SeaLevel: f.SeaLevel}
	if f.CMPerLevel == nil {
		return h, nil
	}
	if h.CMPerLevel = *f.CMPerLevel; h.CMPerLevel < 1 {
		return h, usagef("--cm-per-level must be 1 or more, not %d", h.CMPerLevel)
	}
	return h, nil
}

type mapImport struct {
	File string `arg:"" file:"in" help:"A grey PNG or TIFF, a square of 16-bit samples (.r16, .raw), or an SRTM tile (.hgt)."`
	Out  string `required:"" placeholder:"FILE" file:"out .hsmap" help:"The map file to write."`
	levelFlags
	Size       *int `placeholder:"METRES" help:"Resample so that the longer side is this long, up to 4096 (default: one sample a metre)."`
	BigEndian  bool `help:"A .r16 or .raw file has its high bytes first."`
	TerrainRGB bool `name:"terrain-rgb" help:"The image's colours encode heights, as Terrain-RGB."`
}

func (c *mapImport) Run(e *env) error {
	from, err := c.heightmap(c.File)
	if err != nil {
		return err
	}
	from.BigEndian, from.TerrainRGB, from.Log = c.BigEndian, c.TerrainRGB, e.log
	if c.Size != nil {
		if from.Size = *c.Size; from.Size < 1 || from.Size > game.MaxIslandSize {
			return usagef("--size must be from 1 to %d metres, not %d", game.MaxIslandSize, from.Size)
		}
	}
	return e.wrote(c.Out, game.ImportMapContext(e.ctx, from, c.Out))
}

// mapArgument is the map that a command reads.
type mapArgument struct {
	File string `arg:"" file:"in" help:"A map file, or arena, docks, town or island."`
}

type mapExport struct {
	mapArgument
	Out string `required:"" placeholder:"FILE.png" file:"out .png" help:"The PNG to write."`
	levelFlags
}

func (c *mapExport) Run(e *env) error {
	to, err := c.heightmap(c.Out)
	if err != nil {
		return err
	}
	return e.wrote(c.Out, game.ExportMapContext(e.ctx, c.File, to))
}

type mapInfo struct {
	mapArgument
	jsonFlag
}

func (c *mapInfo) Run(e *env) error {
	return e.report(game.DescribeMapContext(e.ctx, c.File))
}

type mapCheck struct {
	mapArgument
	jsonFlag
}

func (c *mapCheck) Run(e *env) error {
	return e.report(game.CheckMapContext(e.ctx, c.File))
}

// wrote logs that a file was written, unless err says that it wasn't.
func (e *env) wrote(file string, err error) error {
	if e.endProgress(); err == nil {
		e.log.Info("wrote", "file", file)
	}
	return err
}
