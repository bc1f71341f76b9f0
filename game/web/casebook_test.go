//go:build browser

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/window/browsertest"
	"hypersomnia/netproto/link"
)

// submit fills in a form of the casebook, presses one of its buttons, and waits for the next page to say something.
func submit(p *browsertest.Page, form string, fields map[string]string, action, next string) {
	for name, value := range fields {
		p.Eval(fmt.Sprintf(`document.forms[%q].elements[%q].value = %q`, form, name, value))
	}
	p.Eval(fmt.Sprintf(`setTimeout(() => document.forms[%q].querySelector("button[value=%s]").click())`, form, action))
	p.WaitText(next)
}

func TestAReportLeadsThroughTwoReviewersToABan(t *testing.T) {
	s, home := serve(t, "scan = true\nbots = 4", link.Path{}), t.TempDir()
	suspect := func() *program {
		command := native(t, "connect", s.relay.Addr().String(), "--headless", "--name", "<i>Shade")
		command.Env = append(command.Env, userfiles.Variable+"="+home)
		return start(t, "the suspect", command)
	}
	playing := suspect()
	s.Wait(`msg="player joins"`, "Shade")

	p := s.browse(t, browsertest.Options{})
	p.Open(s.url + "?verbose=1&join=1&name=Witness")
	enterMatch(p)
	walkByKeys(t, p)
	p.Key("Escape")
	p.Click("Players")
	p.Click("Report")
	p.Click("What happened")
	p.Type("snaps to heads")
	p.Click("Send")
	s.Wait("msg=scanned", "new_cases=1")

	command := native(t, "evidence", "serve", filepath.Dir(s.recording), "--listen", "127.0.0.1:0")
	command.Env = s.command.Env // for the same file of bans
	book := start(t, "the casebook", command)
	p.Open(book.Wait("serving the casebook").Value("link"))
	p.WaitText("aimbot: snaps to heads")
	p.Shot("casebook-queue")
	pages := p.Eval("location.href")
	p.Do(chromedp.EmulateViewport(1280, 900))
	p.Open(pages + "team")
	submit(p, "add", map[string]string{"name": "Second"}, "add", "The link for Second")
	invitation := p.Eval(`document.getElementById("link").innerText`)
	p.Open(pages + "case?id=1")
	p.WaitText("Case 1: <i>Shade")
	p.Eval(`viewer.location.search += "&verbose=1"`)
	p.Wait("msg=reviewing", "status=ok")
	p.Wait("msg=widgets", "Pause@")
	p.Fresh("msg=widgets", "Play@") // it has played to the clip's end
	p.Shot("casebook-case")
	submit(p, "verdict", map[string]string{"ruling": "cheating", "note": "No hand turns so."}, "verdict", "Yours is the only verdict")
	noExceptions(t, p)
	p.Open("about:blank") // two viewers are too much for a small machine

	second := browsertest.Start(t, browsertest.Options{})
	second.Open(invitation)
	second.Open(pages + "case?id=1")
	if second.WaitText("1 verdict so far"); strings.Contains(second.Eval("document.body.innerText"), "No hand turns so.") {
		t.Error("the second reviewer sees the first one's note")
	}
	submit(second, "verdict", map[string]string{"ruling": "cheating"}, "verdict", "No hand turns so.")
	submit(second, "decision", nil, "upheld", "Ban this key")
	submit(second, "ban", map[string]string{"note": "aimbot"}, "ban", "Lift the ban")
	second.Shot("casebook-banned")

	playing.Wait("case 1, aimbot")
	suspect().Wait("case 1, aimbot")
	s.Wait(`msg="player is refused"`, "Banned")
	if _, err := os.Stat(s.recording + ".bookmarks.toml"); err != nil {
		t.Errorf("the case does not keep its recording: %v", err)
	}
}
