package enet_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/link"
)

func Example() {
	loopback := netip.MustParseAddrPort("127.0.0.1:0")
	server, err := enet.Listen(enet.Config{Addr: loopback, Accept: 16})
	if err != nil {
		panic(err)
	}
	defer server.Close()

	go func() {
		client, err := enet.Listen(enet.Config{Addr: loopback})
		if err != nil {
			panic(err)
		}
		defer client.Close() // delivers what is queued
		peer, _ := client.Connect(server.Addr())
		if event, _ := client.Poll(time.Minute); event.Kind == link.Connected {
			_ = client.Send(peer, link.Reliable, []byte("hello"))
		}
	}()

	for event := (link.Event{}); event.Kind != link.Disconnected; {
		if event, _ = server.Poll(time.Minute); event.Kind == link.Received {
			fmt.Printf("%s\n", event.Data)
		}
	}
	// Output: hello
}

// kind is one of the two implementations.
type kind struct{ inGo bool }

func eachKind(t *testing.T, test func(*testing.T, kind)) {
	t.Parallel()
	for name, k := range map[string]kind{"default": {}, "go": {inGo: true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, k)
		})
	}
}

func (k kind) listen(t testing.TB, config enet.Config) *enet.Host {
	config.Addr, config.InGo = netip.MustParseAddrPort("127.0.0.1:0"), k.inGo
	host, err := enet.Listen(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(host.Close)
	return host
}

// await polls both hosts until the first reports an event of the kind.
func await(t testing.TB, host, other *enet.Host, kind link.EventKind) link.Event {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); other.Poll(0) {
		if event, _ := host.Poll(time.Millisecond); event.Kind == kind {
			return event
		}
	}
	t.Fatalf("no event of kind %d", kind)
	return link.Event{}
}

func (k kind) join(t testing.TB, server *enet.Host) (*enet.Host, link.Peer) {
	client := k.listen(t, enet.Config{})
	peer, err := client.Connect(server.Addr())
	if err != nil {
		t.Fatal(err)
	}
	await(t, server, client, link.Connected)
	return client, peer
}

func rawSocket(t testing.TB, server *enet.Host) *net.UDPConn {
	conn, err := net.DialUDP("udp4", nil, net.UDPAddrFromAddrPort(server.Addr()))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func write(t testing.TB, conn *net.UDPConn, datagram []byte) {
	if _, err := conn.Write(datagram); err != nil {
		t.Fatal(err)
	}
}

// catchUp polls until the server has read and answered all that was sent to it so far.
func catchUp(t testing.TB, server *enet.Host, conn *net.UDPConn) {
	before := server.Counts().StatusRefused
	write(t, conn, []byte("\xff\xffH? too short"))
	for server.Counts().StatusRefused == before {
		server.Poll(time.Millisecond)
	}
	server.Flush()
}

// connectDatagram is the first thing that an ENet client sends.
func connectDatagram(id uint32) []byte {
	datagram := []byte{0x8f, 0xff, 0, 0, 0x82, 0xff, 0, 1, 0, 0, 0xff, 0xff}
	for _, field := range []uint32{1200, 65536, 3, 0, 0, 5000, 2, 2, id, 0} {
		datagram = binary.BigEndian.AppendUint32(datagram, field)
	}
	return datagram
}

func TestCallersAreToldWhyThereIsNoRoom(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		for want, config := range map[link.Reason]enet.Config{link.Full: {Accept: 1}, link.TooManyConnections: {Accept: 4, PerAddress: 1}} {
			server := k.listen(t, config)
			k.join(t, server)
			late := k.listen(t, enet.Config{})
			if _, err := late.Connect(server.Addr()); err != nil {
				t.Fatal(err)
			}
			if got := await(t, late, server, link.Disconnected).Reason; got != want {
				t.Errorf("told %q, want %q", got, want)
			}
			if got := server.Counts().Connects; got != 1 {
				t.Errorf("counted %d refused connects", got)
			}
		}
	})
}

