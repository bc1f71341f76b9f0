package editor

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena"
)

const (
	tilesAcross, tileHeight = 4, 56
	housePreview            = "preview House"
)

func previewName(kind arena.Kind) string { return "preview " + kind.String() }

// The palette's sections, in order.
var sections = []string{"Match", "Buildings", "Prefabs", "Cover", "Nature", "Floors and decals", "Pickups"}

func sectionOf(kind arena.Kind) string {
	switch role := kind.Role(); {
	case role == arena.Marker || role == arena.Ride:
		return "Match"
	case role == arena.Item:
		return "Pickups"
	case slices.Contains([]arena.Kind{arena.Wall, arena.Building, arena.Pillar, arena.Roof, arena.Light}, kind) || role == arena.Opening:
		return "Buildings"
	case slices.Contains([]arena.Kind{arena.Boulder, arena.Tree, arena.Palm, arena.Bush, arena.Flowers, arena.Planter}, kind):
		return "Nature"
	case role == arena.Floor || role == arena.Decal:
		return "Floors and decals"
	}
	return "Cover"
}

// item is something in the palette.
type item struct {
	section, name, about, picture string
	chosen                        bool
	choose                        func()
}

func (e *Editor) items() []item {
	t := &e.tools
	items := []item{{
		"Buildings", "House", "A house that can be entered, with a door, windows and a roof. Drag it from corner to corner.", housePreview,
		t.house, func() { t.tool, t.house, t.prefab = placeTool, true, nil },
	}}
	for kind := range arena.KindCount {
		items = append(items, item{sectionOf(kind), kind.String(), kind.About(), previewName(kind), t.stamping() && t.kind == kind, func() {
			if t.choose(kind); kind.Is(arena.Pictured) && len(e.draft.Map.Images) == 0 {
				e.askForImage()
			}
		}})
	}
	for i := range e.prefabs {
		p := &e.prefabs[i]
		items = append(items, item{"Prefabs", p.Name, p.Name + ": " + describe(p.Clip), fmt.Sprint("prefab ", i), t.prefab == p, func() {
			t.tool, t.house, t.prefab = placeTool, false, p
		}})
	}
	return items
}

// matching returns the items that have every word of a search, those that have them in their names first.
func matching(items []item, search string) []item {
	has := func(text string) bool {
		return !slices.ContainsFunc(strings.Fields(strings.ToLower(search)), func(word string) bool { return !strings.Contains(strings.ToLower(text), word) })
	}
	var named, described []item
	for _, it := range items {
		if has(it.name) {
			named = append(named, it)
		} else if has(it.name + " " + it.section + " " + it.about) {
			described = append(described, it)
		}
	}
	return append(named, described...)
}

func (e *Editor) palette(u *ui.UI, r ui.Rect) {
	t := &e.tools
	r.CutTop(lineGap)
	edit := u.Field(line(&r), "Search", &t.search, ui.Field{Max: 40, Placeholder: "Search (Ctrl F)", Bare: true})
	items := matching(e.items(), t.search)
	if edit.Submitted && len(items) > 0 && t.search != "" {
		t.search = ""
		items[0].choose()
	}
	u.Scroll(r, "Palette", func(rows *ui.Rect) {
		show := func(title string, items []item) {
			u.Section(rows, title)
			next := cells(rows, tilesAcross, tileHeight)
			for _, it := range items {
				if pictureTile(u, next(), it.name, it.picture, it.chosen && t.tool == placeTool) {
					it.choose()
				}
				u.Tip(it.about)
			}
		}
		if t.search != "" {
			show(fmt.Sprint(len(items), " found"), items)
			return
		}
		for _, section := range sections {
			if in := slices.DeleteFunc(slices.Clone(items), func(it item) bool { return it.section != section }); len(in) > 0 {
				show(section, in)
			}
		}
	})
}

func pictureTile(u *ui.UI, r ui.Rect, name, picture string, chosen bool) bool {
	return tile(u, r, name, chosen, func() {
		inner := r.Inset(0, 2)
		u.Label(inner.CutBottom(14), name, ui.Text(ui.Tiny-2, ui.Ink).Centred())
		u.Image(inner, picture)
	})
}

// thumbnail draws a clip from above, without its roofs, on concrete if it has no land.
func (e *Editor) thumbnail(name string, c draft.Clip) {
	m, rect := *c.Map, image.Rect(0, 0, 96, 96)
	if !c.HasLand() {
		m.Terrain = m.Terrain.Clone()
		m.Terrain.Fill(100, terrain.Concrete)
	}
	img := ebiten.NewImage(rect.Dx(), rect.Dy())
	e.picture.pane.DrawMap(img, render.Fit(&m, rect), &m, render.Options{Daylight: true, NoRoofs: true})
	e.painter.SetImage(name, img)
}

func (e *Editor) drawPreviews(view *render.View) error {
	for kind := range arena.KindCount {
		e.painter.SetImage(previewName(kind), view.Preview(kind))
	}
	const side = 7
	d, err := draft.Blank(side, side)
	if err != nil {
		return err
	}
	corner := fixed.Vec{X: fixed.Metre / 2, Y: fixed.Metre / 2}
	d.Map.Objects = draft.House(corner, d.Map.Size().Sub(corner), [3]uint8{})
	e.thumbnail(housePreview, draft.Clip{Map: d.Map})
	return nil
}

func prefabFolder() string { return userfiles.Data("prefabs") }

func (e *Editor) loadPrefabs() {
	prefabs, err := draft.Prefabs(prefabFolder())
	e.report(err)
	e.prefabs, e.tools.prefab = prefabs, nil
	for i, p := range prefabs {
		e.thumbnail(fmt.Sprint("prefab ", i), p.Clip)
	}
}

func (e *Editor) askForPrefab(u *ui.UI) {
	c, found := e.clip()
	if !found {
		return
	}
	var name string
	u.Focus("Prefab's name")
	e.modal("Save as a prefab", 520, 240, func(f *window.Frame, body, buttons ui.Rect) {
		submitted := f.UI.Field(body.Row(), "Prefab's name", &name, ui.Field{Max: arena.MaxNameBytes}).Submitted
		note, verb := ui.Capitalised(describe(c))+". It will be in the palette of every map.", "Save"
		if userfiles.Exists(draft.PrefabPath(prefabFolder(), name)) {
			note, verb, submitted = "There is a prefab of that name.", "Replace", false
		}
		f.UI.Paragraph(&body, note, ui.Text(ui.Small, ui.Dim))
		if !e.confirmed(f.UI, buttons, verb, strings.TrimSpace(name) != "", submitted) {
			return
		}
		if err := draft.SavePrefab(prefabFolder(), name, c); err != nil {
			e.notice("Not saved", "The prefab was not saved.", err.Error())
			return
		}
		e.status.say("Saved the prefab %s", name)
		e.loadPrefabs()
	})
}

func (e *Editor) askToDeletePrefab(p *draft.Prefab) {
	e.ask(ui.Dialog{Title: "Delete this prefab?", Text: "Maps that use it keep their copies.", Detail: p.Path, Buttons: []string{"Delete", "Cancel"}},
		func(*window.Frame) {
			e.report(userfiles.Remove(p.Path))
			e.loadPrefabs()
		}, nothing)
}
