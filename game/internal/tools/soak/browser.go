package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing/fstest"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/run/hosting"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/netproto/link"
	"hypersomnia/netproto/rtc"
	"hypersomnia/netproto/secure"
)

const (
	browserLimitKbit = 100
	// tabPage runs the program in the folder tab.
	tabPage = `<!DOCTYPE html><script src="wasm_exec.js"></script><script src="link.js"></script><script type="module">
const go = new Go();
linkChipmunk(go, (await WebAssembly.instantiateStreaming(fetch("solver.wasm"))).instance);
console.log = console.warn = console.error = text => navigator.sendBeacon("said", text);
go.run((await WebAssembly.instantiateStreaming(fetch("tab.wasm"), go.importObject)).instance);
</script>`
)

// browser counts what a real browser and its server send each other in a match of two.
type browser struct {
	Program  string        `default:"chromium" help:"The command that starts Chromium."`
	Duration time.Duration `default:"30s" help:"How long to count at each rate of loss."`
}

func (b *browser) Run(r *rig) error {
	ctx, fail := context.WithCancelCause(r.ctx)
	defer fail(nil)
	folder, err := buildTab(ctx)
	if err != nil {
		return err
	}
	config := hostconfig.Default()
	config.Listen, config.Web, config.Record = "127.0.0.1:0", "127.0.0.1:0", false
	server, err := hosting.Start(ctx, hosting.Options{Config: config, Site: fstest.MapFS{}})
	if err != nil {
		return err
	}
	defer server.Stop()
	relay, err := link.NewRelay(server.Addr(), 1)
	if err != nil {
		return err
	}
	defer relay.Close()
	go func() {
		_, err := visit(ctx, server.Addr(), secure.NewIdentity(), false)
		fail(fmt.Errorf("the other player left: %w", err))
	}()
	page, _ := server.Link()
	site := httptest.NewServer(tabSite(folder, page, server.Addr(), relay.Addr(), fail))
	defer site.Close()
	program := b.command(ctx, site.URL)
	if err := program.Start(); err != nil {
		return err
	}
	defer func() {
		fail(nil)
		_ = program.Wait() // it was told to stop
	}()
	for deadline := time.Now().Add(2 * time.Minute); len(relay.Traffic()) == 0 && pause(ctx, time.Second) == nil; {
		if time.Now().After(deadline) {
			return errors.New("the browser never called")
		}
	}
	if err := b.count(ctx, relay); ctx.Err() == nil {
		return err
	}
	return context.Cause(ctx)
}

func (b *browser) count(ctx context.Context, relay *link.Relay) (failures error) {
	fmt.Println("loss  down kbit/s  datagrams/s  up kbit/s  datagrams/s")
	for _, loss := range []float64{0, 0.03} {
		relay.SetDefaultPath(link.Both(link.Conditions{Delay: 50 * time.Millisecond, Loss: loss}))
		err := pause(ctx, settling)
		before, started := relay.Traffic(), time.Now()
		if err = errors.Join(err, pause(ctx, b.Duration)); err != nil {
			return err
		}
		var down, up link.Flow
		for addr, after := range relay.Traffic() {
			down.Bytes, down.Datagrams = down.Bytes+after.Down.Bytes-before[addr].Down.Bytes, down.Datagrams+after.Down.Datagrams-before[addr].Down.Datagrams
			up.Bytes, up.Datagrams = up.Bytes+after.Up.Bytes-before[addr].Up.Bytes, up.Datagrams+after.Up.Datagrams-before[addr].Up.Datagrams
		}
		perSecond := func(count uint64) float64 { return float64(count) / time.Since(started).Seconds() }
		fmt.Printf("%3.0f%%  %11.1f  %11.0f  %9.1f  %11.0f\n",
			100*loss, perSecond(down.Bytes)/125, perSecond(down.Datagrams), perSecond(up.Bytes)/125, perSecond(up.Datagrams))
		if perSecond(min(down.Datagrams, up.Datagrams)) < leastTickRate {
			failures = errors.Join(failures, errors.New("the browser did not play, or the machine was too busy for the count to mean anything"))
		}
		if perSecond(max(down.Bytes, up.Bytes))/125 > browserLimitKbit {
			failures = errors.Join(failures, fmt.Errorf("over %d kbit/s at %.0f%% loss", browserLimitKbit, 100*loss))
		}
	}
	return failures
}

func buildTab(ctx context.Context) (folder string, err error) {
	folder = userfiles.Data("tab")
	build := exec.CommandContext(ctx, "sh", "-ec", `scripts/engine.sh
GOOS=js GOARCH=wasm CGO_ENABLED=0 go build -o "$0/tab.wasm" ./game/internal/tools/soak/tab
cp "$(go env GOROOT)/lib/wasm/wasm_exec.js" physics/internal/chipmunk/link.js physics/internal/chipmunk/solver.wasm "$0"`, folder)
	build.Stderr = os.Stderr
	return folder, errors.Join(userfiles.WriteFile(filepath.Join(folder, "index.html"), []byte(tabPage), 0o600), build.Run())
}

// tabSite serves the page, and passes offers on. Its answers lead to the relay in place of the server.
func tabSite(folder, page string, server, relay netip.AddrPort, fail context.CancelCauseFunc) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServer(http.Dir(folder)))
	mux.HandleFunc("POST /offer", func(w http.ResponseWriter, r *http.Request) {
		offer, _ := io.ReadAll(r.Body)
		answer, err := rtc.Post(page+"offer").Exchange(r.Context(), string(offer))
		if err != nil {
			fail(err)
		}
		_, _ = io.WriteString(w, strings.ReplaceAll(answer, fmt.Sprint(" ", server.Port(), " typ"), fmt.Sprint(" ", relay.Port(), " typ")))
	})
	mux.HandleFunc("POST /said", func(_ http.ResponseWriter, r *http.Request) {
		text, _ := io.ReadAll(r.Body)
		fmt.Fprintf(os.Stderr, "the page: %s\n", text)
	})
	mux.HandleFunc("POST /ended", func(_ http.ResponseWriter, r *http.Request) {
		why, _ := io.ReadAll(r.Body)
		fail(fmt.Errorf("the page ended: %s", why))
	})
	return mux
}

// command returns a headless browser with a profile of its own, which may use WebRTC on loopback and can look up no outside host.
func (b *browser) command(ctx context.Context, url string) *exec.Cmd {
	args := []string{"--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update", "--no-first-run",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-features=WebRtcHideLocalIpsWithMdns",
		"--allow-loopback-in-peer-connection", "--remote-debugging-port=0", "--user-data-dir=" + userfiles.Data("profile")}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	program := exec.CommandContext(ctx, b.Program, append(args, url)...)
	program.Cancel, program.WaitDelay = func() error { return program.Process.Signal(syscall.SIGTERM) }, 10*time.Second
	return program
}