// A new server numbers its peers and sessions as the old one did, so it would take that one's goodbye for its own.
func TestAnUnansweredGoodbyeDoesNotEndTheNextConnection(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		old := k.listen(t, enet.Config{Accept: 1})
		addr, client := old.Addr(), k.listen(t, enet.Config{})
		relay, err := link.NewRelay(addr, 1)
		if err != nil {
			t.Fatal(err)
		}
		defer relay.Close()
		peer, _ := client.Connect(relay.Addr())
		await(t, old, client, link.Connected)
		quiet(t, old, client, 300*time.Millisecond) // a goodbye waits until all else is acknowledged
		relay.SetDefaultPath(link.Path{Down: link.Conditions{Outage: true}})
		old.Close()
		time.Sleep(100 * time.Millisecond) // until the relay has lost its goodbye
		relay.SetDefaultPath(link.Path{})
		client.Disconnect(peer, link.Left)
		client.Poll(0)
		server, err := enet.Listen(enet.Config{Addr: addr, Accept: 1, InGo: k.inGo})
		if err != nil {
			t.Fatal(err)
		}
		defer server.Close()
		if _, err := client.Connect(relay.Addr()); err != nil {
			t.Fatal(err)
		}
		await(t, server, client, link.Connected)
		quiet(t, server, client, 2*time.Second)
	})
}

// quiet polls both hosts for a while, in which the first must have nothing to report.
func quiet(t *testing.T, host, other *enet.Host, while time.Duration) {
	t.Helper()
	for deadline := time.Now().Add(while); time.Now().Before(deadline); other.Poll(0) {
		if event, ok := host.Poll(time.Millisecond); ok {
			t.Fatalf("%+v", event)
		}
	}
}

func TestListenNamesItsProblem(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		for want, config := range map[string]enet.Config{
			"in use": {Addr: k.listen(t, enet.Config{}).Addr()},
			"IPv4":   {Addr: netip.MustParseAddrPort("[::1]:0")},
			"Accept": {Addr: netip.MustParseAddrPort("127.0.0.1:0"), Accept: 5000},
		} {
			config.InGo = k.inGo
			if _, err := enet.Listen(config); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want mention of %q", err, want)
			}
		}
	})
}

func TestServingGoesOnThroughGarbage(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		server := k.listen(t, enet.Config{Accept: 2})
		client, peer := k.join(t, server)
		conn := rawSocket(t, server)
		rng := rand.NewChaCha8([32]byte{1})
		const rounds = 50
		for i := range rounds {
			for _, size := range []int{1, i + 2, 1201, 4097, 60000} {
				noise := make([]byte, size)
				_, _ = rng.Read(noise)
				write(t, conn, noise)
			}
			write(t, conn, connectDatagram(uint32(i))[:i+1])
			if err := client.Send(peer, link.Reliable, []byte{byte(i)}); err != nil {
				t.Fatal(err)
			}
			if got := await(t, server, client, link.Received).Data; !bytes.Equal(got, []byte{byte(i)}) {
				t.Fatalf("round %d delivered %v", i, got)
			}
		}
		if got := server.Counts().Malformed; got < 5*rounds {
			t.Errorf("counted %d malformed datagrams", got)
		}
	})
}

func TestAbsurdFragmentCountIsDroppedBeforeENetAllocates(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		server := k.listen(t, enet.Config{Accept: 1})
		conn := rawSocket(t, server)
		write(t, conn, connectDatagram(1))
		catchUp(t, server, conn)
		answer := make([]byte, 100) // it has the slot at byte 8, and the session at 11
		if _, err := conn.Read(answer); err != nil {
			t.Fatal(err)
		}
		for _, fragments := range []uint32{1, 1 << 20} {
			datagram := []byte{0x80 | answer[11]<<4, answer[9], 0, 0, 0x88, 1, 0, 1, 0, 1, 0, 0}
			for _, field := range []uint32{fragments, 0, 1, 0} {
				datagram = binary.BigEndian.AppendUint32(datagram, field)
			}
			write(t, conn, datagram)
		}
		for server.Counts().Malformed == 0 {
			server.Poll(time.Millisecond)
		}
		if server.Poll(10 * time.Millisecond); server.Counts().Malformed != 1 {
			t.Errorf("counts are %+v, want the second datagram alone dropped", server.Counts())
		}
	})
}

func TestCallersThatNeverFinishCannotFillTheHost(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		server := k.listen(t, enet.Config{Accept: 2})
		conn := rawSocket(t, server)
		client := k.listen(t, enet.Config{})
		for id := range uint32(50) {
			write(t, conn, connectDatagram(id+1))
		}
		catchUp(t, server, conn)
		if _, err := client.Connect(server.Addr()); err != nil {
			t.Fatal(err)
		}
		client.Flush()
		catchUp(t, server, conn)
		if event, _ := client.Poll(link.ConnectTimeout); event.Kind != link.Connected {
			t.Errorf("got %+v, want the first try answered", event)
		}
	})
}

