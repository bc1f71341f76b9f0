package hosting

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"testing/fstest"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/hosting/site"
	"hypersomnia/game/internal/run/hosting/web"
	"hypersomnia/netproto/rtc"
	"hypersomnia/netproto/secure"
)

// browse joins as the page does, with pion in the browser's place.
func browse(t *testing.T, page string, id secure.Identity, config client.Config) *guest {
	t.Helper()
	socket, server, err := rtc.Dial(t.Context(), rtc.Post(page+"offer"))
	if err != nil {
		t.Fatal(err)
	}
	config.Server = server
	return arriveOn(t, socket, id, config)
}

func TestABrowserBehindAProxyPlaysBesideANativeClient(t *testing.T) {
	t.Parallel()
	config := settings()
	config.Web, config.Password = "127.0.0.1:0", "sesame"
	h := must(open(Options{Config: config, Site: fstest.MapFS{"index.html": {Data: []byte("the page")}}}))
	s := h.start(context.Background())
	t.Cleanup(func() { s.Stop() })
	link, _ := s.Link()
	proxy := httptest.NewServer(http.StripPrefix("/night", httputil.NewSingleHostReverseProxy(must(url.Parse(link)))))
	defer proxy.Close()
	page := proxy.URL + "/night/"
	for name, want := range map[string]string{"": "the page", "server.json": s.Fingerprint().String() + `","locked":true`} {
		reply := must(http.Get(page + name))
		if got := string(must(io.ReadAll(reply.Body))); reply.Body.Close() != nil || !strings.Contains(got, want) {
			t.Errorf("%q is %q", name, got)
		}
	}

	id := secure.NewIdentity()
	browse(t, page, id, client.Config{Name: "Guesser", Password: "wrong"}).isTold(wire.CauseWrongPassword)
	native := arrive(t, secure.NewIdentity(), client.Config{Server: s.Addr(), Name: "Native", Password: config.Password}).plays("arena")
	browser := browse(t, page, id, client.Config{Name: "Surfer", Password: config.Password}).plays("arena")
	browser.say("hello from a tab")
	native.hears("hello from a tab")
	eventually(t, "the metrics count the browser", func() bool {
		metrics := httptest.NewRecorder()
		h.monitor.handler().ServeHTTP(metrics, httptest.NewRequest(http.MethodGet, "/metrics", nil))
		return strings.Contains(metrics.Body.String(), "hypersomnia_browsers 1\n") && strings.Contains(metrics.Body.String(), "hypersomnia_people 2\n")
	})

	order(t, s, "ban Surfer 1h no tabs")
	browser.isTold(wire.CauseBanned, "no tabs")
	browse(t, page, id, client.Config{Name: "Surfer", Password: config.Password}).isTold(wire.CauseBanned, "no tabs")
	if a, b := browser.quit(), native.quit(); a.Desyncs+b.Desyncs > 0 {
		t.Errorf("the browser reports %v, and the native client %v", a, b)
	}
}

func TestAProgramWithoutThePageSaysHowToGetIt(t *testing.T) {
	if site.Files() != nil {
		t.Skip("this build has the page")
	}
	config := settings()
	config.Web = "127.0.0.1:0"
	if _, err := Start(t.Context(), Options{Config: config}); !errors.Is(err, web.ErrNotBuilt) {
		t.Errorf("got %v", err)
	}
}
