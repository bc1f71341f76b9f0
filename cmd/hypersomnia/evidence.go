package main

import "hypersomnia/game"

type evidenceCommand struct {
	Verify evidenceVerify `cmd:"" help:"Check a recording's signatures, and simulate it again."`
	Review evidenceReview `cmd:"" help:"Verify a recording, and look for signs of cheating in it."`
	Clip   evidenceClip   `cmd:"" help:"Cut out a part of a recording that still verifies."`
}

// trustFlag is embedded by the commands that judge a recording.
type trustFlag struct {
	Trust game.Fingerprint `placeholder:"FINGERPRINT" help:"Demand that this server signed it."`
}

type evidenceVerify struct {
	recordingArg
	trustFlag
	jsonFlag
}

func (c *evidenceVerify) Run(e *env) error {
	return e.report(game.VerifyEvidence(e.ctx, c.recording(), c.Trust))
}

type evidenceReview struct {
	recordingArg
	Report string `placeholder:"FILE.html" file:"out .html" help:"Write the review as one self-contained page."`
	trustFlag
	jsonFlag
}

func (c *evidenceReview) Run(e *env) error {
	return e.report(game.ReviewEvidence(e.ctx, c.recording(), c.Trust, c.Report))
}

type evidenceClip struct {
	recordingArg
	From uint32 `required:"" placeholder:"TICK" help:"The first tick. The clip starts at the keyframe before it."`
	To   uint32 `required:"" placeholder:"TICK" help:"The last tick. The clip runs on to the end of that segment."`
	Out  string `required:"" placeholder:"FILE" file:"out .hsrec" help:"The recording to write."`
	jsonFlag
}

func (c *evidenceClip) Run(e *env) error {
	if c.From > c.To {
		return usagef("--from %d is after --to %d", c.From, c.To)
	}
	return e.report(game.ClipEvidence(e.ctx, c.recording(), c.From, c.To, c.Out))
}
