package hostconfig

import (
	"fmt"
	"slices"
	"strings"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/hosting/vote"
	"hypersomnia/netproto/secure"
)

const (
	// The message of the day is shown in the chat, which holds few lines.
	maxMOTDLines = 5
	maxTeamKills = 100
)

// Policy is the settings that say who may do what.
type Policy struct {
	Moderators    []secure.Fingerprint `toml:"moderators"`
	Allowlist     []secure.Fingerprint `toml:"allowlist"`
	Reserved      []secure.Fingerprint `toml:"reserved"`
	ReservedSlots int                  `toml:"reserved_slots"`
	MOTD          string               `toml:"motd"`
	Votes         []string             `toml:"votes"`
	TeamKillLimit int                  `toml:"team_kill_limit"`
}

func defaultPolicy() Policy {
	none := []secure.Fingerprint{}
	return Policy{Moderators: none, Allowlist: none, Reserved: none, Votes: defaultVotes(1), TeamKillLimit: 3}
}

// defaultVotes keeps the meaning of rounds_per_map = 0, which is that only an admin changes the map.
func defaultVotes(roundsPerMap int) []string {
	if roundsPerMap == 0 {
		return []string{string(vote.Kick)}
	}
	return []string{string(vote.Kick), string(vote.Map), string(vote.Next)}
}

// Role returns what a key may do.
func (c *Config) Role(key secure.Fingerprint) wire.Role {
	switch {
	case slices.Contains(c.Admins, key):
		return wire.RoleAdmin
	case slices.Contains(c.Moderators, key):
		return wire.RoleModerator
	default:
		return wire.RolePlayer
	}
}

// Staff reports whether a key is an admin's or a moderator's.
func (c *Config) Staff(key secure.Fingerprint) bool { return c.Role(key) != wire.RolePlayer }

// HasReservation reports whether a key may take a reserved slot.
func (c *Config) HasReservation(key secure.Fingerprint) bool {
	return c.Staff(key) || slices.Contains(c.Reserved, key)
}

// Allows reports whether the allowlist, if there is one, lets a key in.
func (c *Config) Allows(key secure.Fingerprint) bool {
	return len(c.Allowlist) == 0 || c.HasReservation(key) || slices.Contains(c.Allowlist, key)
}

// VotesOn reports whether players decide a kind of question.
func (p *Policy) VotesOn(kind vote.Kind) bool {
	return slices.ContainsFunc(p.Votes, func(typed string) bool { return word(typed) == string(kind) })
}

// Greeting returns the lines of the message of the day, as players see them.
func (p *Policy) Greeting() (lines []string) {
	for line := range strings.Lines(p.MOTD) {
		if line = sanitize.Chat(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func (c *Config) policyChecks() []keyError {
	tooLong := slices.ContainsFunc(strings.Split(c.MOTD, "\n"), func(line string) bool { return len(line) > sanitize.MaxChatBytes })
	return []keyError{
		{"reserved_slots", within(c.ReservedSlots, 0, c.MaxPlayers)},
		{"motd", unless(len(c.Greeting()) <= maxMOTDLines && !tooLong, "want at most %d lines of up to %d bytes", maxMOTDLines, sanitize.MaxChatBytes)},
		{"votes", checkVotes(c.Votes)},
		{"team_kill_limit", unless(c.TeamKillLimit == 0 || c.TeamKillLimit >= 2 && c.TeamKillLimit <= maxTeamKills, "want 0, or 2 to %d, so that there is a warning first", maxTeamKills)},
	}
}

func checkVotes(kinds []string) error {
	for _, typed := range kinds {
		if !slices.Contains(vote.Kinds(), vote.Kind(word(typed))) {
			return fmt.Errorf("%.20q is none of %q", typed, vote.Kinds())
		}
	}
	return nil
}
