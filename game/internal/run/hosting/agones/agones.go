// Package agones tells the Agones sidecar in a server's pod how the server is doing, through its REST interface.
package agones

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// PortVariable names the environment variable in which Agones gives the sidecar's port.
	PortVariable = "AGONES_SDK_HTTP_PORT"
	defaultPort  = "9358"

	// Linger is how long a server that has had people waits for one to come back before it is done.
	Linger = 20 * time.Second

	healthPeriod = 2 * time.Second
	// retryPeriod is how often the sidecar is tried while it doesn't answer. It may start later than the server.
	retryPeriod     = 250 * time.Millisecond
	requestTimeout  = 2 * time.Second
	shutdownTimeout = 5 * time.Second
)

// Sidecar makes its requests on a goroutine of its own, so the game never waits for one.
type Sidecar struct {
	url    string
	log    *slog.Logger
	client http.Client
	stop   context.CancelFunc
	done   chan struct{}

	alive, wanted atomic.Bool     // the game loop has run since the last report; a person has joined
	peopleAt      time.Time       // when Observe last saw any
	failing       map[string]bool // by path
}

// New returns the sidecar that the environment names. It sends nothing yet.
func New(log *slog.Logger) (*Sidecar, error) {
	port := cmp.Or(os.Getenv(PortVariable), defaultPort)
	if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 {
		return nil, fmt.Errorf("%s is %.20q, which is not a port", PortVariable, port)
	}
	// The transport is a fresh one because the default would use a proxy from the environment.
	return &Sidecar{
		url: "http://localhost:" + port, log: log, failing: map[string]bool{},
		client: http.Client{Transport: &http.Transport{}, Timeout: requestTimeout},
	}, nil
}

// Start says that the server is ready, and keeps reporting until Shutdown.
func (s *Sidecar) Start() {
	var ctx context.Context
	ctx, s.stop = context.WithCancel(context.Background())
	s.done = make(chan struct{})
	go s.run(ctx)
}

// Observe is called by the game loop several times a second; health is reported only while it is. It
// reports whether the server is done, because its people have come and gone.
func (s *Sidecar) Observe(people int, now time.Time) (done bool) {
	s.alive.Store(true)
	if people > 0 {
		s.wanted.Store(true)
		s.peopleAt = now
	}
	return s.wanted.Load() && now.Sub(s.peopleAt) >= Linger
}

func (s *Sidecar) run(ctx context.Context) {
	defer close(s.done)
	var ready, allocated bool
	var reportedAt time.Time
	for ; ctx.Err() == nil; sleep(ctx, retryPeriod) {
		ready = ready || s.post(ctx, "/ready")
		allocated = allocated || ready && s.wanted.Load() && s.post(ctx, "/allocate")
		if time.Since(reportedAt) >= healthPeriod && s.alive.Swap(false) && s.post(ctx, "/health") {
			reportedAt = time.Now()
		}
	}
}

// Shutdown asks Agones to remove the pod. It tries for a few seconds.
func (s *Sidecar) Shutdown() {
	s.stop()
	<-s.done
	ctx, cancel := context.WithTimeout(context.Background(), shutdownTimeout)
	defer cancel()
	for ctx.Err() == nil && !s.post(ctx, "/shutdown") {
		sleep(ctx, retryPeriod)
	}
	s.client.CloseIdleConnections()
}

// post logs the first failure of a run of them.
func (s *Sidecar) post(ctx context.Context, path string) bool {
	err := s.request(ctx, path)
	switch {
	case err != nil && !s.failing[path] && ctx.Err() == nil:
		s.log.Warn("the Agones sidecar doesn't answer, and will be tried again", "error", err)
	case err == nil && path != "/health":
		s.log.Info("told Agones", "state", path[1:])
	}
	s.failing[path] = err != nil
	return err == nil
}

func (s *Sidecar) request(ctx context.Context, path string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url+path, strings.NewReader("{}"))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		return err
	}
	_ = response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", path, response.Status)
	}
	return nil
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
