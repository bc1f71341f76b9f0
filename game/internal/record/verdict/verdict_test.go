package verdict

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"hypersomnia/game/internal/base/userfiles/userfilestest"
	"hypersomnia/internal/property"
)

func golden() Verdict {
	return Verdict{
		Fingerprint: "0f1e2d3c4b5a69788796a5b4c3d2e1f0", Name: `Ночь "7"`, Ruling: Cheating,
		Note: "Snaps at 1:12.\nFollows through the east wall.", At: time.Date(2026, 12, 25, 7, 0, 0, 0, time.UTC),
	}
}

func TestTheGoldenFileOpens(t *testing.T) {
	if got, err := Load("testdata/v1"); err != nil || !slices.Equal(got, []Verdict{golden()}) {
		t.Errorf("%v: %+v", err, got)
	}
}

func TestALaterVerdictOverwritesNothing(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "match")
	other, second := golden(), golden()
	other.Fingerprint, second.Ruling = "aa", Honest
	for _, v := range []Verdict{golden(), other, second} {
		if err := Save(recording, v); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := Load(recording); err != nil || !slices.Equal(got, []Verdict{golden(), other, second}) {
		t.Errorf("%v: %+v", err, got)
	}
}

func TestAFileThatCannotBeReadIsNamedAndKept(t *testing.T) {
	for want, text := range map[string]string{
		"guilty": "version = 1\n[[verdict]]\nruling = 'guilty'\n", "newer": "version = 2\n", ":2:": "version = 1\n[[verdict\n",
	} {
		recording := filepath.Join(t.TempDir(), "match")
		if err := os.WriteFile(recording+Ending, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		err := Save(recording, golden())
		if kept, _ := os.ReadFile(recording + Ending); err == nil || !strings.Contains(err.Error(), want) || string(kept) != text {
			t.Errorf("want an error with %q, got %v, leaving %q", want, err, kept)
		}
	}
}

func TestARulingIsReadInAnyCaseOrNamedByItsLine(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "match")
	load := func(second string) ([]Verdict, error) {
		if err := os.WriteFile(recording+Ending, []byte("[[verdict]]\nruling = 'honest'\n[[verdict]]\nruling = "+second), 0o600); err != nil {
			t.Fatal(err)
		}
		return Load(recording)
	}
	if got, err := load("'Cheating'"); err != nil || got[1].Ruling != Cheating {
		t.Errorf("%v: %+v", err, got)
	}
	if _, err := load("'guilty'"); err == nil || !strings.Contains(err.Error(), `:4: verdict 2 has the ruling "guilty"`) {
		t.Errorf("got %v", err)
	}
}

func TestWhateverIsSavedReadsBack(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "match")
	property.Check(t, func(t *rapid.T) {
		_ = os.Remove(recording + Ending)
		text := userfilestest.Text()
		v := Verdict{
			Fingerprint: golden().Fingerprint, Name: text.Draw(t, "name"), Note: text.Draw(t, "note"),
			Ruling: rapid.SampledFrom(Rulings()).Draw(t, "ruling"),
			At:     time.Unix(rapid.Int64Range(0, 1<<33).Draw(t, "at"), 5).In(time.FixedZone("", 900*rapid.IntRange(-48, 56).Draw(t, "zone"))),
		}
		if err := Save(recording, v); err != nil {
			t.Fatal(err)
		}
		got, err := Load(recording)
		if err != nil || len(got) != 1 || !got[0].At.Equal(v.At) || got[0].Ruling != v.Ruling ||
			got[0].Name != strings.ToValidUTF8(v.Name, "") || got[0].Note != strings.ToValidUTF8(v.Note, "") {
			t.Fatalf("%v: %#v", err, got)
		}
	})
}
