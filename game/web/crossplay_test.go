//go:build browser

package main

import (
	"testing"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/present/window/browsertest"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/internal/winetest"
)

func TestBrowserLinuxAndWindowsPlayOneMatch(t *testing.T) {
	const (
		together = 60 * rules.Second
		// A player's first and last seconds may go unsigned.
		leastSigned = 0.9
	)
	s := serve(t, "", lab.Symmetric(100*time.Millisecond, 0, 0.03))
	connect := func(name string) []string {
		return []string{"connect", s.relay.Addr().String(), "--name", name, "--headless", "--json"}
	}
	windows := start(t, "Windows", withOwnHome(t, winetest.Command(t, winetest.Path("bin/hypersomnia.exe"), connect("Windows")...)))
	s.Wait(`msg="player joins"`, "name=Windows")
	linux := start(t, "Linux", native(t, connect("Linux")...))
	s.Wait(`msg="player joins"`, "name=Linux")

	p, link := s.browse(t, browsertest.Options{}), s.url+"?name=Browser&join=1&verbose=1"
	p.Open(link)
	fingerprint := p.Wait("msg=identity").Value("fingerprint")
	s.Wait(`msg="player joins"`, "name=Browser", "fingerprint="+fingerprint)
	enterMatch(p)
	began := p.Fresh("msg=drawn").Number("tick")
	for turn := 0; p.Fresh("msg=drawn").Number("tick") < began+float64(together); turn++ {
		p.Move(100+turn*70%280, 50+turn*50%170)
		walkByKeys(t, p)
		shoot(t, p)
	}
	p.Key("Escape")
	p.Click("Leave the match")
	left := p.Wait(`msg="left the server"`)
	if left.Value("desyncs") != "0" {
		t.Errorf("the browser: %s", left)
	}
	t.Logf("Browser: %s of %s inputs were late", left.Value("late_inputs"), left.Value("inputs"))

	for _, other := range []*program{linux, windows} {
		other.interrupt()
		report := finish[client.Report](other)
		if report.Desyncs != 0 || float64(report.ConfirmedTick) < began+float64(together) {
			t.Errorf("%s had %d desyncs by tick %d", report.Name, report.Desyncs, report.ConfirmedTick)
		}
		t.Logf("%s: %d of %d inputs were late", report.Name, report.LateInputs, report.Inputs)
	}
	if len(s.relay.Traffic()) < 3 {
		t.Errorf("somebody went round the relay: %v", s.relay.Traffic())
	}

	p.Open(s.url + "?verbose=1")
	if again := p.Wait("msg=identity").Value("fingerprint"); again != fingerprint {
		t.Errorf("the fingerprint was %s, and is %s after a reload", fingerprint, again)
	}
	p.Click("Main menu")
	p.Click("Replays")
	p.Key("ArrowDown") // from this session to the one before the reload
	downloaded := p.Download(func() { p.Click("Download") })
	noExceptions(t, p)

	s.interrupt()
	served := finish[struct{ Fingerprint string }](s.program)
	if outOfStep := s.Logged("out of step"); len(outOfStep) > 0 {
		t.Errorf("the server logged %v", outOfStep)
	}
	verify := func(file string) evidence.Verdict {
		return finish[evidence.Verdict](start(t, "evidence verify", native(t, "evidence", "verify", file, "--trust", served.Fingerprint, "--json")))
	}
	own := verify(downloaded)
	if !own.Authentic || own.Recorder != fingerprint || rules.Tick(own.ToTick-own.FromTick) < together || own.SealedShare < leastSigned {
		t.Errorf("the browser's recording: %+v", own)
	}
	shares := map[string]float64{}
	for _, signer := range verify(s.recording).Players {
		shares[signer.Name] = signer.SignedShare
	}
	t.Logf("signed shares: %v", shares)
	for _, name := range []string{"Browser", "Linux", "Windows"} {
		if shares[name] < leastSigned {
			t.Errorf("%s signed %.2f of the server's recording", name, shares[name])
		}
	}
}
