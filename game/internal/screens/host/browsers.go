package host

import (
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/game/internal/run/hosting/site"
)

// browserSwitch says whether the server also serves the browser game. It starts on, in a program that has the game's files.
type browserSwitch struct{ off bool }

func (b *browserSwitch) on() bool { return !b.off && site.Files() != nil }

func (b *browserSwitch) row(u *ui.UI, rows *ui.Rect) {
	const label = "Serve to browsers"
	if site.Files() == nil {
		u.Disabled(true, func() { u.Choice(rows.Row(), label, new(int), `Needs "make web"`) })
		return
	}
	if on := b.on(); u.Toggle(rows.Row(), label, &on) {
		b.off = !on
	}
	u.Tip("Gives you a link that plays with nothing installed. It uses the TCP port of the same number.")
}

func (b *browserSwitch) apply(config *hostconfig.Config) {
	if b.on() {
		config.Web = config.Listen
	}
}
