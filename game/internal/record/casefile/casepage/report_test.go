package casepage

import (
	"bytes"
	"encoding/json"
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/record/casefile"
	"hypersomnia/game/internal/record/evidence"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/record/replay"
	"hypersomnia/game/internal/run/capture"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/cheat"
	"hypersomnia/game/internal/run/lab/labrecord"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

const hostileName = `<img src=x onerror="">`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// cheatedMatch records a lab in which player 1 has an aimbot, and markup for a name.
func cheatedMatch(t *testing.T) *recording.File {
	t.Helper()
	m, err := match.Load("arena", rules.Deathmatch, 1)
	must(t, err)
	cheater, aimbot, err := cheat.Parse("1=aimbot")
	must(t, err)
	config := lab.Config{
		Match: m, Transport: lab.Virtual, Seed: 1, Clients: 2, Bots: 6, Skill: bot.Normal, Ticks: 100 * rules.Second,
		Path: lab.Symmetric(100*time.Millisecond, 0, 0), Cheats: map[int]cheat.Cheat{int(cheater): aimbot},
		Client: func(index int, c *client.Config) { c.Name = []string{"Ann", hostileName}[index] },
	}
	path := filepath.Join(t.TempDir(), "match"+recording.Extension)
	tape, err := labrecord.Start(capture.Target{Path: path}, &config)
	must(t, err)
	l, err := lab.New(config)
	must(t, err)
	l.Run(t.Context())
	l.Close()
	tape.Finish()
	file, err := recording.OpenChecked(path, nil)
	must(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func render(t *testing.T, c *casefile.Case) string {
	t.Helper()
	var page bytes.Buffer
	must(t, Write(&page, c, "match.hsrec"))
	return page.String()
}

func TestACheatedMatch(t *testing.T) {
	file := cheatedMatch(t)
	c, err := casefile.Examine(t.Context(), file, secure.Fingerprint{})
	must(t, err)

	t.Run("the cheat ranks first, under the keys that scripts read", func(t *testing.T) {
		var read struct {
			Status    string
			Authentic bool
			Players   []struct {
				Player            int
				Name, Fingerprint string
				SignedShare       float64 `json:"signed_share"`
				Findings          []struct {
					Kind string
					From int `json:"from_tick"`
					To   int `json:"to_tick"`
				}
			}
		}
		data, err := json.Marshal(c.Summary())
		must(t, errors.Join(err, json.Unmarshal(data, &read)))
		if read.Status != "ok" || !read.Authentic || len(read.Players) != 8 || len(read.Players[1].Findings) > 0 {
			t.Fatalf("%s", data)
		}
		first := read.Players[0]
		if first.Player != 1 || first.Name != hostileName || first.Fingerprint == "" || first.SignedShare < 0.9 ||
			len(first.Findings) == 0 || first.Findings[0].Kind != "aimbot" || first.Findings[0].From >= first.Findings[0].To {
			t.Errorf("%+v", first)
		}
	})

	t.Run("the page stands alone and keeps text as text", func(t *testing.T) {
		file.Notes = append(file.Notes,
			recording.Note{Kind: recording.Chat, At: file.Last, Name: hostileName, Text: "</td><script>alert(1)</script>"},
			recording.Note{Kind: recording.Report, At: file.Last, Name: "Ann", TargetName: hostileName, Text: "<iframe>"})
		page := render(t, c)
		if active := regexp.MustCompile(`<(img|script|iframe|link)|href="[^#]|url\(|ZgotmplZ`).FindString(page); active != "" {
			t.Errorf("the page holds %q", active)
		}
		if text := c.Summary().String(); !strings.Contains(text, `"Ann" accused`) || !strings.Contains(text, `"<iframe>", which nobody signed`) {
			t.Errorf("the text leaves out the report:\n%s", text)
		}
		rest := page
		for _, part := range []string{"made in a lab", "most suspect first", "&lt;img src=x", "Timeline", "Aim error", "Reaction time", "--review 1", "signed by nobody", "&lt;iframe", "&lt;script"} {
			var found bool
			if _, rest, found = strings.Cut(rest, part); !found {
				t.Fatalf("%q is missing, or out of order", part)
			}
		}
		if pictures, findings := strings.Count(page, `<svg class="scene"`), len(c.Players[0].Findings); pictures != findings {
			t.Errorf("%d pictures of %d findings", pictures, findings)
		}
	})

	t.Run("a finding in play that the suspect did not sign says so", func(t *testing.T) {
		const caveat = "did not sign all of this"
		suspect := &c.Players[0]
		signer, first := c.Verdict.Player(suspect.ID, suspect.Profile.Key), suspect.Findings[0]
		for _, unsigned := range [][]evidence.Span{nil, {{From: recording.Tick(first.At) - 1, To: recording.Tick(first.At)}}} {
			signer.Unsigned = unsigned
			if want := unsigned != nil; c.Suspect(suspect).Findings[0].Signed == want ||
				strings.Contains(render(t, c), caveat) != want || strings.Contains(c.Summary().String(), caveat) != want {
				t.Errorf("with %v unsigned:\n%v", unsigned, c.Summary())
			}
		}
	})

	t.Run("a clip of a lab still says that its signatures prove nothing", func(t *testing.T) {
		var data bytes.Buffer
		_, err := evidence.Clip(&data, file, 1000, 1100)
		must(t, err)
		clip, err := recording.Scan(bytes.NewReader(data.Bytes()), int64(data.Len()), nil)
		must(t, err)
		clipped, err := casefile.Examine(t.Context(), clip, secure.Fingerprint{})
		must(t, err)
		if !clipped.Verdict.Lab || clipped.Tone() != casefile.Warn || !strings.Contains(render(t, clipped), "prove nothing") {
			t.Errorf("%s: %v", clipped.Headline(), clipped.Verdict)
		}
	})

	t.Run("a screen rebuilt from the lag is the one that was shown", func(t *testing.T) {
		player, rebuilder, same, compared := replay.NewPlayer(file), replay.NewRebuilder(file), 0, 0
		for at := recording.Tick(500); at < 2500; at += 7 {
			frame, err := player.Seek(at)
			must(t, err)
			shown, err := player.Client(1)
			must(t, err)
			rebuilt, _, err := rebuilder.Screen(frame, 1)
			must(t, err)
			if compared++; rebuilt.Hash() == shown.World.Hash() {
				same++
			}
		}
		if same != compared {
			t.Errorf("%d of %d screens match", same, compared)
		}
	})
}

func TestAnUnreadableFileGetsAPageThatSaysSo(t *testing.T) {
	c := casefile.Unreadable(errors.New("chunk 3 is damaged"))
	if page := render(t, c); !strings.Contains(page, "Altered") || !strings.Contains(page, "chunk 3 is damaged") || c.Summary().Err() == nil {
		t.Errorf("%s", page)
	}
}

func TestAPastedCommandNamesTheFileAndRunsNothing(t *testing.T) {
	for _, path := range []string{"a.hsrec", "it's $(echo no) `echo no`; *.hsrec"} {
		if got, err := exec.Command("sh", "-c", "printf %s "+sanitize.ShellWord(path)).Output(); err != nil || string(got) != path {
			t.Errorf("%q became %q: %v", path, got, err)
		}
	}
}
