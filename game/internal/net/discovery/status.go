package discovery

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"strconv"
	"time"

	"github.com/zeebo/xxh3"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/netproto/enet"
	"hypersomnia/netproto/secure"
)

// MaxTextBytes limits a server's name, and its map's, in a Status.
const MaxTextBytes = 64

// ErrNoAnswer is what Ask returns when no server answers.
var ErrNoAnswer = errors.New("no answer")

// Status is what a server tells anyone who asks. It travels as an Advert.
type Status struct {
	Name       string `json:"name"`
	Map        string `json:"map"`
	Mode       string `json:"mode"`
	People     uint8  `json:"people"`
	Bots       uint8  `json:"bots"`
	MaxPlayers uint8  `json:"max_players"` // that a stranger can count on: without reserved slots
	// Password says that not everybody may join: there is a password or an allowlist.
	Password bool `json:"password"`
	// Fingerprint is no part of the answer, which anybody could forge. Whoever has had the key proved fills it in.
	Fingerprint secure.Fingerprint `json:"fingerprint,omitzero"`
	Release     int                `json:"release"` // read off Protocol
	Protocol    Tag                `json:"protocol"`
	Instance    Tag                `json:"instance"`
}

// Tag is a number that is only ever compared. Its text is 16 hexadecimal digits.
type Tag uint64

// MarshalText implements [encoding.TextMarshaler].
func (t Tag) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%016x", uint64(t)), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *Tag) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 64)
	*t = Tag(n)
	return err
}

// releaseShift leaves the top 16 bits of a protocol's tag to its release.
const releaseShift = 48

// Protocol returns the tag of this version of the game: its release, then a hash of its messages and rules.
func Protocol() Tag {
	return Tag(protocol.Release<<releaseShift | xxh3.HashString(protocol.Version())>>(64-releaseShift))
}

func releaseOf(tag Tag) int {
	if uint64(tag) == xxh3.HashString(protocol.FirstVersion) { // its tag was the hash alone
		return 1
	}
	return int(tag >> releaseShift)
}

// Bytes returns the answer to a status query. Text that is too long is cut short.
func (s Status) Bytes() []byte {
	const maxModeBytes = 24
	advert := Advert{
		Protocol: uint64(s.Protocol), Name: sanitize.Line(s.Name, MaxTextBytes), Map: sanitize.Line(s.Map, MaxTextBytes),
		Mode: sanitize.Line(s.Mode, maxModeBytes), People: s.People, Bots: s.Bots, MaxPlayers: s.MaxPlayers, Password: s.Password,
	}
	binary.BigEndian.PutUint64(advert.Instance[:], uint64(s.Instance))
	data, _ := advert.AppendBinary(nil) // every field is within its bounds
	return data
}

// ReadStatus reads the answer of a server of any release, and cleans its text.
func ReadStatus(data []byte) (Status, error) {
	var a Advert
	if err := a.UnmarshalBinary(data); err != nil {
		return Status{}, err
	}
	clean := func(text string) string { return sanitize.Line(text, MaxTextBytes) }
	return Status{
		Name: clean(a.Name), Map: clean(a.Map), Mode: clean(a.Mode), People: a.People, Bots: a.Bots, MaxPlayers: a.MaxPlayers, Password: a.Password,
		Release: releaseOf(Tag(a.Protocol)), Protocol: Tag(a.Protocol), Instance: Tag(binary.BigEndian.Uint64(a.Instance[:])),
	}, nil
}

// Problem says in a few words why this game can't join the server, or is empty.
func (s Status) Problem() string {
	switch {
	case s.Release > protocol.Release:
		return "update your game"
	case s.Release < protocol.Release:
		return "server must update"
	case s.Protocol != Protocol():
		return "different build"
	case s.People >= s.MaxPlayers:
		return "full"
	default:
		return ""
	}
}

// Mismatch says in a sentence which side has to update. It is empty if the two can play together.
func (s Status) Mismatch() string {
	switch {
	case s.Release > protocol.Release:
		return fmt.Sprintf("the server runs release %d and you have release %d, so you have to update your game", s.Release, protocol.Release)
	case s.Release < protocol.Release:
		return fmt.Sprintf("the server runs release %d and you have release %d, so its owner has to update the server", s.Release, protocol.Release)
	case s.Protocol != Protocol():
		return fmt.Sprintf("you and the server have different builds of release %d, so whoever has the older one has to update", s.Release)
	default:
		return ""
	}
}

// Ask returns one server's status and the round trip. It gives up after about three seconds.
func Ask(ctx context.Context, server netip.AddrPort) (Status, time.Duration, error) {
	// A query takes its whole wait, so the short ones come first.
	for _, wait := range []time.Duration{150 * time.Millisecond, 750 * time.Millisecond, 2 * time.Second} {
		replies, err := enet.QueryStatus(ctx, []netip.AddrPort{server}, wait)
		if err != nil {
			return Status{}, 0, err
		}
		if len(replies) > 0 {
			status, err := ReadStatus(replies[0].Data)
			return status, replies[0].RoundTrip, err
		}
	}
	return Status{}, 0, ErrNoAnswer
}
