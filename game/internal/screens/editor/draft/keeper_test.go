package draft

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"hypersomnia/game/internal/sim/arena"
)

// kept returns a draft for a file that doesn't exist yet, its keeper, and the autosaves' folder.
func kept(t *testing.T) (*Draft, *Keeper, string) {
	t.Helper()
	d, err := Open(filepath.Join(t.TempDir(), "harbour.hsmap"))
	if err != nil {
		t.Fatal(err)
	}
	folder := filepath.Join(t.TempDir(), "autosave")
	k := NewKeeper(d, NewAutosave(folder))
	t.Cleanup(func() { k.autosave.release() }) // Windows removes no file that is open
	return d, k, folder
}

func tick(t *testing.T, k *Keeper, seconds int64) {
	t.Helper()
	if err := k.Tick(time.Unix(seconds, 0)); err != nil {
		t.Fatal(err)
	}
	if err := k.Wait(); err != nil {
		t.Fatal(err)
	}
}

func addSpawn(d *Draft) {
	_ = d.Add(Group{arena.NewObject(arena.Spawn, at(5, 5))})
	d.Commit()
}

// recovered is what another editor would find if this keeper's were killed now.
func recovered(t *testing.T, k *Keeper) *Draft {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(filepath.Dir(k.autosave.path))); err != nil {
		t.Fatal(err)
	}
	left := Leftovers(folder)
	if len(left) != 1 {
		t.Fatalf("%d leftovers", len(left))
	}
	t.Cleanup(left[0].release)
	d, err := left[0].Recover()
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestWorkIsRecoveredAfterACrash(t *testing.T) {
	d, k, _ := kept(t)
	addSpawn(d)
	tick(t, k, 100)
	addSpawn(d)
	if tick(t, k, 105); len(recovered(t, k).Map.Objects) != 1 {
		t.Error("autosaved twice within the interval")
	}
	tick(t, k, 110)
	if back := recovered(t, k); !back.Map.Equal(d.Map) || back.Path != d.Path || !back.Unsaved() {
		t.Errorf("recovered %d objects for %s, unsaved: %v", len(back.Map.Objects), back.Path, back.Unsaved())
	}
}

func TestAnAutosaveBelongsToOneEditorAtATime(t *testing.T) {
	d, k, folder := kept(t)
	addSpawn(d)
	if tick(t, k, 100); len(Leftovers(folder)) > 0 {
		t.Fatal("a running editor's autosave is offered to another")
	}
	if err := k.Close(false); err != nil {
		t.Fatal(err)
	}
	first, second := Leftovers(folder)[0], Leftovers(folder)[0]
	if _, err := first.Recover(); err != nil {
		t.Fatal(err)
	}
	if _, err := second.Recover(); err == nil || second.Remove() == nil {
		t.Error("the second editor to be asked could take or discard what the first had recovered")
	}
	if err := first.Remove(); err != nil {
		t.Error(err)
	}
}

func TestSavingClearsTheAutosaveAndNamesTheMap(t *testing.T) {
	d, k, folder := kept(t)
	addSpawn(d)
	tick(t, k, 100)
	if err := d.Write(d.Path); err != nil {
		t.Fatal(err)
	}
	d.Saved(d.Path)
	tick(t, k, 101)
	back, err := Open(d.Path)
	if left, _ := os.ReadDir(folder); err != nil || back.Map.Name != "harbour" || len(back.Map.Objects) != 1 || len(left) != 0 {
		t.Errorf("reopened %+v (%v), and %d files are left", back, err, len(left))
	}
	if d.Undo(); !d.Unsaved() {
		t.Error("undoing past the save counts as saved")
	}
}

func TestClosingKeepsUnsavedWorkUnlessDiscarded(t *testing.T) {
	for discard, want := range map[bool]int{false: 1, true: 0} {
		d, k, folder := kept(t)
		addSpawn(d)
		tick(t, k, 100)
		if err := k.Close(discard); err != nil || len(Leftovers(folder)) != want {
			t.Errorf("discard %v: %d leftovers, error %v", discard, len(Leftovers(folder)), err)
		}
	}
}

func TestAFailedAutosaveIsReportedAndTriedAgain(t *testing.T) {
	d, k, folder := kept(t)
	if err := os.WriteFile(folder, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	addSpawn(d)
	if _ = k.Tick(time.Unix(100, 0)); k.Wait() == nil {
		t.Error("no error")
	}
	if err := os.Remove(folder); err != nil {
		t.Fatal(err)
	}
	if tick(t, k, 110); !recovered(t, k).Map.Equal(d.Map) {
		t.Error("recovered another map")
	}
}

func TestProblemsFollowTheEdits(t *testing.T) {
	d, k, _ := kept(t)
	if tick(t, k, 0); !k.current() || arena.Playable(k.Problems) {
		t.Errorf("a blank map has %v", k.Problems)
	}
	if addSpawn(d); k.current() {
		t.Error("the check counts as current after an edit")
	}
	if tick(t, k, 0); !arena.Playable(k.Problems) {
		t.Errorf("with a spawn it has %v", k.Problems)
	}
}

func TestOpenLeavesADamagedFileAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "notes.txt")
	if err := os.WriteFile(path, []byte("not a map"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(path); err == nil {
		t.Error("opened it as a blank map, which saving would write over it")
	}
}

func TestASaveIsNeverSeenHalfWritten(t *testing.T) {
	d, _, _ := kept(t)
	if err := d.Write(d.Path); err != nil {
		t.Fatal(err)
	}
	// A second name for the old file shows whether saving ever wrote into it.
	old := d.Path + ".old"
	if err := os.Link(d.Path, old); err != nil {
		t.Fatal(err)
	}
	addSpawn(d)
	if err := d.Write(d.Path); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]int{old: 0, d.Path: 1} {
		if m, _, err := arena.Load(path); err != nil || len(m.Objects) != want {
			t.Errorf("%s doesn't hold %d objects: %v", path, want, err)
		}
	}
}
