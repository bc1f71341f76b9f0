package admin

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/rules"
)

func commands() []command {
	const player, moderator, admin = wire.RolePlayer, wire.RoleModerator, wire.RoleAdmin
	const audited, quiet = true, false
	return []command{
		{"help", "", "list the commands", moderator, quiet, (*Console).help},
		{"status", "", "show the match and who is in it", moderator, quiet, (*Console).status},
		{"kick", "PLAYER [REASON...]", "disconnect a player", moderator, audited, (*Console).kick},
		{"ban", "PLAYER [DURATION] [REASON...]", "keep a key out, for ever or for 30m, 12h, 7d...", moderator, audited, (*Console).ban},
		{"banip", "PLAYER [DURATION] [REASON...]", "keep a key and its address out, by default for a day", moderator, audited, (*Console).banAddress},
		{"unban", "PLAYER...", "lift a ban", moderator, audited, (*Console).unban},
		{"mute", "PLAYER [DURATION] [REASON...]", "stop a key's chat", moderator, audited, (*Console).mute},
		{"unmute", "PLAYER...", "lift a mute", moderator, audited, (*Console).unmute},
		{"bans", "[TEXT...]", "list the bans and mutes, or those that mention TEXT", moderator, quiet, (*Console).bans},
		{"reports", "[PAGE]", "list the players' reports, the newest on page 1", moderator, quiet, (*Console).reports},
		{"clip", "REPORT [FILE]", "fetch the recording around a report; from the command line only", moderator, quiet, (*Console).clip},
		{"close", "REPORT", "mark a report as dealt with, so that its recording may be cleared away", moderator, audited, (*Console).closeReport},
		{"reopen", "REPORT", "undo that", moderator, audited, (*Console).reopenReport},
		{"veto", "", "end the open vote with no result", moderator, audited, (*Console).veto},
		{"say", "TEXT...", "speak to everyone", admin, audited, (*Console).say},
		{"move", "PLAYER TEAM...", "put a player in metropolis, resistance or spectators", admin, audited, (*Console).move},
		{"map", "MAP... [MODE]", "start a match on another map", admin, audited, (*Console).changeMap},
		{"mode", "MODE", "start a match of " + rules.ModeChoices(), admin, audited, (*Console).changeMode},
		{"next", "", "move on in the rotation", admin, audited, (*Console).next},
		{"bots", "COUNT", "set the number of bots", admin, audited, (*Console).bots},
		{"drain", "[cancel]", "let nobody new in, and stop after this round", admin, audited, (*Console).drain},
		{"reload", "", "read the settings and the bans again", admin, audited, (*Console).reload},
		{"votekick", "PLAYER...", "ask the players to remove someone", player, quiet, (*Console).voteKick},
		{"votemap", "MAP... [MODE]", "ask the players for another map", player, quiet, (*Console).voteMap},
		{"vote", "CHOICE", "vote yes or no, or for a number", player, quiet, (*Console).vote},
	}
}

func (c *Console) help(use *call) (string, error) {
	var rows []string
	for _, cmd := range commands() {
		if use.role >= cmd.least {
			rows = append(rows, cmd.usage()+"\t"+cmd.help)
		}
	}
	text := table(rows) + "\nPLAYER is a slot number, a name or a fingerprint."
	if use.role == wire.RoleAdmin {
		text += " ban, banip and unban also take an address or a range, as in 203.0.113.0/24."
	}
	return text, nil
}

// table aligns rows whose cells are separated by tabs.
func table(rows []string) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprint(w, strings.Join(rows, "\n"))
	_ = w.Flush() // a strings.Builder never fails
	return text.String()
}

func sentence(words []string) string { return sanitize.Chat(strings.Join(words, " ")) }
