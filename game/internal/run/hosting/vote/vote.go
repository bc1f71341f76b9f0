// Package vote counts the players' votes. It knows keys, addresses and the time that it is told, and nothing of
// connections, so leaving and joining again changes neither a ballot nor a cooldown.
package vote

import (
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"time"

	"hypersomnia/netproto/secure"
)

const (
	// Length is how long a vote of yes or no stays open.
	Length = 30 * time.Second
	// Cooldown is how long a key and its address wait between calls.
	Cooldown = 2 * time.Minute
	// Respite is how long a player who has survived a vote is safe from another.
	Respite = 5 * time.Minute
	// MinKickVoters keeps one person from kicking the only other.
	MinKickVoters = 3
	// MaxChoices is the most that a motion may offer.
	MaxChoices = 4
)

// Kind is what a vote is about. Its values are those of the "votes" setting.
type Kind string

// The kinds.
const (
	Kick Kind = "kick" // yes or no; more than half of all voters must agree
	Map  Kind = "map"  // yes or no; when the time is up, a lead is enough if more than a third agree
	Next Kind = "next" // one of several maps; the most votes win, and of equals the first
)

// Kinds lists them all.
func Kinds() []Kind { return []Kind{Kick, Map, Next} }

// The choices of a Kick or a Map.
const Yes, No = 0, 1

// Voter is a person in the match.
type Voter struct {
	Key  secure.Fingerprint
	Addr netip.Addr
}

// household names all who share a voter's address. On loopback, each key is one of its own.
func (v Voter) household() Voter {
	if !v.Addr.IsValid() || v.Addr.IsLoopback() {
		return Voter{Key: v.Key}
	}
	return Voter{Addr: v.Addr}
}

// Motion is what is put to the vote.
type Motion struct {
	Kind     Kind
	Question string
	// Choices and Length are given for Next alone.
	Choices []string
	Length  time.Duration
	// Caller is set unless the server asks, and Accused for a Kick.
	Caller, Accused Voter
}

// Poll is a motion that is being voted on.
type Poll struct {
	Motion
	Ends time.Time

	// voices maps each key that was there at the start to the voice that it speaks with.
	// Keys cost nothing, so in a Kick an address has one voice.
	voices  map[secure.Fingerprint]Voter
	ballots map[Voter]int // by voice; -1 until cast
}

// Box runs one poll at a time. The zero value is ready.
type Box struct {
	poll      *Poll
	mayCallAt map[Voter]time.Time
	safeUntil map[secure.Fingerprint]time.Time
}

// Open returns the poll that is open, or nil.
func (b *Box) Open() *Poll { return b.poll }

// Cancel closes the poll with no result. Its caller's cooldown stands.
func (b *Box) Cancel() { b.poll = nil }

// Call opens a poll among those who are there now. The caller has voted yes, and the accused no.
func (b *Box) Call(m Motion, voters []Voter, now time.Time) error {
	if err := b.check(m, now); err != nil {
		return err
	}
	if m.Kind != Next {
		m.Choices, m.Length = []string{"Yes", "No"}, Length
	}
	p := &Poll{Motion: m, Ends: now.Add(m.Length), voices: map[secure.Fingerprint]Voter{}, ballots: map[Voter]int{}}
	for _, v := range voters {
		voice := Voter{Key: v.Key}
		if m.Kind == Kick {
			voice = v.household()
		}
		if _, twice := p.voices[v.Key]; !twice {
			p.voices[v.Key], p.ballots[voice] = voice, -1
		}
	}
	if m.Kind == Kick && len(p.ballots) < MinKickVoters {
		return fmt.Errorf("a vote to kick needs people from at least %d addresses", MinKickVoters)
	}
	if m.Kind != Next {
		if err := p.Cast(m.Caller.Key, Yes); err != nil {
			return err
		}
		b.mayCallAt[Voter{Key: m.Caller.Key}], b.mayCallAt[m.Caller.household()] = now.Add(Cooldown), now.Add(Cooldown)
	}
	if voice, ok := p.voices[m.Accused.Key]; ok {
		p.ballots[voice] = No
	}
	b.poll = p
	return nil
}

