package casebook_test

import (
	"bufio"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"hypersomnia/game/internal/record/casebook"
	"hypersomnia/game/internal/record/library"
	"hypersomnia/game/internal/record/verdict"
	"hypersomnia/game/internal/run/moderation/casebooktest"
)

func addReviewer(book *casebook.Book, name string) casebook.ReviewerID {
	return must(book.SignedIn(must(book.SignIn(must(book.AddReviewer(name)))))).ID
}

func decide(book *casebook.Book, by casebook.ReviewerID, state casebook.State) error {
	return book.Decide(by, 1, must(book.Case(by, 1)).Revision(), state, "")
}

func refused(t *testing.T, err error, why string) {
	t.Helper()
	if refusal, _ := errors.AsType[casebook.Refusal](err); !strings.Contains(string(refusal), why) {
		t.Errorf("got %v, want a refusal with %q", err, why)
	}
}

func TestAVerdictIsGivenBlindAndNeverOverwritten(t *testing.T) {
	_, book := reported(t)
	second := addReviewer(book, "Second")
	check(t, book.AddVerdict(casebook.Owner, 1, verdict.Honest, "lucky"))
	if h := must(book.History(second, 1)); len(h) > 0 {
		t.Errorf("before their own verdict, a reviewer sees %+v", h)
	}
	refused(t, decide(book, second, casebook.Dismissed), "own verdict first")
	refused(t, decide(book, casebook.Owner, casebook.Upheld), "upheld only if")
	refused(t, book.AddVerdict(second, 1, verdict.Cheating, strings.Repeat("é", casebook.MaxNote+1)), "2001 characters")
	check(t, book.AddVerdict(second, 1, verdict.Cheating, "snaps"))
	check(t, book.AddVerdict(casebook.Owner, 1, verdict.Cheating, "so it does"))
	var got []string
	for _, e := range must(book.History(second, 1)) {
		got = append(got, fmt.Sprint(e.By, " ", e.Note, " ", e.Revised, e.Standing))
	}
	if want := "[Owner lucky false false Second snaps false true Owner so it does true true]"; fmt.Sprint(got) != want {
		t.Errorf("%v", got)
	}
}

func TestADecisionCoversOnlyTheEvidenceThatWasSeen(t *testing.T) {
	folder, book := reported(t)
	check(t, book.AddVerdict(casebook.Owner, 1, verdict.Honest, ""))
	kept := func() bool { return len(must(library.Bookmarks(filepath.Join(folder, "a.hsrec")))) > 0 }
	if !kept() {
		t.Error("an open case does not keep its recording")
	}
	seen := must(book.Case(casebook.Owner, 1))
	casebooktest.Write(t, folder, "b.hsrec", casebooktest.Match(2).Lab)
	scan(t, book)
	refused(t, book.Decide(casebook.Owner, 1, seen.Revision(), casebook.Dismissed, ""), "has changed")
	check(t, decide(book, casebook.Owner, casebook.Dismissed))
	if kept() {
		t.Error("a dismissed case keeps its recording")
	}
	refused(t, book.Sanction(casebook.Owner, 1, casebook.Banned, "", nil), "Only an upheld case")

	casebooktest.Write(t, folder, "victim.hsrec", casebooktest.First().Own[1])
	if s := scan(t, book); len(s.NewCases) > 0 {
		t.Error("a copy of what was dismissed opens a case")
	}
	casebooktest.Write(t, folder, "c.hsrec", casebooktest.Match(3).Lab)
	if s := scan(t, book); len(s.NewCases) != 1 {
		t.Error("a new report opens no case")
	}
}

func TestASavedVerdictSurvivesAKill(t *testing.T) {
	const variable, killedAfter = "CASEBOOK_TO_FILL", 20
	if folder := os.Getenv(variable); folder != "" {
		book := open(t, folder)
		for i := 0; ; i++ {
			check(t, book.AddVerdict(addReviewer(book, fmt.Sprint(i)), 1, verdict.Unsure, ""))
			fmt.Println("saved")
		}
	}
	folder, book := reported(t)
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), variable+"="+folder)
	lines, saved := bufio.NewScanner(must(child.StdoutPipe())), 0
	check(t, child.Start())
	for lines.Scan() && lines.Text() == "saved" {
		if saved++; saved == killedAfter {
			check(t, child.Process.Kill())
		}
	}
	_ = child.Wait() // it was killed
	if c := must(book.Case(casebook.Owner, 1)); saved < killedAfter || c.Verdicts < saved {
		t.Errorf("%d verdicts were saved, and %d are there", saved, c.Verdicts)
	}
}

func TestVersion1OpensAndANewerOneIsRefused(t *testing.T) {
	folder := t.TempDir()
	casebooktest.Write(t, folder, casebook.FileName, must(os.ReadFile("testdata/v1.sqlite")))
	book := open(t, folder)
	scan(t, book) // its recording is gone
	c, h := must(book.Case(casebook.Owner, 1)), must(book.History(casebook.Owner, 1))
	reports, _, err := book.Evidence(1)
	if check(t, err); c.State != casebook.Upheld || len(reports) != 3 || len(h) != 3 || h[1].By != "Second" || len(must(book.Plays(suspect, 0, 9))) != 1 {
		t.Errorf("%+v\n%+v", c, h)
	}

	db := must(sql.Open("sqlite", filepath.Join(folder, casebook.FileName)))
	defer db.Close()
	for change, want := range map[string]string{"user_version = 2": "newer release", "application_id = 7": "another program's"} {
		must(db.Exec("PRAGMA application_id = 0x48534342; PRAGMA " + change))
		if _, err := casebook.Open(folder, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s: %v", change, err)
		}
	}
}
