//go:build !js

package rtc

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"math/big"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/dtls/v3"
	"github.com/pion/transport/v5/stdnet"
	"github.com/pion/webrtc/v4"

	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/link"
)

const (
	// MaxHandshakes bounds the answered offers whose channel has not opened yet.
	MaxHandshakes = 64
	// idleTimeout closes a channel on which the host has no connection. One that has is pinged every second.
	idleTimeout = link.SilenceTimeout
)

// The refusals of Server.Answer.
const (
	ErrFull     Refusal = "the server is full; try again later"
	ErrTooMany  Refusal = "there are too many connections from your address; try again later"
	ErrBusy     Refusal = "the server is busy with other new connections; try again in a moment"
	ErrBadOffer Refusal = "the server can't use this browser's WebRTC offer"
	ErrShutdown Refusal = "the server is shutting down"
)

// Config limits what WebRTC holds before the host's own limits can apply.
type Config struct {
	// Accept is how many channels may be open at once.
	Accept int
	// PerAddress, unless zero, limits the channels of one Call.From, open or not.
	// An IPv6 address counts with its /64, and loopback has no limit.
	PerAddress int
	// DatagramRate, unless zero, limits the UDP datagrams a second for one channel.
	DatagramRate int
}

// Call is an offer, and what is known about its sender.
type Call struct {
	Offer string
	// From is the address that the offer came from.
	From netip.Addr
	// Candidates are where the caller should look for the host's UDP port, as HOST:PORT, best first.
	Candidates []string
	// Traverse is for a host behind a NAT. It then does full ICE instead of
	// ICE-lite, and sends checks to the offer's candidates at From or Relay.
	Traverse bool
	// Relay is the address of a TURN server. A caller who arrives from it is known by From.
	Relay netip.Addr
}

// Counts describes a Server's work so far.
type Counts struct {
	Open       int    // channels
	Refused    uint64 // offers
	Unfinished uint64 // answered offers whose channel never opened
	Flooded    uint64 // datagrams over Config.DatagramRate
}

// Server lets browsers connect to a host. They show up in its Poll under the address
// that their datagrams come from. It is safe for concurrent use.
type Server struct {
	host        *enet.Host
	config      Config
	certificate webrtc.Certificate
	running     sync.WaitGroup
	stopped     context.Context
	stop        context.CancelFunc

	mu         sync.Mutex
	byUsername map[string]*session
	byAddress  map[netip.AddrPort]*session
	counts     Counts
	scratch    []byte
}

// NewServer shares the host's socket. Call it from the goroutine that owns the host.
// Handshakes and traffic move only while that goroutine polls.
func NewServer(host *enet.Host, config Config) *Server {
	s := &Server{
		host: host, config: config, certificate: newCertificate(),
		byUsername: map[string]*session{}, byAddress: map[netip.AddrPort]*session{},
	}
	s.stopped, s.stop = context.WithCancel(context.Background())
	host.Divert(s.divert)
	return s
}

// newCertificate makes one that never expires, where pion's own last a month. Browsers check only its fingerprint.
func newCertificate() webrtc.Certificate {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		panic("rtc: " + err.Error())
	}
	certificate, err := webrtc.NewCertificate(key, x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)})
	if err != nil {
		panic("rtc: " + err.Error())
	}
	return *certificate
}

// Counts returns the figures so far.
func (s *Server) Counts() Counts {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.counts
}

// Answer returns the answer to a call without waiting for anything, or a Refusal.
func (s *Server) Answer(ctx context.Context, call Call) (answer string, err error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	defer func() {
		if err != nil {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.counts.Refused++
		}
	}()
	call.From, call.Relay = call.From.Unmap(), call.Relay.Unmap()
	offer, ok := cleanOffer(call)
	if !ok {
		return "", ErrBadOffer
	}
	session, err := s.admit(call)
	if err != nil {
		return "", err
	}
	ch, answer, err := s.negotiate(session, offer, call.Traverse)
	if err != nil {
		s.forget(session)
		return "", ErrBadOffer
	}
	go s.serve(session, ch)
	return answer + candidateLines(call.Candidates), nil
}

