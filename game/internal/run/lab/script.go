package lab

import (
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// maxJournalMoves bounds what is kept of each client's play. It is more than a scenario's file can hold.
const maxJournalMoves = 1 << 17

// Script is a client's inputs, in order of time. Its bot plays until the first.
type Script []Move

// Move is an input that is held from a tick of the run until the next move.
type Move struct {
	At    rules.Tick
	Input rules.Input
	// Bot hands the controls back to the client's bot.
	Bot bool
}

// playback is a client's place in its script, and what it has really done.
type playback struct {
	moves   Script
	next    int
	journal Script
}

func (p *playback) at(tick rules.Tick) Move {
	for p.next < len(p.moves) && p.moves[p.next].At <= tick {
		p.next++
	}
	return p.moves[:p.next].last()
}

func (s Script) last() Move {
	if len(s) == 0 {
		return Move{Bot: true}
	}
	return s[len(s)-1]
}

type newPilot = func(*match.Match, rules.PlayerID) client.Pilot

// steer gives a client's controls to the hands, else to its script, else to its bot.
func (l *Lab) steer(index int, b *linkedClient, newBot newPilot) newPilot {
	return func(m *match.Match, me rules.PlayerID) client.Pilot {
		bot, p := newBot(m, me), &b.script
		return client.PilotFunc(func(w *rules.World) rules.Input {
			tick := max(w.Tick(), b.sent) + 1 + b.shift
			move := p.at(tick)
			if l.config.Hands != nil {
				if input, held := l.config.Hands(index); held {
					move = Move{Input: match.InRange(input)}
				}
				if last := p.journal.last(); (move.Input != last.Input || move.Bot != last.Bot) && len(p.journal) < maxJournalMoves {
					p.journal = append(p.journal, Move{max(tick, last.At), move.Input, move.Bot})
				}
			}
			if move.Bot {
				return bot.Input(w)
			}
			return move.Input
		})
	}
}

// Journal is what has been done to a run from outside.
type Journal struct {
	Ticks rules.Tick
	// Events are those of Do. Scripts are what the hands and the configured scripts played together.
	Events  []Event
	Scripts map[int]Script
}

// Journal returns the journal so far, which the lab does not change afterwards.
func (l *Lab) Journal() Journal {
	j := Journal{Ticks: l.ticks, Events: l.timeline.journal, Scripts: map[int]Script{}}
	for index, b := range l.clients {
		if len(b.script.journal) > 0 {
			j.Scripts[index] = b.script.journal
		}
	}
	return j
}

// Duration returns how long some ticks take, in whole milliseconds. It rounds down, since match.Ticks rounds up.
func Duration(ticks rules.Tick) time.Duration {
	return (time.Duration(ticks) * time.Second / time.Duration(rules.Second)).Truncate(time.Millisecond)
}
