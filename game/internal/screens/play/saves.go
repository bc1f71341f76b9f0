package play

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/sim/saved"
)

// A saved game's file is named after its time, map and mode, so that listing them opens none.
const saveTimeLayout = "2006-01-02-150405"

func savePath(game *saved.Game, now time.Time) string {
	const longest = 24
	letters := []rune(game.Match.Setup.Map.Name)
	mapName := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '-'
	}, string(letters[:min(len(letters), longest)]))
	return userfiles.Data("saves", fmt.Sprintf("%s-%s-%s%s", now.Format(saveTimeLayout), mapName, game.Match.Setup.Mode, saved.Extension))
}

// savesScreen resumes or deletes a saved game.
type savesScreen struct {
	*app.App
	files    []string
	selected int
	deleting bool
}

func newSavesScreen(a *app.App) *savesScreen {
	s := &savesScreen{App: a}
	s.list()
	return s
}

func (s *savesScreen) list() {
	s.files = app.FilesIn(userfiles.Data("saves"), saved.Extension)
	slices.Reverse(s.files)
}

func (*savesScreen) Name() string { return "saved games" }

func (s *savesScreen) Update(f *window.Frame) {
	u := f.UI
	body, buttons := u.Page("Saved games", 720, 460)
	pick := u.List(body, "Saves", &s.selected, ui.Rows{
		Count: len(s.files), Draw: func(i int, r ui.Rect) { drawSave(u, r, s.files[i]) },
		Empty: "None yet. Save a match against bots from its menu.",
	})
	u.Disabled(s.selected < 0, func() {
		if u.Primary(buttons.CutRight(200), "Resume") || pick.Activated {
			resume(s.App, s.files[s.selected])
		}
		buttons.CutRight(ui.Gap)
		if u.Button(buttons.CutRight(150), "Delete") {
			s.deleting = true
		}
	})
	if u.WayOut(&buttons, "Back") {
		f.Pop()
	}
	if s.deleting {
		answer := u.Dialog(ui.Dialog{Title: "Delete this game?", Text: "It can't be brought back.", Buttons: []string{"Delete", "Cancel"}})
		if s.deleting = answer < 0; answer == 0 {
			if err := userfiles.Remove(s.files[s.selected]); err != nil {
				s.Complain("Not deleted", err)
			}
			s.list()
		}
	}
}

func drawSave(u *ui.UI, r ui.Rect, path string) {
	name := strings.TrimSuffix(filepath.Base(path), saved.Extension)
	if at, err := time.Parse(saveTimeLayout, name[:min(len(name), len(saveTimeLayout))]); err == nil {
		u.Label(r.CutRight(200), at.Format("2 Jan 2006, 15:04:05"), ui.Text(ui.Small+1, ui.Dim).Right())
		words := strings.Fields(strings.ReplaceAll(name[len(saveTimeLayout):], "-", " "))
		if mode := len(words) - 1; mode > 0 {
			name = hud.MatchName(words[mode], strings.Join(words[:mode], " "))
		}
	}
	u.Label(r, name, ui.Style{})
}
