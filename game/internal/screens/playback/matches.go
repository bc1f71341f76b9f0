package playback

import (
	"slices"

	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/replay"
)

// askMatch lists the recording's matches, and goes to the start of the one that is chosen.
func (s *viewer) askMatch() {
	const row, mostRows = 34, 10
	matches, now := replay.Summarise(s.replay.file).Matches, s.replay.head.tick()
	if len(matches) == 0 {
		s.toast.say("The recording has no match")
		return
	}
	chosen := max(slices.IndexFunc(matches, func(m replay.MatchSummary) bool { return now <= m.ToTick }), 0)
	s.dialog = func(f *window.Frame) (open bool) {
		u := f.UI
		u.Modal("Matches", 620, float32(min(len(matches), mostRows))*row+150, func(r ui.Rect) {
			buttons := r.CutBottom(ui.RowHeight)
			r.CutBottom(ui.Gap)
			pick := u.List(r, "Matches", &chosen, ui.Rows{Count: len(matches), Height: row, Draw: func(i int, line ui.Rect) {
				m, dim := &matches[i], ui.Text(ui.Small, ui.Dim).Mono()
				u.Label(line.CutLeft(90), replay.Clock(m.FromTick), dim)
				u.Label(line.CutRight(130), replay.Clock(m.ToTick-m.FromTick)+" long", dim.Right())
				u.Label(line, hud.MatchName(m.Mode, m.Map), ui.Text(ui.Normal, ui.Ink))
			}})
			watch := (u.Primary(buttons.CutRight(140), "Watch") || pick.Activated) && chosen >= 0
			if watch {
				s.replay.head.moveTo(float64(matches[chosen].FromTick))
				s.replay.head.playing = true
				s.Log.Debug("match chosen", "number", chosen, "tick", matches[chosen].FromTick)
			}
			open = !u.WayOut(&buttons, "Close") && !watch
		})
		return open
	}
}
