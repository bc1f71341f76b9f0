package playback

import (
	"fmt"
	"slices"
	"strings"

	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/record/library"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/screens/app"
)

// browser lists the user's recordings.
type browser struct {
	*app.App
	entries   []library.Entry
	selected  int
	summaries map[string]summary // by path
	// reading delivers the one summary that is being read. Only rows in sight are, so a large library opens at once.
	reading chan summary
	dialog  func(*ui.UI) (open bool)
}

// summary is what a recording's index says of it.
type summary struct {
	path, length, maps, players string
	date                        string
	reported, unreadable        bool
	truncated, damaged          bool
	current                     bool // this very session is being recorded in it
}

// About explains Browse in a menu.
const About = "Watch any match again, through anybody's eyes."

// Browse returns the screen that lists, keeps, renames and deletes recordings.
func Browse(a *app.App) (window.Screen, error) {
	b := &browser{App: a, summaries: map[string]summary{}}
	return b, b.list()
}

func (b *browser) list() (err error) {
	b.entries, err = library.Default().List()
	b.selected = min(b.selected, len(b.entries)-1)
	return err
}

func (*browser) Name() string { return "replays" }

func readSummary(path string, current bool) summary {
	file, err := recording.Open(path, nil)
	if err != nil {
		return summary{path: path, players: strings.TrimPrefix(err.Error(), path+": "), unreadable: true, current: current}
	}
	defer file.Close()
	info := replay.Summarise(file)
	var maps, people []string
	for _, m := range info.Matches {
		maps = append(maps, m.Map)
	}
	for _, p := range info.Players {
		if p.Fingerprint != "" {
			people = append(people, p.Name)
		}
	}
	if bots := len(info.Players) - len(people); bots > 0 {
		people = append(people, ui.Counted(bots, "bot"))
	}
	if len(maps) == 0 {
		maps = []string{"menus only"}
	}
	return summary{
		path: path, length: replay.Clock(info.Ticks), maps: strings.Join(slices.Compact(maps), ", "), players: strings.Join(people, ", "),
		date: info.Started.Local().Format("2 Jan 2006, 15:04"), reported: len(info.Reports) > 0,
		current: current, truncated: info.Truncated && !current, damaged: info.Damage != "",
	}
}

func (b *browser) Update(f *window.Frame) {
	select {
	case read := <-b.reading:
		b.summaries[read.path], b.reading = read, nil
	default:
	}
	u := f.UI
	body, buttons := u.Page("Replays", 980, 600)
	u.Label(body.CutBottom(24), "The oldest recordings make room for new ones, unless they are kept, renamed, bookmarked or reported.", ui.Text(ui.Small, ui.Dim))
	var upload ui.Rect
	if b.Options.Upload != nil {
		upload = body.Row()
	}
	pick := u.List(body, "Recordings", &b.selected, ui.Rows{
		Count: len(b.entries), Height: 50, Draw: func(i int, r ui.Rect) { b.drawEntry(u, r, b.entries[i]) },
		Empty: "None yet. Every session is recorded, unless the settings say not to.",
	})
	var entry library.Entry
	if b.selected >= 0 {
		entry = b.entries[b.selected]
	}
	u.Disabled(b.selected < 0, func() {
		if u.Primary(buttons.CutRight(170), "Watch") || pick.Activated {
			f.Push(Open(b.App, entry.Path, Options{}))
		}
		keep := "Keep"
		if b.selected >= 0 && !entry.Automatic {
			keep = "Stop keeping"
		}
		type action struct {
			label string
			run   func(library.Entry)
		}
		actions := []action{{keep, b.keep}, {"Rename", b.rename}, {"Delete", b.remove}}
		if b.Options.Download != nil {
			actions = slices.Insert(actions, 0, action{"Download", func(e library.Entry) { b.Download(e.Path) }})
		}
		for _, action := range actions {
			buttons.CutRight(ui.Gap)
			if u.Button(buttons.CutRight(130), action.label) {
				action.run(entry)
			}
		}
	})
	if b.Options.Upload != nil {
		if u.Button(upload.CutLeft(170), "Open a file") {
			b.Options.Upload()
		}
		u.Label(upload.Inset(14, 0), "Or drop a recording anywhere on the page. It stays on this computer.", ui.Text(ui.Small, ui.Dim))
	}
	if u.WayOut(&buttons, "Back") {
		f.Pop()
	}
	if b.dialog != nil && !b.dialog(u) {
		b.dialog = nil
	}
}

