package rtc

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"time"

	"hypersomnia/netproto/internal/inbox"
	"hypersomnia/netproto/link"
)

const (
	// MaxDescription is the size of the largest offer or answer, in bytes.
	MaxDescription = 16 << 10

	// lifetimeMilliseconds is how long the channel tries to deliver a message. With
	// no retransmissions at all, SCTP sends about four packets for each message.
	lifetimeMilliseconds = 50
	// maxBuffered bytes may wait in a channel. More are dropped, as by a full socket.
	maxBuffered = 256 << 10

	signalTimeout = 10 * time.Second
	gatherTimeout = 2 * time.Second
	// openTimeout is how long both ends allow from the answer to an open channel.
	openTimeout = 10 * time.Second
	// closeLinger is how long Close waits for its goodbye to be acknowledged.
	closeLinger = 500 * time.Millisecond
)

// Errors from Dial. Like a Refusal, they are written for players.
var (
	ErrUnsupported = errors.New("this browser has no WebRTC, or it is switched off; the game needs it to reach a server")
	ErrBlocked     = errors.New("the server's page loads, but its game does not answer")
)

// Refusal is a server's reason for not answering an offer.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Signal is how Dial talks to a server before there is a connection.
type Signal struct {
	// Settings, if set, returns JSON like {"iceServers": [{"urls", "username", "credential"}]}.
	Settings func(ctx context.Context) (string, error)
	// Exchange hands over an offer and returns the answer.
	Exchange func(ctx context.Context, offer string) (answer string, err error)
}

const noSettings = "{}"

// Post signals over HTTP. A GET of the URL gives the settings, if there are any.
// The offer is then sent by POST, and the reply is the answer or the text of a Refusal.
func Post(url string) Signal {
	ask := func(ctx context.Context, method, body string) (string, error) {
		reply, err := request(ctx, method, url, body)
		switch {
		case err != nil:
			return "", fmt.Errorf("the server's web page can't be reached: %w", err)
		case len(reply.text) > MaxDescription:
			return "", errors.New("the server's reply is too large")
		case reply.status == 200:
			return reply.text, nil
		case method == "GET" && (reply.status == 404 || reply.status == 405):
			return noSettings, nil
		case strings.HasPrefix(reply.contentType, "text/plain"):
			return "", Refusal(fmt.Sprintf("%.240s", strings.TrimSpace(reply.text)))
		default: // such as a proxy's error page
			return "", fmt.Errorf("the server's web page replied with error %d; the game server may be down", reply.status)
		}
	}
	return Signal{
		Settings: func(ctx context.Context) (string, error) { return ask(ctx, "GET", "") },
		Exchange: func(ctx context.Context, offer string) (string, error) { return ask(ctx, "POST", offer) },
	}
}

type response struct {
	status            int
	contentType, text string
}

// serverAddr stands for the server, whose real address is WebRTC's business.
func serverAddr() netip.AddrPort { return netip.AddrPortFrom(netip.IPv4Unspecified(), 1) }

// Client is a link.Host with one server to connect to. Each Connect after the
// first signals again in the background, so it outlives the server's restart.
type Client struct {
	*link.Endpoint
	socket *clientSocket
	peer   link.Peer
}

// Dial opens a data channel. It returns a *Client, and the address to give its Connect.
func Dial(ctx context.Context, signal Signal) (link.Host, netip.AddrPort, error) {
	s := &clientSocket{Inbox: inbox.New(), signal: signal}
	if err := s.open(ctx); err != nil {
		return nil, netip.AddrPort{}, err
	}
	return &Client{Endpoint: link.NewEndpoint(s, link.EndpointConfig{}), socket: s}, serverAddr(), nil
}

// Connect implements link.Host.
func (c *Client) Connect(to netip.AddrPort) (peer link.Peer, err error) {
	if c.peer, err = c.Endpoint.Connect(to); err == nil {
		c.socket.prepare()
	}
	return c.peer, err
}

// Relayed reports whether the channel went through a TURN server when it opened. Any goroutine may call it.
func (c *Client) Relayed() bool {
	c.socket.mu.Lock()
	defer c.socket.mu.Unlock()
	return c.socket.relayed
}

