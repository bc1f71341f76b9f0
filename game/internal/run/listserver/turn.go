package listserver

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/pion/logging"
	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"
	"golang.org/x/time/rate"

	"hypersomnia/game/internal/net/lists"
)

const (
	realm = "hypersomnia"
	// ticketLife is how long a browser may use its credentials, and so stay in one relayed match.
	ticketLife = 24 * time.Hour
	// stunFor is how long after a browser's last sign of life the list answers STUN. At other times it reflects nothing.
	stunFor = time.Minute
	// maxPeers bounds the ports of its server that one browser talks to.
	maxPeers = 8
)

// turnServer is STUN and TURN for browsers, on the list's own port.
type turnServer struct {
	list      *List
	server    *turn.Server
	inbox     chan packet
	unproved  *rate.Limiter
	ports     turn.RelayAddressGenerator
	openUntil time.Time // under the list's lock, as clients is
	// clients are the addresses that hold an allocation.
	clients map[netip.AddrPort]bool
}

type packet struct {
	from netip.AddrPort
	data []byte
}

func newTURNServer(l *List) (t *turnServer, err error) {
	t = &turnServer{list: l, inbox: make(chan packet, 1024), unproved: rate.NewLimiter(stunInAll, stunInAll), clients: map[netip.AddrPort]bool{}}
	// The relay address that these report is replaced with the one that the server knows.
	bound := l.addr.Addr().String()
	t.ports = &turn.RelayAddressGeneratorStatic{RelayAddress: net.IPv4zero, Address: bound}
	if ports := l.options.RelayPorts; ports != (Ports{}) {
		t.ports = &turn.RelayAddressGeneratorPortRange{RelayAddress: net.IPv4zero, Address: bound, MinPort: ports.First, MaxPort: ports.Last, MaxRetries: 200}
	}
	t.server, err = turn.NewServer(turn.ServerConfig{
		Realm: realm, AuthHandler: t.authenticate, LoggerFactory: &logging.DefaultLoggerFactory{Writer: io.Discard},
		PacketConnConfigs: []turn.PacketConnConfig{{PacketConn: sharedPort{l.udp, t}, RelayAddressGenerator: t}},
		EventHandler: turn.EventHandler{
			OnAllocationCreated: func(from, _ net.Addr, _, _, _ string, _ net.Addr, _ int) { t.note(from, true) },
			OnAllocationDeleted: func(from, _ net.Addr, _, _, _ string) { t.note(from, false) },
		},
	})
	return t, err
}

func addrPort(addr net.Addr) netip.AddrPort {
	udp, _ := addr.(*net.UDPAddr)
	return netip.AddrPortFrom(udp.AddrPort().Addr().Unmap(), udp.AddrPort().Port())
}

func (t *turnServer) note(client net.Addr, allocated bool) {
	t.list.mu.Lock()
	defer t.list.mu.Unlock()
	if delete(t.clients, addrPort(client)); allocated {
		t.clients[addrPort(client)] = true
	}
}

// take passes on a datagram from the list's port, and reports whether it was for STUN or TURN.
func (t *turnServer) take(from netip.AddrPort, datagram []byte, now time.Time) bool {
	switch {
	case t.clients[from]:
	case !stun.IsMessage(datagram) || now.After(t.openUntil):
		return false
	case !t.list.stuns.allow(from.Addr(), now) || !t.unproved.AllowN(now, 1):
		t.list.metrics.drop(overRate)
		return true
	}
	select {
	case t.inbox <- packet{from, bytes.Clone(datagram)}:
	default:
		t.list.metrics.drop(overRate)
	}
	return true
}

func (t *turnServer) close() {
	close(t.inbox)
	_ = t.server.Close() // it only closes the port again
}

// sharedPort is the list's socket as the TURN server sees it.
type sharedPort struct {
	net.PacketConn
	turn *turnServer
}

func (s sharedPort) ReadFrom(buffer []byte) (int, net.Addr, error) {
	p, open := <-s.turn.inbox
	if !open {
		return 0, nil, net.ErrClosed
	}
	return copy(buffer, p.data), net.UDPAddrFromAddrPort(p.from), nil
}

func (s sharedPort) WriteTo(datagram []byte, to net.Addr) (int, error) {
	s.turn.list.write(addrPort(to), datagram)
	return len(datagram), nil
}

// ticket is a browser's TURN user name: who may be relayed to which server, and until when.
type ticket struct {
	until  time.Time
	server lists.Code
	player netip.Addr
}

func (t ticket) String() string { return fmt.Sprintf("%d/%s/%s", t.until.Unix(), t.server, t.player) }

