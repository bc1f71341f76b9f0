package serverlist

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"hypersomnia/game/internal/net/directory"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/app"
)

// listsScreen adds and removes the player's lists, and says how each answers.
type listsScreen struct {
	*app.App
	finder   *finder
	selected int
	typed    string
	problem  error
}

func (*listsScreen) Name() string { return "lists" }

func (s *listsScreen) Close() { s.SaveSettings() }

func (s *listsScreen) Update(f *window.Frame) {
	u, found, mine := f.UI, s.finder.update(f.Now), &s.Settings.Lists
	body, buttons := u.Page("Server lists", 760, 480)
	u.Paragraph(&body, "A list shows its servers, and lets friends join yours with no port forwarded. The game comes with none: "+
		"ask your community for theirs, or run one with hypersomnia list serve. A list sees your address.", ui.Text(ui.Small+1, ui.Dim))
	body.CutTop(ui.Gap)

	form := body.CutTop(ui.RowHeight)
	add := form.CutRight(110)
	form.CutRight(ui.Gap)
	edit := u.Field(form, "URL", &s.typed, ui.Field{Private: true, Bare: true, Max: settings.MaxAddressBytes, Placeholder: "http://example.org:27400, or an invite"})
	if edit.Changed {
		s.problem = nil
	}
	u.Disabled(strings.TrimSpace(s.typed) == "", func() {
		if u.Primary(add, "Add") || edit.Submitted {
			s.problem = s.add()
		}
	})
	if line := body.CutTop(28); s.problem != nil {
		u.Label(line, ui.Capitalised(s.problem.Error()), ui.Style{Size: ui.Small, Colour: ui.Red, Private: true})
	}

	u.List(body, "Your lists", &s.selected, ui.Rows{Count: len(*mine), Height: 48, Empty: "You have no lists yet.", Draw: func(i int, r ui.Rect) {
		r = r.Inset(0, 4)
		u.Label(r.CutTop(22), (*mine)[i], ui.Style{Private: true})
		text, colour := describe((*mine)[i], found.Lists)
		u.Label(r, ui.Capitalised(text), ui.Style{Size: ui.Small, Colour: colour, Private: true})
	}})
	u.Disabled(s.selected < 0, func() {
		if u.Button(buttons.CutRight(150), "Remove") {
			*mine = slices.Delete(*mine, s.selected, s.selected+1)
			s.selected = -1
			s.finder.restart()
		}
	})
	if u.WayOut(&buttons, "Back") {
		f.Pop()
	}
}

func (s *listsScreen) add() error {
	list, err := lists.ParseURL(s.typed)
	if invite, inviteErr := lists.ParseInvite(s.typed); inviteErr == nil {
		list, err = invite.List, nil
	}
	same := func(text string) bool {
		other, err := lists.ParseURL(text)
		return err == nil && other == list
	}
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(s.Settings.Lists, same):
		return errors.New("you have that list already")
	case len(s.Settings.Lists) >= settings.MaxLists:
		return fmt.Errorf("you can have %d lists, so remove one first", settings.MaxLists)
	}
	s.Settings.Lists, s.typed = append(s.Settings.Lists, list.String()), ""
	s.finder.restart()
	return nil
}

func describe(text string, reports []directory.ListReport) (string, ui.Colour) {
	list, err := lists.ParseURL(text)
	if err != nil {
		return err.Error(), ui.Red
	}
	switch i := slices.IndexFunc(reports, func(r directory.ListReport) bool { return r.URL == list }); {
	case i < 0 || !reports[i].Done:
		return "asking…", ui.Dim
	case reports[i].Err != nil:
		return reports[i].Err.Error(), ui.Red
	default:
		return ui.Counted(reports[i].Servers, "server"), ui.Green
	}
}
