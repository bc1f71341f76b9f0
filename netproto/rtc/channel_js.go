package rtc

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"syscall/js"
	"time"

	"hypersomnia/netproto/link"
)

// channel is the browser's own RTCPeerConnection, with its one data channel.
type channel struct {
	connection, data        js.Value
	opened, ended, gathered chan struct{}
	hasHelpers              bool     // STUN or TURN servers
	outgoing                js.Value // a Uint8Array
	close                   func()
}

func newChannel(settings string, receive func([]byte)) (_ *channel, err error) {
	if !js.Global().Get("RTCPeerConnection").Truthy() {
		return nil, ErrUnsupported
	}
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%w (%v)", ErrUnsupported, thrown)
		}
	}()
	c := &channel{opened: make(chan struct{}), ended: make(chan struct{}), gathered: make(chan struct{})}
	config := js.Global().Get("Object").New()
	if helpers := js.Global().Get("JSON").Call("parse", settings).Get("iceServers"); helpers.Truthy() && helpers.Length() > 0 {
		config.Set("iceServers", helpers)
		c.hasHelpers = true
	}
	c.connection = js.Global().Get("RTCPeerConnection").New(config)
	c.data = c.connection.Call("createDataChannel", "", map[string]any{
		"negotiated": true, "id": 0, "ordered": false, "maxPacketLifeTime": lifetimeMilliseconds,
	})
	c.data.Set("binaryType", "arraybuffer")
	c.outgoing = js.Global().Get("Uint8Array").New(link.MaxDatagram)
	c.listen(receive)
	return c, nil
}

func (c *channel) listen(receive func([]byte)) {
	var releases []func()
	on := func(target js.Value, event string, handle func(event js.Value)) {
		f := js.FuncOf(func(_ js.Value, args []js.Value) any {
			handle(args[0])
			return nil
		})
		target.Call("addEventListener", event, f)
		releases = append(releases, func() { target.Call("removeEventListener", event, f) }, f.Release)
	}
	open, end, gathered := closer(c.opened), closer(c.ended), closer(c.gathered)
	on(c.data, "open", func(js.Value) { open() })
	on(c.data, "close", func(js.Value) { end() })
	on(c.connection, "connectionstatechange", func(js.Value) {
		if c.connection.Get("connectionState").String() == "failed" {
			end()
		}
	})
	on(c.connection, "icecandidate", func(event js.Value) {
		if event.Get("candidate").IsNull() {
			gathered()
		}
	})
	uint8Array, incoming := js.Global().Get("Uint8Array"), make([]byte, link.MaxDatagram+1) // a longer one is refused as too long
	on(c.data, "message", func(event js.Value) {
		if data := event.Get("data"); data.Type() == js.TypeObject {
			receive(incoming[:js.CopyBytesToGo(incoming, uint8Array.New(data))])
		}
	})
	c.close = sync.OnceFunc(func() {
		for _, release := range releases {
			release()
		}
		c.connection.Call("close")
		end()
	})
}

func closer(event chan struct{}) func() { return sync.OnceFunc(func() { close(event) }) }

// offer waits for candidates only if there are helpers. Without them, the server learns our address from our first check.
func (c *channel) offer(ctx context.Context) (string, error) {
	if _, err := await(ctx, c.connection.Call("setLocalDescription")); err != nil {
		return "", err
	}
	if c.hasHelpers {
		select {
		case <-c.gathered:
		case <-time.After(gatherTimeout):
		}
	}
	return c.connection.Get("localDescription").Get("sdp").String(), nil
}

func (c *channel) takeAnswer(ctx context.Context, answer string) error {
	_, err := await(ctx, c.connection.Call("setRemoteDescription", map[string]any{"type": "answer", "sdp": answer}))
	return err
}

func (c *channel) send(datagram []byte) {
	if c.data.Get("readyState").String() == "open" && c.data.Get("bufferedAmount").Int() < maxBuffered {
		c.data.Call("send", c.outgoing.Call("subarray", 0, js.CopyBytesToJS(c.outgoing, datagram)))
	}
}

func (c *channel) relayed(ctx context.Context) bool {
	if !c.hasHelpers {
		return false
	}
	report, err := await(ctx, c.connection.Call("getStats"))
	if err != nil {
		return false
	}
	entries := js.Global().Get("Array").Call("from", report.Call("values"))
	for i := range entries.Length() {
		// Chromium and Safari name the pair in the transport's entry, and Firefox marks the pair itself.
		pair := entries.Index(i)
		if id := pair.Get("selectedCandidatePairId"); id.Truthy() {
			pair = report.Call("get", id)
		} else if !pair.Get("selected").Truthy() {
			continue
		}
		return report.Call("get", pair.Get("localCandidateId")).Get("candidateType").String() == "relay"
	}
	return false
}

// request uses fetch, since net/http would add megabytes to the page.
func request(ctx context.Context, method, url, body string) (response, error) {
	aborter := js.Global().Get("AbortController").New()
	defer aborter.Call("abort")
	options := js.ValueOf(map[string]any{"method": method, "cache": "no-store", "signal": aborter.Get("signal")})
	if body != "" {
		options.Set("body", body)
	}
	reply, err := await(ctx, js.Global().Call("fetch", url, options))
	if err != nil {
		return response{}, err
	}
	text, err := await(ctx, reply.Call("text"))
	return response{reply.Get("status").Int(), reply.Get("headers").Call("get", "Content-Type").String(), text.String()}, err
}

func await(ctx context.Context, promise js.Value) (js.Value, error) {
	settled := make(chan js.Value, 1)
	var then js.Func
	then = js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- args[0].Index(0)
		then.Release()
		return nil
	})
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", then)
	select {
	case outcome := <-settled:
		if outcome.Get("status").String() == "rejected" {
			return js.Undefined(), errors.New(js.Global().Call("String", outcome.Get("reason")).String())
		}
		return outcome.Get("value"), nil
	case <-ctx.Done():
		return js.Undefined(), context.Cause(ctx)
	}
}
