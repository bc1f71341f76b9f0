package main

import "hypersomnia/game"

type mapCommand struct {
	Generate mapGenerate `cmd:"" help:"Make a playable island from a seed."`
	Import   mapImport   `cmd:"" help:"Make a map from a grey PNG, one pixel a metre."`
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
	CMPerLevel int32  `name:"cm-per-level" default:"1" help:"The height of one grey level, in centimetres."`
	SeaLevel   uint16 `placeholder:"LEVEL" help:"The grey level of the water's surface (default 0)."`
}

// heightmap checks the flags of a conversion to or from a file.
func (f levelFlags) heightmap(png string) (game.Heightmap, error) {
	if f.CMPerLevel < 1 {
		return game.Heightmap{}, usagef("--cm-per-level must be 1 or more, not %d", f.CMPerLevel)
	}
	return game.Heightmap{File: png, CMPerLevel: f.CMPerLevel, SeaLevel: f.SeaLevel}, nil
}

type mapImport struct {
	File string `arg:"" file:"in" help:"An 8- or 16-bit grey PNG, up to 4096 pixels a side."`
	Out  string `required:"" placeholder:"FILE" file:"out .hsmap" help:"The map file to write."`
	levelFlags
}

func (c *mapImport) Run(e *env) error {
	from, err := c.heightmap(c.File)
	if err != nil {
		return err
	}
	return e.wrote(c.Out, game.ImportMapContext(e.ctx, from, c.Out))
}

// mapArgument is the map that a command reads.
type mapArgument struct {
	File string `arg:"" file:"in" help:"A map file, or arena, town or island."`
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
