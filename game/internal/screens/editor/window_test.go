package editor_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"testing"

	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/window/windowtest"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena"
)

// desk is the editor in a window. Its places are in pixels from the middle of the map's area.
type desk struct {
	*windowtest.Game
	t      *testing.T
	middle [2]int
}

func sit(t *testing.T, g *windowtest.Game) *desk {
	left, top := g.Locate("Select")
	right, _ := g.Locate("Resize")
	_, bottom := g.Locate("Problems")
	return &desk{g, t, [2]int{(left + right) / 2, (top + bottom) / 2}}
}

func (d *desk) click(x, y int) { d.ClickAt(d.middle[0]+x, d.middle[1]+y) }

func (d *desk) drag(fromX, fromY, toX, toY int) {
	d.Move(d.middle[0]+fromX, d.middle[1]+fromY)
	d.Xdotool("mousedown", "1")
	d.Xdotool("mousemove", strconv.Itoa(d.middle[0]+toX), strconv.Itoa(d.middle[1]+toY))
	d.Xdotool("mouseup", "1")
}

// take finds something in the palette, and gets ready to place it.
func (d *desk) take(name string) {
	d.Key("ctrl+f")
	d.Enter(name)
}

// saved waits for a save to end, and returns what is in the file.
func (d *desk) saved() *arena.Map {
	d.t.Helper()
	m, _, err := arena.Load(d.Wait("saved the map").Value("file"))
	if err != nil {
		d.t.Fatal(err)
	}
	return m
}

func titles(m *arena.Map) (list []string) {
	for _, o := range m.Objects {
		list = append(list, o.Title())
	}
	return list
}

func covers(f *terrain.Field, ground terrain.Ground) bool {
	for i := range f.Width() * f.Height() {
		if f.Ground(i%f.Width(), i/f.Width()) == ground {
			return true
		}
	}
	return false
}

func TestInAWindow(t *testing.T) {
	binary := windowtest.Build(t)
	t.Run("a map is made, saved, reopened and playtested", func(t *testing.T) { makeAMap(t, binary) })
	t.Run("a symmetric bomb map is built, hosted and downloaded", func(t *testing.T) { buildAndHost(t, binary) })
	t.Run("unsaved work is recovered after a stop", func(t *testing.T) { recoverWork(t, binary) })
	t.Run("shortcuts follow the keys' labels", func(t *testing.T) { useOtherLayouts(t, binary) })
}

func makeAMap(t *testing.T, binary string) {
	g := windowtest.Start(t, windowtest.Options{Binary: binary})
	g.Click("Editor")
	g.WaitScreen("editor")
	d := sit(t, g)

	d.Click("Raise")
	d.drag(-90, -90, -40, -70)
	d.Click("Paint")
	d.Click("Mud")
	d.drag(-100, 30, 100, 30)
	d.take("Truck")
	d.click(70, 30)
	d.Click("Spawn")
	d.click(-80, 90)
	d.Key("t")
	d.click(80, 90)
	d.Shot("editor-made")

	d.Key("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+s")
	d.Type("harbour")
	d.Key("Return")
	m := d.saved()
	if _, highest := m.Terrain.Range(); highest <= 100 || covers(m.Terrain, terrain.Mud) || len(m.Objects) > 0 {
		t.Fatalf("four undos should leave the hill alone; it is %d cm high, beside %v", highest, titles(m))
	}
	d.Key("ctrl+y", "ctrl+y", "ctrl+y", "ctrl+y", "ctrl+s")
	made := d.saved()
	if want := []string{"Truck", "Metropolis spawn", "Resistance spawn"}; !slices.Equal(titles(made), want) || !covers(made.Terrain, terrain.Mud) {
		t.Fatalf("after redoing there is %v, and mud: %v", titles(made), covers(made.Terrain, terrain.Mud))
	}

	d.Key("ctrl+a", "Delete", "ctrl+o")
	d.Type("harbour")
	d.Key("Return")
	d.Shot("editor-unsaved")
	d.Click("Discard")
	d.Wait("editing", "harbour.hsmap", "objects=3")

	// F brings the truck to the middle, where it must still be after the playtest.
	d.click(70, 30)
	d.Key("f", "Escape", "F5")
	d.Click("Play")
	d.WaitScreen("match")
	d.Shot("editor-playtest")
	d.Key("F5")
	d.WaitScreen("editor")
	d.drag(-50, -20, 50, 70)
	d.Key("Delete", "ctrl+s")
	if m := d.saved(); !m.Terrain.Equal(made.Terrain) || !slices.Equal(m.Objects, []arena.Object{made.Objects[2], made.Objects[1]}) {
		t.Errorf("deleting what was in view left %v", titles(m))
	}
	d.Click("Leave")
	d.WaitScreen("main menu")
}

func recoverWork(t *testing.T, binary string) {
	file := filepath.Join(t.TempDir(), "quay.hsmap")
	d := sit(t, windowtest.Start(t, windowtest.Options{Args: []string{"edit", file}, Binary: binary}))
	d.take("Crate")
	d.click(0, 0)
	d.Signal(syscall.SIGTERM)
	if code := d.Exit(); code != 0 {
		t.Fatalf("exit code %d", code)
	}
	if _, err := os.Stat(file); err == nil {
		t.Error("the file was written without being asked for")
	}

	d.Game = windowtest.Start(t, windowtest.Options{Args: []string{"edit", file}, Home: d.Home, Binary: binary})
	d.Shot("editor-recover")
	d.Click("Recover")
	d.Wait("editing", "objects=1")
	d.Click("Leave")
	d.Click("Save")
	if m := d.saved(); d.Exit() != 0 || !slices.Equal(titles(m), []string{"Crate"}) {
		t.Errorf("recovered %v", titles(m))
	}
	if left := draft.Leftovers(filepath.Join(d.Home, "autosave")); len(left) > 0 {
		t.Errorf("%v is left over", left)
	}
}

// X11 numbers a key by its place. These are the keys that are printed Z and Y.
func useOtherLayouts(t *testing.T, binary string) {
	d := sit(t, windowtest.Start(t, windowtest.Options{Args: []string{"edit", filepath.Join(t.TempDir(), "quay.hsmap")}, Binary: binary}))
	d.take("Crate")
	d.click(0, 0)
	const save = "ctrl+39"
	for _, c := range []struct{ layout, undo, redo string }{{"de", "ctrl+29", "ctrl+52"}, {"fr", "ctrl+25", "ctrl+29"}, {"ru", "ctrl+52", "ctrl+29"}} {
		d.Run("setxkbmap", c.layout)
		for objects, key := range []string{c.undo, c.redo} {
			if d.Key(key, save); len(d.saved().Objects) != objects {
				t.Fatalf("on the layout %s, %s did not leave %d objects", c.layout, key, objects)
			}
		}
	}
}