func parseTicket(text string) (t ticket, ok bool) {
	parts := strings.Split(text, "/")
	if len(parts) != 3 {
		return t, false
	}
	until, timeErr := strconv.ParseInt(parts[0], 10, 64)
	server, codeErr := lists.ParseCode(parts[1])
	player, addrErr := netip.ParseAddr(parts[2])
	return ticket{time.Unix(until, 0), server, player}, errors.Join(timeErr, codeErr, addrErr) == nil
}

// password can be worked out again from the user name, so a ticket takes no memory.
func (t *turnServer) password(user string) string {
	mac := hmac.New(sha256.New, t.list.cookies.secret[:])
	mac.Write([]byte("ticket " + user))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

func (t *turnServer) authenticate(request *turn.RequestAttributes) (user string, key []byte, ok bool) {
	user = request.Username
	held, ok := parseTicket(user)
	return user, turn.GenerateAuthKey(user, realm, t.password(user)), ok && time.Now().Before(held.until)
}

// Validate implements turn.RelayAddressGenerator.
func (t *turnServer) Validate() error { return t.ports.Validate() }

// AllocateListener implements turn.RelayAddressGenerator.
func (*turnServer) AllocateListener(turn.AllocateListenerConfig) (net.Listener, net.Addr, error) {
	return nil, nil, errors.ErrUnsupported
}

// AllocateConn implements turn.RelayAddressGenerator.
func (*turnServer) AllocateConn(turn.AllocateConnConfig) (net.Conn, error) {
	return nil, errors.ErrUnsupported
}

// AllocatePacketConn opens a port that leads only to the server of the browser's ticket.
func (t *turnServer) AllocatePacketConn(config turn.AllocateListenerConfig) (net.PacketConn, net.Addr, error) {
	l := t.list
	l.mu.Lock()
	defer l.mu.Unlock()
	held, _ := parseTicket(config.UserID)
	s := l.servers.find(held.server)
	if s == nil || config.RequestedPort != 0 {
		return nil, nil, lists.RefusedError{Refusal: lists.RefusalNoSuchServer}
	}
	path, refusal := l.relay.open(held.player, s.Code, time.Now())
	if path == nil {
		l.metrics.refusals.WithLabelValues(refusal.String()).Inc()
		return nil, nil, lists.RefusedError{Refusal: refusal}
	}
	conn, bound, err := t.ports.AllocatePacketConn(config)
	if err != nil {
		l.relay.close(path)
		return nil, nil, err
	}
	path.closed = func() { _ = conn.Close() }
	public := netip.AddrPortFrom(s.listIP, addrPort(bound).Port())
	return &relayPort{PacketConn: conn, list: l, path: path, peers: map[netip.AddrPort]bool{}}, net.UDPAddrFromAddrPort(public), nil
}

// relayPort is a relayed browser's port on the list. It hears only the announced server's
// address, and sends only to ports there that have sent first, so it can't be aimed at anything else.
type relayPort struct {
	net.PacketConn
	list  *List
	path  *path
	peers map[netip.AddrPort]bool // under the list's lock
}

func (r *relayPort) ReadFrom(buffer []byte) (int, net.Addr, error) {
	for {
		n, from, err := r.PacketConn.ReadFrom(buffer)
		if err != nil || r.admit(addrPort(from), n) {
			return n, from, err
		}
	}
}

func (r *relayPort) admit(from netip.AddrPort, size int) bool {
	l := r.list
	l.mu.Lock()
	defer l.mu.Unlock()
	if s := l.servers.byCode[r.path.server]; s == nil || s.Address.Addr() != from.Addr() || !r.peers[from] && len(r.peers) == maxPeers {
		l.metrics.drop(noPath)
		return false
	}
	r.peers[from] = true
	return l.spend(r.path, size, time.Now())
}

func (r *relayPort) WriteTo(datagram []byte, to net.Addr) (int, error) {
	l, now := r.list, time.Now()
	l.mu.Lock()
	defer l.mu.Unlock()
	if !r.peers[addrPort(to)] || l.servers.byCode[r.path.server] == nil {
		l.metrics.drop(noPath)
		return len(datagram), nil
	}
	if !l.spend(r.path, len(datagram), now) {
		return len(datagram), nil
	}
	if !stun.IsMessage(datagram) { // a browser on a direct path still checks this one now and then
		r.path.heard = now
	}
	return r.PacketConn.WriteTo(datagram, to)
}

func (r *relayPort) Close() error {
	r.list.mu.Lock()
	defer r.list.mu.Unlock()
	r.list.relay.close(r.path)
	return nil
}