func TestAFloodOfConnectsIsCounted(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		// Without a limit for each address, callers push each other out. With one, they are ignored.
		for _, config := range []enet.Config{{Accept: 2}, {Accept: 20, PerAddress: 2}} {
			server := k.listen(t, config)
			conn := rawSocket(t, server)
			const flood, mayWait = 100, 10
			for id := range uint32(flood) {
				write(t, conn, connectDatagram(id+1))
			}
			catchUp(t, server, conn)
			if got := server.Counts().Connects; got < flood-mayWait || got > flood {
				t.Errorf("%+v: counted %d of %d connects", config, got, flood)
			}
		}
	})
}

func TestFloodIsDroppedUnread(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		server := k.listen(t, enet.Config{Accept: 1, DatagramRate: 20})
		client, peer := k.join(t, server)
		for range 100 {
			_ = client.Send(peer, link.Unreliable, nil)
			client.Flush()
		}
		received := 0
		for received+int(server.Counts().Flooded) < 100 {
			if _, ok := server.Poll(time.Millisecond); ok {
				received++
			}
		}
		if flooded := server.Counts().Flooded; received == 0 || received > 40 || flooded < 60 {
			t.Errorf("received %d and dropped %d of 100", received, flooded)
		}
	})
}

func TestStatusIsAnsweredOnTheSamePort(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		server := k.listen(t, enet.Config{Accept: 1})
		status := bytes.Repeat([]byte("s"), enet.MaxStatus)
		if server.SetStatus(append(status, 0)) == nil || server.SetStatus(status) != nil {
			t.Fatal("SetStatus does not keep its limit")
		}
		ctx, answered := context.WithCancel(t.Context())
		var replies []enet.Status
		go func() {
			defer answered()
			for len(replies) == 0 {
				replies, _ = enet.QueryStatus(ctx, []netip.AddrPort{server.Addr()}, 300*time.Millisecond)
			}
		}()
		for ctx.Err() == nil {
			server.Poll(5 * time.Millisecond)
		}
		if len(replies) != 1 || replies[0].Addr != server.Addr() || !bytes.Equal(replies[0].Data, status) {
			t.Errorf("got %+v", replies)
		}
	})
}

func TestStatusRepliesAreSmallAndRateLimited(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		server := k.listen(t, enet.Config{})
		if err := server.SetStatus(make([]byte, 100)); err != nil {
			t.Fatal(err)
		}
		conn := rawSocket(t, server)
		ask := func(size, times int) enet.Counts {
			before := server.Counts()
			for range times {
				write(t, conn, append([]byte("\xff\xffH?"), make([]byte, size-4)...))
			}
			for c := before; c.StatusAnswered+c.StatusRefused < before.StatusAnswered+before.StatusRefused+uint64(times); c = server.Counts() {
				server.Poll(time.Millisecond)
			}
			return server.Counts()
		}
		if counts := ask(111, 1); counts.StatusAnswered != 0 {
			t.Error("a query smaller than its reply was answered")
		}
		if counts := ask(112, 60); counts.StatusAnswered < 10 || counts.StatusAnswered > 20 {
			t.Errorf("answered %d of 60 queries", counts.StatusAnswered)
		}
		if n, err := conn.Read(make([]byte, 2000)); n != 112 {
			t.Errorf("the reply has %d bytes: %v", n, err)
		}
	})
}

// FuzzDatagram feeds the filter and ENet from an address that has begun to connect.
func FuzzDatagram(f *testing.F) {
	f.Add(connectDatagram(2))
	f.Add([]byte("\xff\xffH?12345678 padding"))
	f.Add([]byte{0x80, 0, 0, 0, 0x01, 0xff, 0, 1, 0, 1, 0, 0, 0x86, 1, 0, 1, 0, 1, 'x'})
	server := kind{}.listen(f, enet.Config{Accept: 4})
	_ = server.SetStatus([]byte("ok"))
	conn := rawSocket(f, server)
	f.Fuzz(func(t *testing.T, datagram []byte) {
		write(t, conn, connectDatagram(1))
		write(t, conn, datagram[:min(len(datagram), 8000)])
		for event, ok := server.Poll(0); ok; event, ok = server.Poll(0) {
			if event.Peer == 0 || event.Channel >= link.Channels {
				t.Fatalf("impossible event %+v", event)
			}
		}
	})
}
