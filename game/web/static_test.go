//go:build browser

package main

import (
	"bytes"
	"fmt"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"hypersomnia/game/internal/present/window/browsertest"
	"hypersomnia/game/internal/present/window/windowtest"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
)

func TestStaticSitePlaysAGoldenRecording(t *testing.T) {
	var mu sync.Mutex
	var strays []string
	url := serveSite(t, func(r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if !strings.HasPrefix(r.URL.Path, "/some/folder/") && !strings.HasPrefix(r.URL.Path, "/goldens/") {
			strays = append(strays, r.URL.Path)
		}
	})
	file, err := recording.Open(filepath.Join(goldens, "town-raid.hsrec"), nil)
	must(t, err)
	defer file.Close()
	player := replay.NewPlayer(file)
	// agrees checks the world that the page has paused at against this process's.
	agrees := func(paused windowtest.Line) recording.Tick {
		t.Helper()
		tick := recording.Tick(paused.Number("tick"))
		frame, err := player.Seek(tick)
		must(t, err)
		if want := strconv.FormatUint(frame.Truth.Hash(), 10); paused.Value("hash") != want {
			t.Errorf("the hash should be %s: %s", want, paused)
		}
		return tick
	}

	p := browsertest.Start(t, browsertest.Options{})
	const opened = 700
	p.Open(fmt.Sprint(url, "?verbose=1&replay=../../goldens/town-raid.hsrec&at=", opened))
	if tick := agrees(p.Wait(`msg="replay paused"`)); tick != opened {
		t.Errorf("opened at tick %d", tick)
	}
	p.Sync()
	before := p.Picture()

	p.Key("Space")
	p.Sync()
	p.Key("Period")
	if tick := agrees(p.Wait(`msg="replay paused"`)); tick <= opened+1 {
		t.Errorf("played only to tick %d", tick)
	}
	p.Key("End")
	agrees(p.Wait(`msg="replay paused"`, fmt.Sprintf("tick=%d ", file.Last)))
	p.Key("ArrowLeft")
	agrees(p.Wait(`msg="replay paused"`, fmt.Sprintf("tick=%d ", file.Last-300)))
	if bytes.Equal(before, p.Picture()) {
		t.Error("the picture has not changed")
	}

	p.Drop(absolute(t, filepath.Join(goldens, "server.hsrec")))
	p.WaitScreen("waiting")
	p.WaitScreen("replay")
	p.Key("KeyR")
	if status := p.Wait("msg=reviewing").Value("status"); status != "ok" {
		t.Errorf("the review's status is %s", status)
	}
	p.Drop(writeFile(t, "notes.txt", "These are somebody's notes, and no recording."))
	p.Wait("the recording did not open", "notes.txt")

	noExceptions(t, p)
	mu.Lock()
	defer mu.Unlock()
	if len(strays) > 0 {
		t.Errorf("the page asked for %v, outside its folder", strays)
	}
}

func absolute(t *testing.T, path string) string {
	t.Helper()
	path, err := filepath.Abs(path)
	must(t, err)
	return path
}

// devices gives the page a gamepad that the test moves, and notes how loud the sound has been.
const devices = `
globalThis.pad = { id: "test", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0],
	buttons: Array.from({ length: 17 }, () => ({ pressed: false, touched: false, value: 0 })) };
navigator.getGamepads = () => [pad];
globalThis.loudest = 0;
const copyToChannel = AudioBuffer.prototype.copyToChannel;
AudioBuffer.prototype.copyToChannel = function (samples, ...rest) {
	loudest = Math.max(loudest, ...samples);
	copyToChannel.call(this, samples, ...rest);
};`

func TestStaticSitePlaysAgainstBotsWithFullStorage(t *testing.T) {
	url := serveSite(t, func(*http.Request) {})
	p := browsertest.Start(t, browsertest.Options{Width: 320, Height: 180, Density: 2, Script: devices})
	p.LimitStorage(strings.TrimSuffix(url, "/some/folder/"), 1)
	p.Open(url + "?verbose=1&open=bots")
	p.WaitText("storage is full")
	p.Click("Start")
	enterMatch(p)
	if size := p.Eval(`(c => [c.clientWidth, c.clientHeight, c.width, c.height])(document.querySelector("canvas"))`); size != "320,180,640,360" {
		t.Errorf("the canvas's size in the page and in pixels is %s", size)
	}

	shoot(t, p)
	p.WaitFor("loudest > 0.01")
	p.WaitFor("document.pointerLockElement")
	walk(t, p, func(direction int, during func()) {
		p.Eval("pad.axes = " + []string{"[1,0,0,0]", "[0,1,0,0]", "[-1,0,0,0]", "[0,-1,0,0]"}[direction])
		during()
		p.Eval("pad.axes = [0,0,0,0]")
	})

	// This is all that a page learns of Escape while it has the pointer.
	p.Eval("document.exitPointerLock()")
	p.WaitScreen("pause")
	saved := p.Download(func() { p.Click("Download the recording") })
	verified := finish[struct{ Ticks int }](start(t, "replay verify", native(t, "replay", "verify", saved, "--json")))
	if verified.Ticks == 0 {
		t.Error("the recording holds no play")
	}
	noExceptions(t, p)
}

func TestStaticSiteRunsTheLabWithForbiddenStorage(t *testing.T) {
	p := browsertest.Start(t, browsertest.Options{
		Script: `Object.defineProperty(globalThis, "indexedDB", { get() { throw new DOMException("denied", "SecurityError") } })`,
	})
	p.Open(serveSite(t, func(*http.Request) {}) + "?verbose=1")
	p.WaitText("store nothing")
	p.Click("Lab")
	p.Click("Start")
	// The other client's pane shows the move, once it has crossed the lab's network.
	const other = `pane="Client 1"`
	from := p.Wait("msg=drawn", other)
	p.Hold("KeyD", func() {
		for frame := 0; p.Fresh("msg=drawn", other).Number("x") < from.Number("x")+1; frame++ {
			if frame > 200 {
				t.Fatal("the player did not move")
			}
		}
	})
	noExceptions(t, p)
}

func TestPageSaysWhyItCannotStart(t *testing.T) {
	url := serveSite(t, func(*http.Request) {})
	p := browsertest.Start(t, browsertest.Options{})
	p.Open(url + "?replay=missing.hsrec")
	p.WaitText("The recording in the link could not be fetched: its server answered 404")
	p.Open(url + "?at=soon")
	p.WaitText("at=soon: want a whole number")

	p = browsertest.Start(t, browsertest.Options{Switches: []string{"disable-3d-apis"}})
	p.Open(url)
	p.WaitText("The game needs WebGL 2")
}
