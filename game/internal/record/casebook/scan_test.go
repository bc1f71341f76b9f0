package casebook_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hypersomnia/game/internal/record/casebook"
	"hypersomnia/game/internal/record/verdict"
	"hypersomnia/game/internal/run/capture/capturetest"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/moderation/casebooktest"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

var suspect = casebooktest.Suspect.Public().Fingerprint().String()

func must[T any](value T, err error) T { return capturetest.Must(value, err) }

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func open(tb testing.TB, folder string) *casebook.Book {
	tb.Helper()
	book, err := casebook.Open(folder, nil)
	check(tb, err)
	tb.Cleanup(func() { _ = book.Close() })
	return book
}

func scan(tb testing.TB, book *casebook.Book) *casebook.Scanned {
	tb.Helper()
	scanned, err := book.Scan(tb.Context(), casebook.AllCores)
	check(tb, err)
	return scanned
}

// reported returns a casebook with one match, whose reports have opened case 1.
func reported(t *testing.T) (folder string, book *casebook.Book) {
	t.Helper()
	folder = t.TempDir()
	casebooktest.Write(t, folder, "a.hsrec", casebooktest.First().Lab)
	book = open(t, folder)
	if s := scan(t, book); s.Reviewed != 1 || len(s.Problems) > 0 || !slices.Equal(s.NewCases, []casebook.CaseID{1}) {
		t.Fatalf("%+v", s)
	}
	return folder, book
}

func TestOnlyWhatIsNewIsReviewedAndReportsMergeIntoOneCase(t *testing.T) {
	folder, book := reported(t)
	check(t, os.Rename(filepath.Join(folder, "a.hsrec"), filepath.Join(folder, "renamed.hsrec")))
	if s := scan(t, book); s.Recordings != 1 || s.Reviewed != 0 {
		t.Errorf("after renaming: %+v", s)
	}
	if c := must(book.Case(casebook.Owner, 1)); c.Fingerprint != suspect || c.Name != casebooktest.Name || c.Reports != 3 || c.Reporters != 2 {
		t.Errorf("%+v", c)
	}
	casebooktest.Write(t, folder, "b.hsrec", casebooktest.Match(2).Lab)
	if s := scan(t, book); s.Recordings != 2 || s.Reviewed != 1 || len(s.NewCases) > 0 {
		t.Errorf("after a second match: %+v", s)
	}
	if c, k := must(book.Case(casebook.Owner, 1)), must(book.Key(suspect)); c.Reports != 6 || c.Reporters != 4 || k.Matches != 2 || k.Flagged {
		t.Errorf("%+v\n%+v", c, k)
	}
}

func TestTheSamePlayCountsOnce(t *testing.T) {
	folder, book := reported(t)
	casebooktest.Write(t, folder, "copy.hsrec", casebooktest.First().Lab)
	casebooktest.Write(t, folder, "victim.hsrec", casebooktest.First().Own[1])
	if s := scan(t, book); s.Recordings != 3 {
		t.Errorf("%+v", s)
	}
	if c, k := must(book.Case(casebook.Owner, 1)), must(book.Key(suspect)); c.Reports != 3 || k.Matches != 1 {
		t.Errorf("%d reports in %d matches", c.Reports, k.Matches)
	}
}

func TestWhatCannotBeBelievedOpensNoCase(t *testing.T) {
	folder, altered := t.TempDir(), slices.Clone(casebooktest.First().Lab)
	altered[len(altered)/2] ^= 1
	casebooktest.Write(t, folder, "altered.hsrec", altered)
	casebooktest.Write(t, folder, "empty.hsrec", nil)
	casebooktest.Write(t, folder, "foreign.hsrec", casebooktest.First().Lab)
	casebooktest.Write(t, folder, "text.hsrec", []byte("not a recording at all"))
	book := open(t, folder)
	check(t, book.Trust([]secure.Fingerprint{{1}}))
	if s := scan(t, book); len(s.Problems) != 4 || len(s.NewCases) > 0 {
		t.Errorf("%+v", s)
	}
	check(t, book.Trust(nil))
	if s := scan(t, book); len(s.Problems) != 3 || len(s.NewCases) != 1 {
		t.Errorf("once any server is trusted: %+v", s)
	}
}

func TestAViewersVerdictsAreReadInOnce(t *testing.T) {
	folder, book := reported(t)
	casebooktest.Write(t, folder, "a.hsrec"+verdict.Ending, must(os.ReadFile("../verdict/testdata/v1.verdict.toml")))
	if s := scan(t, book); !slices.Equal(s.NewCases, []casebook.CaseID{2}) {
		t.Fatalf("%+v", s)
	}
	check(t, verdict.Save(filepath.Join(folder, "a.hsrec"), verdict.Verdict{Fingerprint: suspect, Ruling: verdict.Honest}))
	scan(t, book)
	check(t, book.AddVerdict(casebook.Owner, 2, verdict.Unsure, ""))
	if h := must(book.History(casebook.Owner, 2)); len(h) != 2 || h[0].Ruling != verdict.Cheating || !strings.HasPrefix(h[0].Note, "Snaps at 1:12.\n") {
		t.Errorf("%+v", h)
	}
	if c := must(book.Case(casebook.Owner, 1)); c.Verdicts != 1 {
		t.Errorf("%+v", c)
	}
}

func TestAWebhookHearsOfACaseOnceAndNothingThatAPlayerWrote(t *testing.T) {
	_, book := reported(t)
	var heard []string
	status := http.StatusBadGateway
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body json.RawMessage
		_ = json.NewDecoder(r.Body).Decode(&body)
		heard = append(heard, string(body))
		w.WriteHeader(status)
	}))
	defer hook.Close()
	if err := book.Announce(t.Context(), hook.URL+"/secret"); err == nil || strings.Contains(err.Error(), "secret") {
		t.Errorf("a refusal gave %v", err)
	}
	status = http.StatusNoContent
	for range 2 {
		check(t, book.Announce(t.Context(), hook.URL))
	}
	if len(heard) != 2 || !strings.Contains(heard[1], suspect) || strings.Contains(heard[1], "alert") || strings.Contains(heard[1], "--") {
		t.Errorf("%q", heard)
	}
}

// BenchmarkScan reviews 200 five-minute recordings of eight players. To make them quickly, they are copies of four, each of which is reviewed in full.
func BenchmarkScan(b *testing.B) {
	const files, matches = 200, 4
	folder := b.TempDir()
	for seed := range matches {
		take := capturetest.Play(lab.Config{Seed: uint64(seed + 1), Clients: 8, Ticks: 300 * rules.Second}, nil)
		for i := seed; i < files; i += matches {
			casebooktest.Write(b, folder, casebook.CaseID(i).String()+".hsrec", take.Lab)
		}
	}
	book := open(b, folder)
	for _, run := range []struct {
		name     string
		reviewed int
	}{{"first", files}, {"again", 0}} {
		b.Run(run.name, func(b *testing.B) {
			for b.Loop() {
				if s := scan(b, book); s.Reviewed != run.reviewed || s.Recordings != files {
					b.Fatalf("%+v: run it with -benchtime 1x", s)
				}
			}
		})
	}
}
