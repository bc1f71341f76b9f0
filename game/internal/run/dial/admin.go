package dial

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/hosting/admin"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/netproto/link"
)

// answerTimeout leaves time for a large map to load.
const answerTimeout = 30 * time.Second

// Remote is a connection for admin commands alone. It takes no slot in the match.
type Remote struct {
	line *Line
	peer link.Peer
}

// Administer connects to a server.
func Administer(ctx context.Context, o Options) (*Remote, error) {
	line, err := Dial(ctx, o)
	if err != nil {
		return nil, err
	}
	r := &Remote{line: line}
	if r.peer, err = line.Host.Connect(line.Config.Server); err == nil {
		_, err = r.next(ctx)
	}
	if err == nil {
		server, _ := line.Host.Remote(r.peer)
		err = line.trust(server.Key)
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Ask runs one command. The reply's text is safe to print on a terminal.
func (r *Remote) Ask(ctx context.Context, line string) (wire.AdminReply, error) {
	if line = strings.ToValidUTF8(line, ""); len(line) > admin.MaxLineBytes {
		return wire.AdminReply{}, fmt.Errorf("the command has %d bytes, and the limit is %d", len(line), admin.MaxLineBytes)
	}
	sender := protocol.Sender{Host: r.line.Host}
	if err := sender.Send(r.peer, link.Reliable, &wire.AdminRequest{Line: line}); err != nil {
		return wire.AdminReply{}, err
	}
	event, err := r.next(ctx)
	if err != nil {
		return wire.AdminReply{}, err
	}
	switch m, _ := new(wire.Decoder).DecodePacket(event.Data); m := m.(type) {
	case *wire.AdminReply:
		m.Text = printable(m.Text)
		return *m, nil
	case *wire.Refusal:
		return wire.AdminReply{}, &client.RefusedError{Cause: m.Cause, Text: printable(m.Text)}
	default:
		return wire.AdminReply{}, errors.New("the server's answer makes no sense")
	}
}

// printable keeps a table's spaces and lines, and removes whatever could steer a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && (r < ' ' || r >= 0x7f && r < 0xa0) {
			return -1
		}
		return r
	}, text)
}

func (r *Remote) next(ctx context.Context) (link.Event, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, answerTimeout, errors.New("the server did not answer the command"))
	defer cancel()
	for ctx.Err() == nil {
		event, ok := r.line.Host.Poll(match.TickPeriod)
		switch {
		case !ok || event.Peer != r.peer:
		case event.Kind == link.Disconnected:
			return event, r.line.Explain(&client.LostError{Reason: event.Reason})
		default:
			return event, nil
		}
	}
	return link.Event{}, context.Cause(ctx)
}

// Close hangs up.
func (r *Remote) Close() {
	r.line.Host.Disconnect(r.peer, link.Left)
	r.line.Host.Close()
}
