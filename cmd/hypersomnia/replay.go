package main

import (
	"strconv"

	"hypersomnia/game"
)

type replayCommand struct {
	Watch  replayWatch  `cmd:"" default:"withargs" help:"Open a recording in the viewer (the default)."`
	Verify replayVerify `cmd:"" help:"Simulate a recording again, and compare every hash."`
	Info   replayInfo   `cmd:"" help:"Describe a recording."`
	Diff   replayDiff   `cmd:"" help:"Compare what a client predicted for a tick with what the server confirmed."`

	Corrections replayCorrections `cmd:"" help:"List the corrections that clients saw, each with its cause and the tick for diff."`
}

type replayWatch struct {
	recordingArg
	At     *uint32 `placeholder:"TICK" help:"Open at this tick, paused."`
	Review string  `placeholder:"PLAYER" help:"Open review mode on this player: a number or a fingerprint."`
	trustFlag
	windowFlags
}

func (c *replayWatch) Run(e *env) error {
	options := game.WatchOptions{File: c.File, At: c.At, Trust: c.Trust}
	if c.Review != "" && options.ReviewKey.UnmarshalText([]byte(c.Review)) != nil {
		number, err := strconv.ParseUint(c.Review, 10, 8)
		if err != nil {
			return usagef("--review: %.70q is neither a player's number nor a fingerprint of 32 hexadecimal digits", c.Review)
		}
		options.Review = new(uint8(number))
	}
	return game.Watch(e.ctx, options, c.window(e))
}

type replayVerify struct {
	recordingArg
	jsonFlag
}

func (c *replayVerify) Run(e *env) error {
	return e.report(game.VerifyReplay(e.ctx, c.recording()))
}

type replayInfo struct {
	recordingArg
	jsonFlag
}

func (c *replayInfo) Run(e *env) error {
	return e.report(game.SummariseReplay(e.ctx, c.recording()))
}

type replayDiff struct {
	recordingArg
	Client int    `placeholder:"N" help:"The client's track, counted from 0 (default 0)."`
	At     uint32 `required:"" placeholder:"TICK" help:"The tick that was predicted."`
	jsonFlag
}

func (c *replayDiff) Run(e *env) error {
	return e.report(game.CompareReplay(e.ctx, c.recording(), c.Client, c.At))
}

type replayCorrections struct {
	recordingArg
	Client *uint8  `placeholder:"N" help:"Only this client's track, counted from 0."`
	Min    float64 `default:"0.25" placeholder:"METRES" help:"Leave out corrections that are smaller than this (default 0.25)."`
	jsonFlag
}

func (c *replayCorrections) Run(e *env) error {
	client := -1
	if c.Client != nil {
		client = int(*c.Client)
	}
	if !(c.Min >= 0) {
		return usagef("--min is a distance in metres, from 0")
	}
	return e.report(game.ListCorrections(e.ctx, c.recording(), client, c.Min))
}
