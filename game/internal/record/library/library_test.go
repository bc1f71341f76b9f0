package library

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/base/userfiles/userfilestest"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/verdict"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/internal/property"
	"hypersomnia/netproto/secure"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func day(n int) time.Time { return time.Date(2030, 1, n, 12, 0, 0, 0, time.UTC) }

func record(l Library, n int, notes ...recording.Note) string {
	w, path, err := l.Create(recording.Options{Started: day(n), Identity: secure.NewIdentity()}, "")
	played := must(match.Load("arena", rules.Deathmatch, 1))
	m := must(w, err).BeginMatch(played, rules.NewWorld(played.Setup))
	for _, note := range notes {
		m.Note(note)
	}
	must(0, w.Close())
	return must(path, os.Chtimes(path, day(n), day(n)))
}

func paths(l Library) (all []string) {
	for _, e := range must(l.List()) {
		all = append(all, e.Path)
	}
	return all
}

func TestTheCapRemovesOnlyTheOldestThatNobodyCaredFor(t *testing.T) {
	l := Library(filepath.Join(t.TempDir(), "new"))
	kept, named := must(Keep(record(l, 1), true)), must(Rename(record(l, 2), "The final"))
	reported, marked := record(l, 3, recording.Note{Kind: recording.Report}), record(l, 4)
	must(0, SaveBookmarks(marked, []Bookmark{{Tick: 5}}))
	damaged := record(l, 5)
	data := must(os.ReadFile(damaged))
	data[len(data)-1]++
	must(0, os.WriteFile(damaged, data, 0o644))
	must(0, os.Chtimes(damaged, day(5), day(5)))
	must(Keep(must(Keep(record(l, 6), true)), false))
	record(l, 7)
	newer, newest := record(l, 8), record(l, 9)

	if removed := must(l.Prune(Limits{Bytes: int64(len(data)) * 5 / 2}, day(20))); removed != 2 || !slices.Equal(paths(l), []string{newest, newer, damaged, marked, reported, named, kept}) {
		t.Errorf("%d were removed, leaving %q", removed, paths(l))
	}
	if must(l.Prune(Limits{Bytes: 1}, day(9))); !slices.Contains(paths(l), newest) || slices.Contains(paths(l), newer) {
		t.Errorf("with one still being written, there remain %q", paths(l))
	}
}

func TestNamesStayInTheFolderAndTakeTheirBookmarksAlong(t *testing.T) {
	l := Library(t.TempDir())
	path, twin := record(l, 1), record(l, 1)
	marks := []Bookmark{{3, "first"}, {90, `a "quote"`}}
	must(0, SaveBookmarks(path, []Bookmark{marks[1], marks[0]}))
	for _, name := range []string{"../../up", "a/b\\c:d", "x.auto", "y.auto.hsrec", ".hidden", strings.Repeat("ż", 500), "line\nbreak\x00"} {
		path = must(Rename(path, name))
		entries := must(l.List())
		i := slices.IndexFunc(entries, func(e Entry) bool { return e.Path == path })
		if i < 0 || entries[i].Automatic || !slices.Equal(must(Bookmarks(path)), marks) {
			t.Fatalf("%q became %q", name, path)
		}
	}
	for _, name := range []string{"", " . ", Stem(path)} {
		if moved, err := Rename(twin, name); err == nil || moved != twin {
			t.Errorf("%q was taken, as %q", name, moved)
		}
	}
	must(0, Delete(path))
	if files := must(os.ReadDir(string(l))); len(files) != 1 {
		t.Errorf("there remain %v", files)
	}
}

func TestDeletingAndRenamingLeaveOtherFilesAlone(t *testing.T) {
	l := Library(t.TempDir())
	path := record(l, 1)
	others := []string{path + ".bak", path + ".html", filepath.Join(string(l), "final.hsrec"+verdict.Ending)}
	for _, file := range append(others, path+verdict.Ending) {
		must(0, os.WriteFile(file, []byte(file), 0o644))
	}
	if _, err := Rename(path, "final"); err == nil {
		t.Error("the recording took over another's verdicts")
	}
	if must(0, Delete(path)); userfiles.Exists(path + verdict.Ending) {
		t.Error("its verdicts remain")
	}
	for _, file := range others {
		if kept, err := os.ReadFile(file); string(kept) != file {
			t.Errorf("%s was lost: %v", file, err)
		}
	}
}

