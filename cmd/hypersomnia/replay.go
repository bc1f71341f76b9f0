package main

import (
	"errors"

	"hypersomnia/game"
)

type replayCommand struct {
	Verify replayVerify `cmd:"" help:"Simulate a recording again, and compare every hash."`
	Info   replayInfo   `cmd:"" help:"Describe a recording."`
	Diff   replayDiff   `cmd:"" help:"Compare what a client predicted for a tick with what the server confirmed."`
}

type replayVerify struct {
	recordingArg
	jsonFlag
}

func (c *replayVerify) Run(e *env) error {
	report, err := game.VerifyReplay(e.ctx, c.recording(e))
	if err != nil {
		return err
	}
	return errors.Join(e.print(report), report.Err())
}

type replayInfo struct {
	recordingArg
	jsonFlag
}

func (c *replayInfo) Run(e *env) error {
	report, err := game.SummariseReplay(e.ctx, c.recording(e))
	if report == nil {
		return err
	}
	return errors.Join(e.print(report), err)
}

type replayDiff struct {
	recordingArg
	Client int    `placeholder:"N" help:"The client's track, counted from 0 (default 0)."`
	At     uint32 `required:"" placeholder:"TICK" help:"The tick that was predicted."`
	jsonFlag
}

func (c *replayDiff) Run(e *env) error {
	report, err := game.CompareReplay(e.ctx, c.recording(e), c.Client, c.At)
	if err != nil {
		return err
	}
	return e.print(report)
}
