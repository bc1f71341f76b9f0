package play

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/present/ui"
)

// requests is what the server lets the player ask for, and what came of asking. The client's goroutine
// writes it and the window's reads it. Its slices are replaced and never changed, so copies can share them.
type requests struct {
	mu     sync.Mutex
	rights wire.Rights
	poll   poll
	// awaited counts the answers that belong in the chat and not only in the console.
	awaited int
	answers []string
}

// poll is the open vote, with its clock.
type poll struct {
	wire.Poll
	began, ends time.Time
}

// bracketedKey matches the fingerprint that answers add to a name, which someone at a menu doesn't need.
var bracketedKey = regexp.MustCompile(` \([0-9a-f]{32}\)`)

func (r *requests) observer() client.Observer {
	return client.Observer{
		Granted: func(rights *wire.Rights) {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.rights = *rights
			r.rights.Maps = slices.Clone(rights.Maps)
		},
		Polled: func(shown *wire.Poll) {
			r.mu.Lock()
			defer r.mu.Unlock()
			now := time.Now()
			if shown.Question != r.poll.Question || now.After(r.poll.ends) {
				r.poll.began = now
			}
			r.poll.Poll, r.poll.ends = *shown, now.Add(time.Duration(shown.Milliseconds)*time.Millisecond)
			r.poll.Options = slices.Clone(shown.Options)
		},
		Answered: func(reply *wire.AdminReply) {
			r.mu.Lock()
			defer r.mu.Unlock()
			if r.awaited > 0 && reply.Text != "" {
				text, _, _ := strings.Cut(bracketedKey.ReplaceAllString(reply.Text, ""), "\n")
				r.answers = append(r.answers, ui.Capitalised(text))
			}
			r.awaited = max(r.awaited-1, 0)
		},
	}
}

// read returns the answers that are new. A poll whose end was never heard of is closed a moment after its time.
func (r *requests) read(now time.Time) (rights wire.Rights, open poll, answers []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if now.Sub(r.poll.ends) > time.Second {
		r.poll = poll{}
	}
	answers, r.answers = r.answers, nil
	return r.rights, r.poll, answers
}

// request sends the server a command, and has its answer shown in the chat.
func (m *matchScreen) request(command string, args ...string) {
	for _, arg := range args {
		if strings.ContainsAny(arg, ` "`) {
			arg = strconv.Quote(arg)
		}
		command += " " + arg
	}
	r := &m.connection.requests
	m.connection.post(func(c *client.Client) {
		r.mu.Lock()
		r.awaited++
		r.mu.Unlock()
		c.Admin(command)
	})
}