func TestTheLibrarysOwnFilesAreReadAsTyped(t *testing.T) {
	l := Library(t.TempDir())
	if written, read := must(l.Limits()).Bytes, must(l.Limits()).Bytes; written != DefaultMegabytes*1e6 || read != written {
		t.Error("the default wasn't written, or read back")
	}
	for text, want := range map[string]int64{"\ufeffversion = 1\r\n\r\n\tlimit_megabytes = 5\r\n": 5e6, "limit_megabytes = 0": 0, "limit = 5": 0, "version = 3": 0, "limit_days = -1": 0} {
		must(0, os.WriteFile(filepath.Join(string(l), "library.toml"), []byte(text), 0o644))
		if got, err := l.Limits(); (err == nil) != (want != 0) || err == nil && got.Bytes != want {
			t.Errorf("%q: %d, %v", text, got, err)
		}
	}
	if got := must(Library("testdata/v1").Limits()); got != (Limits{Bytes: 750e6}) {
		t.Errorf("the golden limit is %d", got)
	}
	if got := must(Bookmarks("testdata/v1.hsrec")); !slices.Equal(got, []Bookmark{{120, "first blood"}, {4000, ""}}) {
		t.Errorf("the golden bookmarks are %v", got)
	}
}

func TestAnyBookmarksReadBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match.hsrec")
	bookmark := rapid.Custom(func(t *rapid.T) Bookmark {
		return Bookmark{rapid.Make[recording.Tick]().Draw(t, "tick"), userfilestest.Text().Draw(t, "label")}
	})
	property.Check(t, func(t *rapid.T) {
		marks := rapid.SliceOfN(bookmark, 0, 5).Draw(t, "bookmarks")
		must(0, SaveBookmarks(path, marks))
		if got, want := must(Bookmarks(path)), must(tidy(marks)); !slices.Equal(got, want) {
			t.Fatalf("read %+v, want %+v", got, want)
		}
	})
}

func TestOldRecordingsGoOnceTheirReportsAreClosed(t *testing.T) {
	l, limits := Library(t.TempDir()), must(Library("testdata/v2").Limits())
	record(l, 1)
	kept, young := must(Keep(record(l, 2), true)), record(l, 15)
	reported := record(l, 3, recording.Note{Kind: recording.Report, Target: 1}, recording.Note{Kind: recording.Report, Target: 2})
	asleep := filepath.Join(string(l), "asleep"+automatic)
	defer must(userfiles.Create(asleep)).Close()
	must(0, os.Chtimes(asleep, day(1), day(1)))
	file := must(recording.Open(reported, nil))
	must(0, file.Close())
	setClosed := func(i int, closed bool) int {
		must(0, CloseReport(reported, ReportID(file.Notes[i].Match.ID, &file.Notes[i]), closed))
		return must(l.Prune(limits, day(20)))
	}

	if removed := setClosed(0, true) + setClosed(0, false) + setClosed(1, true); removed != 1 || !slices.Equal(paths(l), []string{young, reported, kept, asleep}) {
		t.Errorf("with a report open, there remain %q", paths(l))
	}
	if setClosed(0, true); !slices.Equal(paths(l), []string{young, kept, asleep}) || userfiles.Exists(reported+closedEnding) {
		t.Errorf("with both closed, there remain %q", paths(l))
	}
	if got := must(ClosedReports("testdata/v1.hsrec")); !slices.Equal(got, []string{"0a1b2c3d"}) {
		t.Errorf("the golden closed reports are %q", got)
	}
}

func TestANameMayChangeInLetterCaseAlone(t *testing.T) {
	l := Library(t.TempDir())
	if path := must(Rename(must(Rename(record(l, 1), "final")), "Final")); !slices.Equal(paths(l), []string{path}) || Stem(path) != "Final" {
		t.Errorf("it is %s, and the library holds %v", path, paths(l))
	}
}
