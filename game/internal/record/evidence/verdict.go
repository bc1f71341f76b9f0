package evidence

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// Status sums up a verdict.
type Status string

// The statuses. Where several apply, the verdict has the last of them.
const (
	// OK: every signature holds and the simulation agrees.
	OK Status = "ok"
	// Truncated: the file was cut short, and is good up to there.
	Truncated Status = "truncated"
	// Drift: the signatures hold, but the server had another physics build and this one doesn't follow it.
	Drift Status = "drift"
	// Untrusted: no server signed it, or not the one that was asked for.
	Untrusted Status = "untrusted"
	// Altered: it is not what was signed, or not what the rules make of its inputs.
	Altered Status = "altered"
)

func (s Status) rank() int {
	return slices.Index([]Status{OK, Truncated, Drift, Untrusted, Altered}, s)
}

// Verdict says how far a recording can be believed. Its texts are safe to print.
type Verdict struct {
	Status Status `json:"status"`
	// Authentic says that the server signed something, and that every signature holds.
	Authentic bool `json:"authentic"`
	// Signer is the fingerprint of the server that signed: the first, if there are several.
	Signer string `json:"signer"`
	// Recorder is the fingerprint of whoever made the file. Chat and reports are their word alone.
	Recorder string `json:"recorder"`
	// Lab says that the server's key follows from a lab's seed, so that anybody could have signed with it.
	Lab bool `json:"lab"`
	// Problems give the reasons for a status other than OK. Cautions limit what a good file proves.
	Problems []string `json:"problems"`
	Cautions []string `json:"cautions"`

	FromTick recording.Tick `json:"from_tick"`
	ToTick   recording.Tick `json:"to_tick"`
	// SealedShare is how much of the play bears the server's signature, and Unsealed is the rest.
	SealedShare float64   `json:"sealed_share"`
	Unsealed    []Span    `json:"unsealed"`
	Players     []*Signer `json:"players"` // people, in order of arrival

	sealed map[*recording.Segment]bool
	// receipted has the segments whose receipts hold, and serversWord those that the server itself signed.
	receipted, serversWord map[*recording.Segment]bool
}

// Span is the turns after one tick of the recording, up to another.
type Span struct {
	From recording.Tick `json:"from_tick"`
	To   recording.Tick `json:"to_tick"`
}

// Overlaps reports whether any of the spans has a turn after one tick and up to another.
func Overlaps(spans []Span, from, to recording.Tick) bool {
	return slices.ContainsFunc(spans, func(s Span) bool { return s.From < to && from < s.To })
}

// extend adds a span to those before it.
func extend(spans []Span, next Span) []Span {
	if n := len(spans); n > 0 && spans[n-1].To >= next.From {
		spans[n-1].To = next.To
		return spans
	}
	return append(spans, next)
}

// Signer is one key in one slot, and how much of that play it signed.
type Signer struct {
	Player      rules.PlayerID   `json:"player"`
	Name        string           `json:"name"`
	Fingerprint string           `json:"fingerprint"`
	Key         secure.PublicKey `json:"-"`
	SignedShare float64          `json:"signed_share"`
	// Unsigned is where this player's inputs are only the server's word.
	Unsigned []Span `json:"unsigned"`
	// SubstitutedShare is how many of the inputs the server made up, having none in time.
	SubstitutedShare float64 `json:"substituted_share"`

	ticks, signed, substituted int
}

// Player returns the signer with a key in a slot, or nil for a bot.
func (v *Verdict) Player(slot rules.PlayerID, key secure.PublicKey) *Signer {
	if i := slices.IndexFunc(v.Players, func(s *Signer) bool { return s.Player == slot && s.Key == key }); i >= 0 {
		return v.Players[i]
	}
	return nil
}

// Vouched reports whether the recorder signed a line of chat or a report. Anybody can add one to the end of a file that was cut short.
func (v *Verdict) Vouched(n *recording.Note) bool { return v.receipted[n.Segment] }

// MostlySealed reports whether the server's signature covers all but a little of the play.
func (v *Verdict) MostlySealed() bool { return v.SealedShare >= fewSigned }

// maxProblems bounds the list: one alteration can break every signature after it.
const maxProblems = 20

func (v *Verdict) fault(status Status, format string, values ...any) {
	if status.rank() > v.Status.rank() {
		v.Status = status
	}
	switch problem := fmt.Sprintf(format, values...); {
	case len(v.Problems) < maxProblems && !slices.Contains(v.Problems, problem):
		v.Problems = append(v.Problems, problem)
	case len(v.Problems) == maxProblems:
		v.Problems = append(v.Problems, "and more")
	}
}

// forged notes an alteration that a signature or a checksum shows.
func (v *Verdict) forged(format string, values ...any) {
	v.Authentic = false
	v.fault(Altered, format, values...)
}

// Unreadable returns the verdict on a file that is too damaged to open.
func Unreadable(cause error) *Verdict {
	v := newVerdict()
	v.forged("%v", cause)
	return v
}

func newVerdict() *Verdict {
	return &Verdict{
		Status: OK, Authentic: true, Problems: []string{}, Cautions: []string{}, Unsealed: []Span{}, Players: []*Signer{},
		sealed: map[*recording.Segment]bool{}, receipted: map[*recording.Segment]bool{}, serversWord: map[*recording.Segment]bool{},
	}
}

// Err returns nil if the status is OK or Truncated, and otherwise says what it is.
func (v *Verdict) Err() error {
	switch v.Status {
	case Altered:
		return errors.New("the recording has been altered")
	case Untrusted:
		return errors.New("the recording isn't signed by a trusted server")
	case Drift:
		return errors.New("this build's simulation drifts from the recording")
	}
	return nil
}

// String returns the verdict for people to read.
func (v *Verdict) String() string {
	lines := []string{fmt.Sprintf("%s: ticks %d to %d (%s)", v.Status, v.FromTick, v.ToTick, replay.Clock(v.ToTick-v.FromTick))}
	if v.Signer != "" {
		lines = append(lines, fmt.Sprintf("server %s signed %s%s", v.Signer, Percent(v.SealedShare), spansText(v.Unsealed)))
	}
	for _, p := range v.Players {
		lines = append(lines, fmt.Sprintf("player %d %s (%s) signed %s%s; %s of their inputs were substituted",
			p.Player, p.Fingerprint, p.Name, Percent(p.SignedShare), spansText(p.Unsigned), Percent(p.SubstitutedShare)))
	}
	for _, problem := range v.Problems {
		lines = append(lines, "problem: "+problem)
	}
	for _, caution := range v.Cautions {
		lines = append(lines, "caution: "+caution)
	}
	return strings.Join(lines, "\n")
}

// Percent prints a share of play to a tenth of one per cent. It rounds down, so only the whole is called 100%.
func Percent(share float64) string {
	const slack = 1e-9 // for shares that have no exact binary form
	return fmt.Sprintf("%g%%", math.Floor(1000*share+slack)/10)
}

func spansText(spans []Span) string {
	const most = 8
	var parts []string
	for _, s := range spans[:min(len(spans), most)] {
		parts = append(parts, fmt.Sprintf("%d-%d", s.From, s.To))
	}
	if len(spans) > most {
		parts = append(parts, fmt.Sprintf("and %d more", len(spans)-most))
	}
	if len(parts) == 0 {
		return ""
	}
	return " (not ticks " + strings.Join(parts, ", ") + ")"
}
