package landing

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/screens/playback"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

func TestLinksAreReadAsPeoplePassThemOn(t *testing.T) {
	key := secure.Fingerprint{0xab, 1}
	for query, want := range map[string]Link{
		"":                                   {},
		"?name=Ann&join=1":                   {Name: "Ann", Join: true},
		"?Name=Zo%C3%AB+B&JOIN&utm_source=x": {Name: "Zoë B", Join: true},
		"?name=100%&join=no":                 {Name: "100%"},
		"?name=&open=Lab":                    {Open: "lab"},
		"?replay=a.hsrec&at=90&review=2&trust=" + key.String(): {
			Replay: playback.Options{At: new(recording.Tick(90)), Review: &playback.Suspect{Number: 2}}, Trust: key,
		},
		"?target=3&anonymous=1&exhibit&review=" + key.String(): {
			Replay: playback.Options{Review: &playback.Suspect{Key: key}, Target: new(rules.PlayerID(3)), Anonymous: true, Exhibit: true},
		},
	} {
		if got, err := ParseLink(query); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", query, got, err)
		}
	}
}

func TestAMistakeInALinkIsNamed(t *testing.T) {
	for query, want := range map[string]string{
		"?join=maybe":                        "join=maybe: want 1 or 0",
		"?at=-1":                             "at=-1: want a whole number",
		"?review=255":                        "review=255: want a whole number",
		"?open=editor":                       "want bots or lab",
		"?trust=abc":                         "trust=abc",
		strings.Repeat("x", maxQueryBytes+1): "longer than",
	} {
		if _, err := ParseLink(query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v", query, err)
		}
	}
}

func FuzzParseLink(f *testing.F) {
	f.Add("?name=Zo%C3%AB&join=1&at=5&review=1&open=lab")
	f.Fuzz(func(t *testing.T, query string) {
		l, _ := ParseLink(query)
		if len(l.Name) > rules.MaxNameBytes || !utf8.ValidString(l.Name) || l.Replay.Review != nil && l.Replay.Review.Number >= rules.MaxPlayers {
			t.Errorf("%q gave %+v", query, l)
		}
	})
}
