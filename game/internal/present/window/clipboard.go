package window

import (
	"fmt"
	"strings"
	"time"

	"hypersomnia/game/internal/present/input"
)

// maxPasteBytes is more than any field takes.
const maxPasteBytes = 4096

const pastePatience = 10 * time.Millisecond

// Copy puts text on the clipboard, beside the frames, and warns if it cannot.
func (w *Window) Copy(text string) {
	go func() {
		if err := writeClipboard(text); err != nil {
			w.Log.Warn("nothing was copied: " + err.Error())
		}
	}()
}

// paster types what the clipboard holds. Another program answers for the
// clipboard, and may be slow to, so it is read beside the frames.
type paster struct {
	read    func() (string, error)
	reading chan pasted // nil between pastes
}

type pasted struct {
	text string
	err  error
}

// update starts a paste when the keys ask for one, and adds the first line of a finished one to in.
// Both happen only while the player is typing.
func (p *paster) update(in *input.State, typing bool) error {
	asked := typing && (in.TakeCtrl("V") || in.Shift() && in.Take("Insert"))
	if asked && p.reading == nil {
		reading, answered := make(chan pasted, 1), make(chan struct{})
		p.reading = reading
		go func() {
			text, err := p.read()
			reading <- pasted{text, err}
			close(answered)
		}()
		// A quick answer belongs to this frame, or an Enter in the next would overtake it.
		select {
		case <-answered:
		case <-time.After(pastePatience):
		}
	}
	select {
	case got := <-p.reading:
		if p.reading = nil; got.err != nil {
			return fmt.Errorf("nothing was pasted: %w", got.err)
		}
		if typing {
			line, _, _ := strings.Cut(strings.TrimSpace(got.text), "\n")
			line = strings.ToValidUTF8(line[:min(len(line), maxPasteBytes)], "")
			in.Text = append(in.Text, []rune(strings.TrimSpace(line))...)
		}
	default:
	}
	return nil
}
