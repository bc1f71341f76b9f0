//go:build browser

package browsertest

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"hypersomnia/game/internal/present/window/windowtest"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 90 * time.Second

// Options say how to start the browser.
type Options struct {
	// Width and Height are the page's, in CSS pixels. 0 means a small one, since it is drawn in software.
	Width, Height int
	// Density is the device's pixels to one of those; 0 means 1.
	Density float64
	// Script runs in each document before the document's own.
	Script string
	// Reach is the one IP address that the browser may call. By default it is 127.0.0.1.
	Reach string
	// Switches are added to Chromium's command line, without their dashes.
	Switches []string
}

// Page is the one tab of a browser with an empty profile.
type Page struct {
	// Log holds the console's lines. An uncaught exception's starts with "exception".
	*windowtest.Log

	t         testing.TB
	ctx       context.Context
	density   float64
	downloads string
	x, y      float64 // the mouse's place
}

// Start runs Chromium, which it finds on the PATH. The test's end stops it.
func Start(t testing.TB, o Options) *Page {
	t.Helper()
	width, height := cmp.Or(o.Width, 480), cmp.Or(o.Height, 270)
	p := &Page{t: t, density: cmp.Or(o.Density, 1), downloads: t.TempDir()}
	// chromedp's defaults would keep a hidden tab running at full speed, which no player's browser does.
	switches := []chromedp.ExecAllocatorOption{
		chromedp.Headless, chromedp.NoFirstRun, chromedp.NoDefaultBrowserCheck,
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("password-store", "basic"),
		chromedp.Flag("disable-features", "WebRtcHideLocalIpsWithMdns,Translate,MediaRouter"),
		chromedp.Flag("host-resolver-rules", "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE "+cmp.Or(o.Reach, "127.0.0.1")),
	}
	for _, name := range append([]string{
		"enable-unsafe-swiftshader", "allow-loopback-in-peer-connection", "no-proxy-server", "disable-quic", "disable-dev-shm-usage",
		"disable-background-networking", "disable-component-update", "disable-sync", "disable-extensions", "disable-breakpad",
	}, o.Switches...) {
		switches = append(switches, chromedp.Flag(name, true))
	}
	allocator, stopBrowser := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), append(switches, chromedp.StartTimeout(patience))...)
	ctx, closeTab := chromedp.NewContext(allocator)
	p.ctx = ctx
	t.Cleanup(func() { closeTab(); stopBrowser() })
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("browser tests need Chromium, which make test-browser installs: %v", err)
	}

	lines, console := io.Pipe()
	p.Log = windowtest.ReadLog(t, "the page", lines)
	messages := chromedp.Console(ctx)
	go func() {
		defer console.Close()
		for message, err := range messages {
			if err != nil {
				return
			}
			fmt.Fprintln(console, message.Type, message.Text)
		}
	}()
	p.Do(chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateScale(p.density)))
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: o.Script})
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: p.downloads})
	p.must(err)
	return p
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func run[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	p.must(err)
	return result
}

func call[P, R any](p *Page, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	p.must(err)
	return result
}

// Do runs actions of chromedp's, for what the other methods lack.
func (p *Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, chromedp.Steps(steps...))
}

// Open goes to an address, which may be the present one.
func (p *Page) Open(url string) {
	p.t.Helper()
	p.Do(chromedp.Navigate(url))
}

// Eval returns the value of a JavaScript expression or promise, as a string.
func (p *Page) Eval(expression string) string {
	p.t.Helper()
	return run(p, chromedp.Evaluate[string]("Promise.resolve("+expression+").then(String)", chromedp.EvalAwaitPromise))
}

// until polls a condition, and fails the test with what if it never holds.
func (p *Page) until(what string, holds func() bool) {
	p.t.Helper()
	for began := time.Now(); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Since(began) > patience {
			p.t.Fatalf("waited in vain for %s; the page says %q", what, p.Eval("document.body.innerText"))
		}
	}
}

// WaitFor waits until a JavaScript expression is true.
func (p *Page) WaitFor(expression string) {
	p.t.Helper()
	p.until(expression, func() bool {
		ctx, cancel := context.WithTimeout(p.ctx, patience)
		defer cancel()
		// The browser refuses the question while one document gives way to the next.
		holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if err != nil && !strings.Contains(err.Error(), "navigated or closed") {
			p.must(err)
		}
		return holds
	})
}

// WaitText waits until the page shows some text, outside its canvas.
func (p *Page) WaitText(text string) {
	p.t.Helper()
	p.WaitFor(fmt.Sprintf("document.body?.innerText.includes(%q)", text))
}

// Download calls start, waits for the file that it makes the browser save, and returns its path.
func (p *Page) Download(start func()) (path string) {
	p.t.Helper()
	start()
	p.until("a download", func() bool {
		files, err := os.ReadDir(p.downloads)
		p.must(err)
		if len(files) != 1 || filepath.Ext(files[0].Name()) == ".crdownload" || files[0].Name()[0] == '.' {
			return false
		}
		path = filepath.Join(p.t.TempDir(), files[0].Name())
		p.must(os.Rename(filepath.Join(p.downloads, files[0].Name()), path))
		return true
	})
	return path
}

// Hidden puts another tab in front while during runs.
func (p *Page) Hidden(during func()) {
	p.t.Helper()
	other, err := chromedp.CallBrowser(p.ctx, target.CreateTarget, target.CreateTargetParams{URL: "about:blank"})
	p.must(err)
	p.WaitFor("document.hidden")
	during()
	_, err = chromedp.CallBrowser(p.ctx, target.CloseTarget, target.CloseTargetParams{TargetID: other.TargetID})
	p.must(err)
	call(p, page.BringToFront, cdp.Empty{})
	p.WaitFor("!document.hidden")
}

// LimitStorage gives an origin, such as "http://game.test:80", a quota.
func (p *Page) LimitStorage(origin string, bytes float64) {
	p.t.Helper()
	call(p, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: origin, QuotaSize: &bytes})
}

// Picture returns the page as a PNG file.
func (p *Page) Picture() []byte {
	p.t.Helper()
	return run(p, chromedp.CaptureScreenshot())
}

// Shot saves a picture of the page as NAME.png, if HYPERSOMNIA_SHOTS names a folder.
func (p *Page) Shot(name string) {
	p.t.Helper()
	if folder := os.Getenv("HYPERSOMNIA_SHOTS"); folder != "" {
		p.must(os.WriteFile(filepath.Join(folder, name+".png"), p.Picture(), 0o644))
	}
}