// admit makes a session if the limits leave room. It must be forgotten in the end.
func (s *Server) admit(call Call) (*session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	neighbours := 0
	for _, other := range s.byUsername {
		if Neighbourhood(other.from) == Neighbourhood(call.From) {
			neighbours++
		}
	}
	switch {
	case s.stopped.Err() != nil:
		return nil, ErrShutdown
	case s.counts.Open >= s.config.Accept:
		return nil, ErrFull
	case s.config.PerAddress > 0 && neighbours >= s.config.PerAddress && !call.From.IsLoopback():
		return nil, ErrTooMany
	case len(s.byUsername)-s.counts.Open >= MaxHandshakes:
		return nil, ErrBusy
	}
	session := newSession(s, call)
	s.byUsername[session.username] = session
	s.running.Add(1)
	return session, nil
}

// Neighbourhood returns what limits count an address under: itself, or for IPv6 its /64, which one subscriber has whole.
func Neighbourhood(addr netip.Addr) netip.Prefix {
	addr = addr.Unmap()
	prefix, _ := addr.Prefix(min(addr.BitLen(), 64))
	return prefix
}

func (s *Server) forget(session *session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.byUsername, session.username)
	for _, addr := range session.addresses {
		delete(s.byAddress, addr)
	}
	session.forgotten = true
	s.running.Done()
}

func (s *Server) negotiate(session *session, offer string, traverse bool) (*channel, string, error) {
	var engine webrtc.SettingEngine
	engine.SetNet(&stdnet.Net{}) // with no interfaces: the host's socket is the only way out
	engine.SetICEUDPMux(sessionMux{session})
	engine.SetICECredentials(session.username, session.password)
	engine.SetLite(!traverse)
	engine.SetICEMaxBindingRequests(uint16(openTimeout / (200 * time.Millisecond))) // pion's interval between checks
	// ChaCha20 costs 8 bytes less in every datagram. The browser chooses, and Chromium follows our order.
	engine.SetDTLSCipherSuites(dtls.TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256, dtls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256)
	engine.SetDTLSRetransmissionInterval(300 * time.Millisecond)
	ch, err := newPionChannel(engine, webrtc.Configuration{Certificates: []webrtc.Certificate{s.certificate}})
	if err != nil {
		return nil, "", err
	}
	var answer webrtc.SessionDescription
	if err = ch.connection.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: offer}); err == nil {
		answer, err = ch.connection.CreateAnswer(nil)
	}
	if err == nil {
		err = ch.connection.SetLocalDescription(answer)
	}
	if err != nil {
		ch.close()
		return nil, "", err
	}
	return ch, answer.SDP, nil
}

// serve is the life of a channel.
func (s *Server) serve(session *session, ch *channel) {
	defer s.forget(session)
	defer ch.close()
	timer := time.NewTimer(openTimeout)
	defer timer.Stop()
	opened := false
	select {
	case <-ch.opened:
		opened = true
	case <-ch.ended:
	case <-timer.C:
	case <-s.stopped.Done():
	}
	if !s.countOpened(opened) {
		return
	}
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.counts.Open--
	}()

	timer.Reset(idleTimeout)
	tunnel := s.host.Tunnel(session.realAddress(), func(datagram []byte) {
		timer.Reset(idleTimeout)
		ch.send(datagram)
	})
	defer tunnel.Close()
	go ch.read(tunnel.Deliver)
	select {
	case <-ch.ended:
	case <-timer.C:
	case <-s.stopped.Done():
	}
}

func (s *Server) countOpened(opened bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if opened {
		s.counts.Open++
	} else {
		s.counts.Unfinished++
	}
	return opened
}

// Close ends every channel. Close the host first, so that its peers are told why.
func (s *Server) Close() {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	s.running.Wait()
}
