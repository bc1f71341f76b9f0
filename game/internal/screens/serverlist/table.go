package serverlist

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"hypersomnia/game/internal/net/directory"
	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/sim/rules"
)

// columns are the table's, with their shares of its width.
var columns = []struct {
	title string
	sort  directory.Column
	share float32
}{
	{"Server", directory.ByName, 0.38}, {"Map", directory.ByMap, 0.14}, {"Mode", directory.ByMode, 0.14},
	{"People", directory.ByPeople, 0.15}, {"Release", directory.ByVersion, 0.11}, {"Ping", directory.ByPing, 0.08},
}

// rowInset is what ui.List leaves on each side of a row.
const rowInset = 12

// markWidth is the room for each of the two marks before a name.
const markWidth = 18

// cells cuts a row into its columns. They don't move when a scroll bar comes, because room for one is always left.
func cells(r ui.Rect, width float32) map[directory.Column]ui.Rect {
	all := map[directory.Column]ui.Rect{}
	for _, column := range columns {
		all[column.sort] = r.CutLeft(width * column.share)
	}
	return all
}

// drawHeadings sorts by the heading that is pressed, or reverses that order. It returns the width of the columns.
func drawHeadings(u *ui.UI, r ui.Rect, view *directory.View) float32 {
	width := r.W - 3*rowInset
	places := cells(r.Inset(rowInset, 0), width)
	for _, column := range columns {
		place, sorted := places[column.sort], view.Sort == column.sort
		if column.sort == directory.ByName {
			place.CutLeft(2 * markWidth)
		}
		if u.ColumnHeading(place, column.title, sorted) {
			view.Sort, view.Reversed = column.sort, sorted && !view.Reversed
		}
		if sorted {
			angle := -math.Pi / 2
			if view.Reversed != (column.sort == directory.ByPeople || column.sort == directory.ByVersion) {
				angle = -angle
			}
			x := place.X + u.Width(strings.ToUpper(column.title), ui.Text(ui.Tiny, ui.Cyan).Bold()) + 10
			u.Arrow(ui.Point{X: x, Y: place.Centre().Y}, 5, angle, ui.Cyan)
		}
	}
	return width
}

func drawServer(u *ui.UI, r ui.Rect, width float32, s *directory.Server) {
	places := cells(r, width)
	plain := ui.Text(ui.Small+1, ui.Ink)
	if s.Problem() != "" {
		plain.Colour = ui.Dim
	}
	label := func(c directory.Column, text string, colour ui.Colour) {
		place := places[c]
		place.CutRight(ui.Gap)
		u.Label(place, text, ui.Text(plain.Size, colour))
	}
	drawName(u, places[directory.ByName], s, plain.Colour)
	if s.Silence != "" {
		rest := places[directory.ByMap]
		rest.W = r.Right() - rest.X
		u.Label(rest, ui.Capitalised(s.Silence), plain)
		return
	}
	label(directory.ByMap, s.Map, plain.Colour)
	label(directory.ByMode, rules.ModeTitle(s.Mode), plain.Colour)

	people, count := places[directory.ByPeople], plain
	if s.People >= s.MaxPlayers {
		count.Colour = ui.Red
	}
	u.Span(&people, fmt.Sprintf("%d / %d  ", s.People, s.MaxPlayers), count)
	if s.Bots > 0 {
		u.Label(people, "+"+ui.Counted(int(s.Bots), "bot"), ui.Text(ui.Small-1, ui.Dim))
	}
	version := ui.Dim
	if s.Protocol != discovery.Protocol() {
		version = ui.Red
	}
	label(directory.ByVersion, strconv.Itoa(s.Release), version)
	text, colour := ping(s)
	label(directory.ByPing, text, colour)
}

func ping(s *directory.Server) (string, ui.Colour) {
	text := fmt.Sprintf("%d ms", max(s.Ping.Milliseconds(), 1))
	if s.Estimated {
		text = "~" + text
	}
	switch {
	case s.Ping == 0:
		return "–", ui.Dim
	case s.Ping < 80*time.Millisecond:
		return text, ui.Green
	case s.Ping < 160*time.Millisecond:
		return text, ui.Amber
	default:
		return text, ui.Red
	}
}

// drawName draws the marks in places of their own, where no name can imitate them.
func drawName(u *ui.UI, r ui.Rect, s *directory.Server, colour ui.Colour) {
	if mark := r.CutLeft(markWidth).Centre(); s.Sources&directory.Favourite != 0 {
		drawStar(u, mark.X-3, mark.Y)
	}
	if mark := r.CutLeft(markWidth).Centre(); s.Password {
		u.Arc(ui.Point{X: mark.X - 3, Y: mark.Y - 2}, 3, 1.5, math.Pi, math.Pi, ui.Ink)
		u.Fill(ui.Rect{X: mark.X - 8, Y: mark.Y - 2, W: 10, H: 8}, ui.Ink)
	}
	r.CutRight(ui.Gap)
	if s.Sources&directory.Local != 0 {
		u.Label(r.CutRight(44), "LOCAL", ui.Text(ui.Tiny, ui.Violet).Bold().Right())
	}
	name, style := s.Name, ui.Text(ui.Normal-1, colour)
	if name == "" {
		name, style.Private = s.Addresses[0], true
		if invite, err := lists.ParseInvite(name); err == nil {
			name = invite.Code.String()[:6] + "…@" + invite.List.Short()
		}
	}
	u.Label(r, name, style)
}

func drawStar(u *ui.UI, x, y float32) {
	const points, step = 5, 2 * math.Pi / 5
	centre := ui.Point{X: x, Y: y}
	for i := range points {
		tip := float64(i)*step - math.Pi/2
		u.Polygon(ui.Amber, ui.Towards(centre, tip, 7), ui.Towards(centre, tip+2*step-step/2, 2.9), ui.Towards(centre, tip-2*step+step/2, 2.9))
	}
}
