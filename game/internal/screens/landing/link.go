package landing

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/screens/playback"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

// maxQueryBytes is more than servers take in a request's first line.
const maxQueryBytes = 16 << 10

// Link is what the page's address asks for. docs/browser.md lists the parameters.
type Link struct {
	// Name, unless empty, is the player's for this visit.
	Name string
	// Join skips the question for a name.
	Join bool
	// Open is "bots", "lab" or empty.
	Open string
	// Trust, unless zero, is the only server to join, or the one that must have signed the recording.
	Trust secure.Fingerprint
	// Replay says how the link's recording opens.
	Replay playback.Options
	// Verbose logs debugging detail.
	Verbose bool
}

// ParseLink reads the query of the page's address. It passes over the parameters that it
// doesn't know, since chat programs and mailers add their own.
func ParseLink(query string) (l Link, err error) {
	if len(query) > maxQueryBytes {
		return l, fmt.Errorf("it is longer than %d bytes", maxQueryBytes)
	}
	for part := range strings.SplitSeq(strings.TrimPrefix(query, "?"), "&") {
		key, value, _ := strings.Cut(part, "=")
		// Browsers let a lone percent sign through, as in a name.
		if plain, err := url.QueryUnescape(value); err == nil {
			value = plain
		}
		if err := l.set(strings.ToLower(key), strings.TrimSpace(value)); err != nil {
			return Link{}, fmt.Errorf("%s=%s: %w", key, sanitize.Line(value, 80), err)
		}
	}
	return l, nil
}

func (l *Link) set(key, value string) (err error) {
	switch key {
	case "name":
		if l.Name = ""; value != "" {
			l.Name = sanitize.Clean(value)
		}
	case "join":
		l.Join, err = parseSwitch(value)
	case "verbose":
		l.Verbose, err = parseSwitch(value)
	case "open":
		if l.Open = strings.ToLower(value); l.Open != "bots" && l.Open != "lab" {
			err = errors.New("want bots or lab")
		}
	case "trust":
		l.Trust, err = secure.ParseFingerprint(value)
	case "at":
		l.Replay.At, err = parseNumber[recording.Tick](value, 1<<32-1)
	case "review":
		l.Replay.Review, err = parseSuspect(value)
	case "target":
		l.Replay.Target, err = parseNumber[rules.PlayerID](value, rules.MaxPlayers-1)
	case "anonymous":
		l.Replay.Anonymous, err = parseSwitch(value)
	case "exhibit":
		l.Replay.Exhibit, err = parseSwitch(value)
	}
	return err
}

func parseSuspect(value string) (*playback.Suspect, error) {
	if key, err := secure.ParseFingerprint(value); err == nil {
		return &playback.Suspect{Key: key}, nil
	}
	number, err := parseNumber[rules.PlayerID](value, rules.MaxPlayers-1)
	if err != nil {
		return nil, fmt.Errorf("%w, or a fingerprint", err)
	}
	return &playback.Suspect{Number: *number}, nil
}

func parseSwitch(value string) (bool, error) {
	switch strings.ToLower(value) {
	case "", "1", "true", "yes":
		return true, nil
	case "0", "false", "no":
		return false, nil
	}
	return false, errors.New("want 1 or 0")
}

func parseNumber[T ~uint8 | ~uint32](value string, most uint64) (*T, error) {
	number, err := strconv.ParseUint(value, 10, 64)
	if err != nil || number > most {
		return nil, fmt.Errorf("want a whole number from 0 to %d", most)
	}
	return new(T(number)), nil
}