func (b *Box) check(m Motion, now time.Time) error {
	if b.mayCallAt == nil {
		b.mayCallAt, b.safeUntil = map[Voter]time.Time{}, map[secure.Fingerprint]time.Time{}
	}
	// Entries last minutes and each takes a vote, which bounds both maps.
	maps.DeleteFunc(b.mayCallAt, func(_ Voter, at time.Time) bool { return !now.Before(at) })
	maps.DeleteFunc(b.safeUntil, func(_ secure.Fingerprint, at time.Time) bool { return !now.Before(at) })
	seconds := func(until time.Time) time.Duration { return (until.Sub(now) + time.Second - 1) / time.Second }
	if b.poll != nil {
		return errors.New("another vote is under way")
	}
	for _, caller := range []Voter{{Key: m.Caller.Key}, m.Caller.household()} {
		if at, ok := b.mayCallAt[caller]; ok {
			return fmt.Errorf("wait %d seconds before you call another vote", seconds(at))
		}
	}
	if m.Kind != Kick {
		return nil
	}
	if at, ok := b.safeUntil[m.Accused.Key]; ok {
		return fmt.Errorf("that player has just survived a vote, and is safe for %d seconds", seconds(at))
	}
	if m.Caller.household() == m.Accused.household() {
		return errors.New("you can't vote to kick yourself, or someone at your own address")
	}
	return nil
}

// MayVote reports whether a key has a say.
func (p *Poll) MayVote(key secure.Fingerprint) bool {
	voice, ok := p.voices[key]
	return ok && (p.Kind != Kick || voice != p.voices[p.Accused.Key])
}

// Cast takes a key's ballot, in place of any earlier one.
func (p *Poll) Cast(key secure.Fingerprint, choice int) error {
	if !p.MayVote(key) {
		return errors.New("you have no say in this vote")
	}
	if choice < 0 || choice >= len(p.Choices) {
		return fmt.Errorf("choose from 1 to %d", len(p.Choices))
	}
	p.ballots[p.voices[key]] = choice
	return nil
}

// Ballot returns what a key has chosen, or -1.
func (p *Poll) Ballot(key secure.Fingerprint) int {
	if voice, ok := p.voices[key]; ok {
		return p.ballots[voice]
	}
	return -1
}

// Count returns the votes for each choice.
func (p *Poll) Count() []int {
	count := make([]int, len(p.Choices))
	for _, choice := range p.ballots {
		if choice >= 0 {
			count[choice]++
		}
	}
	return count
}

// Needed returns how many votes of yes decide at once. It is 0 for Next, which runs its time.
func (p *Poll) Needed() int {
	if p.Kind == Next {
		return 0
	}
	return len(p.ballots)/2 + 1
}

// Settle closes the poll if it is decided, and returns it with the choice that won. Otherwise it returns nil.
func (b *Box) Settle(now time.Time) (closed *Poll, winner int) {
	p := b.poll
	if p == nil {
		return nil, 0
	}
	count, voters, over := p.Count(), len(p.ballots), !now.Before(p.Ends)
	switch {
	case p.Kind == Next && over:
		winner = slices.Index(count, slices.Max(count))
	case p.Kind == Next:
		return nil, 0
	case count[Yes] >= p.Needed(), over && p.Kind == Map && count[Yes] > count[No] && 3*count[Yes] > voters:
		winner = Yes
	case over || voters-count[No] < p.Needed():
		if winner = No; p.Kind == Kick {
			b.safeUntil[p.Accused.Key] = now.Add(Respite)
		}
	default:
		return nil, 0
	}
	b.poll = nil
	return p, winner
}
