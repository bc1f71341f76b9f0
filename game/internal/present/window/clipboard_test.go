package window

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"hypersomnia/game/internal/present/input"
)

func ctrlV() *input.State {
	return &input.State{Down: []input.Key{"ControlLeft"}, Hit: []input.Key{"V"}}
}

func TestPasteTypesTheClipboardsFirstLine(t *testing.T) {
	for held, want := range map[string]string{
		"\n example.org:27415 \r\nquit\n":    "example.org:27415",
		"Zo\xffë":                            "Zoë",
		strings.Repeat("a", 2*maxPasteBytes): strings.Repeat("a", maxPasteBytes),
	} {
		synctest.Test(t, func(t *testing.T) {
			answer := make(chan string)
			p, in := paster{read: func() (string, error) { return <-answer, nil }}, ctrlV()
			// The frame ends although the clipboard has not answered.
			if err := p.update(in, true); err != nil || len(in.Text) > 0 {
				t.Fatalf("typed %q, %v", string(in.Text), err)
			}
			answer <- held
			synctest.Wait()
			if err := p.update(in, true); err != nil || string(in.Text) != want {
				t.Errorf("typed %.40q, %v; want %.40q", string(in.Text), err, want)
			}
		})
	}
}

func TestPasteIsLeftToTheScreenOutsideAField(t *testing.T) {
	var p paster
	if in := ctrlV(); p.update(in, false) != nil || p.reading != nil || !in.Pressed("V") {
		t.Error("the keys were taken")
	}
}

func TestAnUnreadableClipboardIsReported(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cause := errors.New("no clipboard")
		p := paster{read: func() (string, error) { return "", cause }}
		first := p.update(ctrlV(), true)
		synctest.Wait()
		if err := errors.Join(first, p.update(&input.State{}, true)); !errors.Is(err, cause) {
			t.Errorf("got %v", err)
		}
	})
}