// Close implements link.Host. It waits up to half a second for queued data and the goodbye to be acknowledged.
func (c *Client) Close() {
	c.Disconnect(c.peer, link.Shutdown)
	for deadline := time.Now().Add(closeLinger); c.Busy() && time.Now().Before(deadline); {
		c.Poll(time.Millisecond)
	}
	c.Endpoint.Close()
}

// clientSocket is a link.Socket on whichever channel was opened last.
type clientSocket struct {
	*inbox.Inbox
	signal Signal

	mu      sync.Mutex
	channel *channel // nil if none is open
	relayed bool
	spent   bool               // the channel has had its connection
	abort   context.CancelFunc // of the opening under way in the background
	closed  bool
}

func (s *clientSocket) open(ctx context.Context) error {
	ch, err := negotiate(ctx, s.signal, s.deliver)
	if err != nil {
		return err
	}
	relayed := ch.relayed(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		go ch.close()
		return link.ErrClosed
	}
	s.channel, s.relayed, s.spent = ch, relayed, false
	go s.watch(ch)
	return nil
}

// watch ends the connection as soon as its channel has failed.
func (s *clientSocket) watch(ch *channel) {
	<-ch.ended
	s.mu.Lock()
	if s.channel == ch {
		s.channel = nil
		s.Put(serverAddr(), nil)
	}
	s.mu.Unlock()
	ch.close()
}

func (s *clientSocket) deliver(datagram []byte) {
	s.mu.Lock()
	s.spent = true
	s.mu.Unlock()
	s.Put(serverAddr(), datagram)
}

// prepare sees to it that a new connection has a fresh channel, now or soon.
func (s *clientSocket) prepare() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.abort != nil || s.channel != nil && !s.spent {
		s.spent = true
		return
	}
	if s.channel != nil {
		go s.channel.close()
	}
	ctx, abort := context.WithCancel(context.Background())
	s.channel, s.abort = nil, abort
	go func() {
		defer abort()
		_ = s.open(ctx) // a failure shows as link.NoAnswer
		s.mu.Lock()
		defer s.mu.Unlock()
		s.abort = nil
	}()
}

func (s *clientSocket) Send(_ netip.AddrPort, datagram []byte) {
	s.mu.Lock()
	ch := s.channel
	s.mu.Unlock()
	if ch != nil {
		ch.send(datagram)
	}
}

func (s *clientSocket) Addr() netip.AddrPort { return netip.AddrPort{} }

func (s *clientSocket) Close() {
	s.mu.Lock()
	ch := s.channel
	if s.channel, s.closed = nil, true; s.abort != nil {
		s.abort()
	}
	s.mu.Unlock()
	if ch != nil {
		ch.close()
	}
}

// negotiate returns an open channel. Each platform supplies the channel type.
func negotiate(ctx context.Context, signal Signal, receive func(datagram []byte)) (_ *channel, err error) {
	signalling, cancel := context.WithTimeoutCause(ctx, signalTimeout, errors.New("no reply in time"))
	defer cancel()
	settings := noSettings
	if signal.Settings != nil {
		if settings, err = signal.Settings(signalling); err != nil {
			return nil, err
		}
	}
	ch, err := newChannel(settings, receive)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			ch.close()
		}
	}()
	offer, err := ch.offer(signalling)
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrUnsupported, err)
	}
	answer, err := signal.Exchange(signalling, offer)
	if err != nil {
		return nil, err
	}
	if err := ch.takeAnswer(signalling, answer); err != nil {
		return nil, fmt.Errorf("the server's answer can't be used: %w", err)
	}
	select {
	case <-ch.opened:
		return ch, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-ch.ended:
	case <-time.After(openTimeout):
	}
	return nil, fmt.Errorf("%w: its firewall and router must let UDP port %s through, and your network and browser must allow WebRTC",
		ErrBlocked, firstPort(answer))
}

const candidatePrefix = "a=candidate:"

// candidateAddress returns the protocol, host and port of a line of SDP, if it is a candidate.
func candidateAddress(line string) (protocol, host, port string, ok bool) {
	if fields := strings.Fields(line); strings.HasPrefix(line, candidatePrefix) && len(fields) >= 6 {
		return strings.ToLower(fields[2]), fields[4], fields[5], true
	}
	return "", "", "", false
}

func firstPort(answer string) string {
	for line := range strings.Lines(answer) {
		if _, _, port, ok := candidateAddress(line); ok {
			return fmt.Sprintf("%.5s", port)
		}
	}
	return "(unknown)"
}
