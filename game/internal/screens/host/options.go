package host

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/game/internal/screens/menu"
	"hypersomnia/game/internal/sim/rules"
)

// optionsScreen holds what a host sets less often.
type optionsScreen struct{ form *menu.MatchForm }

func (*optionsScreen) Name() string { return "host options" }

func defaultName(s *settings.Settings) string {
	return sanitize.Line(sanitize.Clean(s.Name)+"'s game", discovery.MaxTextBytes)
}

func (s *optionsScreen) Update(f *window.Frame) {
	u, o := f.UI, &f.Settings.Host
	body, buttons := u.Page("Server options", 840, 440)
	maps := body.CutRight(300)
	body.CutRight(2 * ui.Gap)
	u.Scroll(body, "options", func(rows *ui.Rect) {
		u.Section(rows, "The server")
		u.Field(rows.Row(), "Name", &o.Name, ui.Field{Max: settings.MaxServerNameBytes, Placeholder: defaultName(&f.Settings.Settings)})
		u.Field(rows.Row(), "Message", &o.MOTD, ui.Field{Max: sanitize.MaxChatBytes, Placeholder: "For each player who joins"})
		u.Count(rows.Row(), "Player cap", &o.MaxPlayers, 1, rules.MaxPlayers)
		u.Tip("People and bots together. Bots leave when people need their slots.")
		u.Section(rows, "Rounds")
		stepped(u, rows.Row(), "Score limit", &o.ScoreLimit, "%d", 1, 3, 5, 8, 10, 15, 20, 30, 50, 75, 100, 200)
		u.Tip("In kills, or in rounds where the mode counts those.")
		stepped(u, rows.Row(), "Round time", &o.RoundMinutes, "%d min", 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 60)
		u.Toggle(rows.Row(), "Friendly fire", &o.FriendlyFire)
		u.Tip("Those who keep killing their team-mates are warned, and then removed.")
	})
	u.Scroll(maps, "rotation", func(rows *ui.Rect) { s.rotationRows(u, rows, o) })
	if u.WayOut(&buttons, "Back") {
		f.Pop()
	}
}

// stepped chooses among 0, which leaves a limit to the mode, the usual values, and whatever the settings file has.
func stepped(u *ui.UI, r ui.Rect, label string, value *int, format string, usual ...int) {
	values := slices.Compact(slices.Sorted(slices.Values(append(usual, 0, *value))))
	titles := []string{"As the mode has it"}
	for _, v := range values[1:] {
		titles = append(titles, fmt.Sprintf(format, v))
	}
	if at := slices.Index(values, *value); u.Choice(r, label, &at, titles...) {
		*value = values[at]
	}
}

func (s *optionsScreen) rotationRows(u *ui.UI, rows *ui.Rect, o *settings.Hosting) {
	u.Section(rows, "Map rotation")
	names, titles := s.form.Maps()
	for i, name := range names {
		first := name == s.form.Choice.Map
		on := first || slices.Contains(o.Rotation, name)
		u.Disabled(first || !on && len(o.Rotation) >= settings.MaxRotation, func() {
			if !u.Toggle(rows.Row(), titles[i], &on) {
				return
			}
			if o.Rotation = slices.DeleteFunc(o.Rotation, func(other string) bool { return other == name }); on {
				o.Rotation = append(o.Rotation, name)
			}
		})
	}
	alone := len(rotation(s.form)) == 1
	u.Disabled(alone, func() { u.Count(rows.Row(), "Rounds each", &o.RoundsPerMap, 1, settings.MaxRoundsPerMap) })
	note := "A match is played to its end, and players vote on the next map."
	if alone {
		note = "With one map, it stays until you or a vote change it."
	}
	text := rows.Inset(10, 0)
	u.Paragraph(&text, note, ui.Text(ui.Small, ui.Dim))
	rows.CutTop(text.Y - rows.Y)
}

// rotation returns the form's map, and then those others of the settings that are still there.
func rotation(form *menu.MatchForm) []string {
	names, _ := form.Maps()
	all := []string{form.Choice.Map}
	for _, name := range form.Settings.Host.Rotation {
		if slices.Contains(names, name) && !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}

// applyOptions carries this screen's settings over to a server's.
func applyOptions(config *hostconfig.Config, form *menu.MatchForm) {
	o := &form.Settings.Host
	config.Name = cmp.Or(sanitize.Line(o.Name, discovery.MaxTextBytes), defaultName(&form.Settings.Settings))
	config.MaxPlayers, config.MOTD = o.MaxPlayers, sanitize.Chat(o.MOTD)
	config.ScoreLimit, config.RoundTime.Duration = o.ScoreLimit, time.Duration(o.RoundMinutes)*time.Minute
	config.FriendlyFire = o.FriendlyFire
	if config.Rotation, config.RoundsPerMap = rotation(form), o.RoundsPerMap; len(config.Rotation) == 1 {
		config.RoundsPerMap = 0
	}
}
