package main

import "hypersomnia/game"

type evidenceCommand struct {
	Verify evidenceVerify `cmd:"" help:"Check a recording's signatures, and simulate it again."`
	Review evidenceReview `cmd:"" help:"Verify a recording, and look for signs of cheating in it."`
	Clip   evidenceClip   `cmd:"" help:"Cut out a part of a recording that still verifies."`
	Scan   evidenceScan   `cmd:"" help:"Review the new recordings of a folder into its casebook, on all cores."`
	Serve  evidenceServe  `cmd:"" help:"Serve the casebook of a folder to its moderators, as web pages."`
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

// casebookArgs are embedded by the commands that open a casebook.
type casebookArgs struct {
	Folder   string             `arg:"" placeholder:"FOLDER" help:"A folder of recordings. Its casebook is the file casebook.sqlite in it."`
	Trust    []game.Fingerprint `xor:"trust" placeholder:"FINGERPRINT" help:"Count only what this server signed. The casebook remembers it. May be repeated."`
	TrustAny bool               `xor:"trust" help:"Forget an earlier --trust, and count every server's recordings."`
	Webhook  string             `env:"HYPERSOMNIA_WEBHOOK" placeholder:"URL" help:"Tell this URL of each new case."`
}

func (c *casebookArgs) options(e *env) game.CasebookOptions {
	return game.CasebookOptions{Folder: c.Folder, Trust: c.Trust, TrustAny: c.TrustAny, Webhook: c.Webhook, Log: e.log}
}

type evidenceScan struct {
	casebookArgs
	jsonFlag
}

func (c *evidenceScan) Run(e *env) error {
	if err := c.options(e).Check(); err != nil {
		return usagef("--%w", err)
	}
	return e.report(game.ScanEvidence(e.ctx, c.options(e)))
}

type evidenceServe struct {
	casebookArgs
	Listen string `placeholder:"ADDR:PORT" help:"The TCP address to bind (by default 127.0.0.1:27420, which only this machine reaches)."`
	URL    string `name:"url" placeholder:"URL" help:"Where moderators reach the pages, if that is through a proxy."`
	Bans   string `type:"path" file:"in" placeholder:"FILE" help:"The servers' file of bans (by default bans.toml in your data folder)."`
}

func (c *evidenceServe) Run(e *env) error {
	options := c.options(e)
	options.Listen, options.URL, options.Bans = c.Listen, c.URL, c.Bans
	if err := options.Check(); err != nil {
		return usagef("--%w", err)
	}
	return game.ServeEvidence(e.ctx, options)
}