func (b *browser) drawEntry(u *ui.UI, r ui.Rect, e library.Entry) {
	about, known := b.summaries[e.Path]
	if !known && b.reading == nil {
		b.reading = make(chan summary, 1)
		go func(out chan<- summary, current bool) { out <- readSummary(e.Path, current) }(b.reading, b.Session.Is(e.Path))
	}
	r = r.Inset(0, 4)
	top, dim := r.CutTop(r.H/2), ui.Text(ui.Small, ui.Dim)
	u.Label(top.CutRight(90), about.length, ui.Text(ui.Normal, ui.Ink).Mono().Right())
	u.Label(top.CutRight(170), about.date, ui.Text(ui.Small+1, ui.Ink).Right())
	u.Label(r.CutRight(90), sizeText(e.Bytes), dim.Right())
	for _, tag := range []struct {
		shown  bool
		text   string
		colour ui.Colour
	}{
		{!e.Automatic, "KEPT", ui.Green}, {about.reported, "REPORTED", ui.Red}, {about.current, "THIS SESSION", ui.Cyan},
		{about.truncated, "UNFINISHED", ui.Amber}, {about.damaged, "DAMAGED", ui.Amber},
	} {
		if style := ui.Text(ui.Tiny, tag.colour).Bold().Right(); tag.shown {
			u.Label(top.CutRight(u.Width(tag.text, style)+14), tag.text, style)
		}
	}
	u.Label(top, e.Name, ui.Text(ui.Normal, ui.Ink).Bold())
	if about.unreadable {
		dim.Colour, dim.Private = ui.Amber, true
	} else {
		u.Label(r.CutLeft(min(u.Width(about.maps, dim)+14, r.W/2)), about.maps, ui.Text(ui.Small, ui.Cyan))
	}
	u.Label(r, about.players, dim)
}

func sizeText(bytes int64) string {
	if bytes < 1e6 {
		return fmt.Sprintf("%d kB", (bytes+999)/1000)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

// changed lists the folder again, and selects a path if it is there.
func (b *browser) changed(path string, err error) {
	delete(b.summaries, path) // another recording may have had that name
	if err == nil {
		err = b.list()
	}
	if err != nil {
		b.Complain("The recording was not changed", err)
	}
	if i := slices.IndexFunc(b.entries, func(e library.Entry) bool { return e.Path == path }); i >= 0 {
		b.selected = i
	}
}

func (b *browser) keep(e library.Entry) { b.changed(library.Keep(e.Path, e.Automatic)) }

func (b *browser) rename(e library.Entry) {
	name := e.Name
	b.dialog = func(u *ui.UI) bool {
		answer := askText(u, "Rename", "Name", &name, library.MaxNameBytes, false)
		if answer == accepted {
			b.changed(library.Rename(e.Path, name))
		}
		return answer == undecided
	}
}

func (b *browser) remove(e library.Entry) {
	if b.Session.Is(e.Path) {
		b.Push(window.Notice("Still being recorded", "This is the session that you are in. Deleting it now would also lose all that you play until you quit.", ""))
		return
	}
	b.dialog = func(u *ui.UI) bool {
		answer := u.Dialog(ui.Dialog{
			Title: "Delete this recording?", Text: "“" + e.Name + "” and its bookmarks and verdicts can't be brought back.", Buttons: []string{"Delete", "Cancel"},
		})
		if answer == 0 {
			b.changed("", library.Delete(e.Path))
		}
		return answer < 0
	}
}
