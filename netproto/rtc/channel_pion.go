//go:build !js

package rtc

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"

	"hypersomnia/netproto/link"
)

// channel is a pion connection with its one data channel. Both the server and a native Dial use it.
type channel struct {
	connection    *webrtc.PeerConnection
	data          *webrtc.DataChannel
	stream        io.ReadWriter // set before opened is closed
	opened, ended chan struct{}
	end           func()
}

func newChannel(settings string, receive func([]byte)) (*channel, error) {
	var given struct{ ICEServers []webrtc.ICEServer }
	if err := json.Unmarshal([]byte(settings), &given); err != nil {
		return nil, fmt.Errorf("the server's WebRTC settings can't be read: %w", err)
	}
	c, err := newPionChannel(webrtc.SettingEngine{}, webrtc.Configuration{ICEServers: given.ICEServers})
	if err == nil {
		go c.read(receive)
	}
	return c, err
}

func newPionChannel(engine webrtc.SettingEngine, config webrtc.Configuration) (_ *channel, err error) {
	engine.LoggerFactory = &logging.DefaultLoggerFactory{Writer: io.Discard}
	engine.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4})
	engine.SetIncludeLoopbackCandidate(true)
	engine.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	engine.DetachDataChannels()
	engine.SetSCTPMaxMessageSize(link.MaxDatagram)
	engine.SetSCTPMaxReceiveBufferSize(maxBuffered)
	// ENet's windows do the pacing. SCTP's would hold up the snapshots after every loss.
	engine.SetSCTPMinCwnd(maxBuffered)
	engine.SetSCTPRTOMax(time.Second)
	api := webrtc.NewAPI(webrtc.WithSettingEngine(engine), webrtc.WithMediaEngine(&webrtc.MediaEngine{}), webrtc.WithInterceptorRegistry(&interceptor.Registry{}))

	c := &channel{opened: make(chan struct{}), ended: make(chan struct{})}
	c.end = sync.OnceFunc(func() { close(c.ended) })
	if c.connection, err = api.NewPeerConnection(config); err != nil {
		return nil, err
	}
	c.data, err = c.connection.CreateDataChannel("", &webrtc.DataChannelInit{
		Negotiated: new(true), ID: new(uint16(0)), Ordered: new(false), MaxPacketLifeTime: new(uint16(lifetimeMilliseconds)),
	})
	if err != nil {
		c.close()
		return nil, err
	}
	c.data.OnOpen(func() {
		if stream, err := c.data.Detach(); err == nil {
			c.stream = stream
			close(c.opened)
		}
	})
	c.connection.OnDataChannel(func(*webrtc.DataChannel) { c.end() }) // each further one would cost memory
	c.connection.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state == webrtc.PeerConnectionStateFailed || state == webrtc.PeerConnectionStateClosed {
			c.end()
		}
	})
	return c, nil
}

// read hands on messages from when the channel opens until it ends. One that is too long ends it.
func (c *channel) read(receive func([]byte)) {
	defer c.end()
	select {
	case <-c.opened:
	case <-c.ended:
		return
	}
	for buffer := make([]byte, link.MaxDatagram); ; {
		n, err := c.stream.Read(buffer)
		if err != nil {
			return
		}
		receive(buffer[:n])
	}
}

func (c *channel) send(datagram []byte) {
	if c.data.BufferedAmount() < maxBuffered {
		_, _ = c.stream.Write(datagram) // a failed write is a loss
	}
}

func (c *channel) close() {
	c.end()
	_ = c.connection.Close()
}

func (c *channel) offer(context.Context) (string, error) {
	gathered := webrtc.GatheringCompletePromise(c.connection)
	offer, err := c.connection.CreateOffer(nil)
	if err == nil {
		err = c.connection.SetLocalDescription(offer)
	}
	if err != nil {
		return "", err
	}
	select {
	case <-gathered:
	case <-time.After(gatherTimeout):
	}
	return c.connection.LocalDescription().SDP, nil
}

func (c *channel) takeAnswer(_ context.Context, answer string) error {
	return c.connection.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answer})
}

func (c *channel) relayed(context.Context) bool {
	pair, _ := c.connection.SCTP().Transport().ICETransport().GetSelectedCandidatePair()
	return pair != nil && pair.Local.Typ == webrtc.ICECandidateTypeRelay
}

func request(ctx context.Context, method, url, body string) (response, error) {
	r, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	if err != nil {
		return response{}, err
	}
	reply, err := http.DefaultClient.Do(r)
	if err != nil {
		return response{}, err
	}
	defer func() { _ = reply.Body.Close() }()
	text, err := io.ReadAll(io.LimitReader(reply.Body, MaxDescription+1))
	return response{reply.StatusCode, reply.Header.Get("Content-Type"), string(text)}, err
}
