package main

import "hypersomnia/game"

// recordFlags is embedded by the commands that record.
type recordFlags struct {
	Record   string `type:"path" xor:"record" placeholder:"FILE" file:"out .hsrec" help:"Record into this file, not into your library of recordings."`
	NoRecord bool   `xor:"record" help:"Record nothing."`
}

func (r recordFlags) record() game.Record {
	return game.Record{File: r.Record, Automatic: !r.NoRecord, Version: version()}
}

// moment checks the flags of playing on from a recording. Flag names the one that gives the file.
func moment(flag, file string, at *uint32) (game.Moment, error) {
	if file == "" && at != nil {
		return game.Moment{}, usagef("--at needs %s", flag)
	}
	return game.Moment{File: file, At: at}, nil
}

// recordingArg is embedded by the commands that read a recording.
type recordingArg struct {
	File string `arg:"" file:"in" help:"A recording."`
}

func (r recordingArg) recording() game.Recording {
	return game.Recording{File: r.File}
}
