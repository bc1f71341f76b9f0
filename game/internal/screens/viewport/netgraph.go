package viewport

import (
	"fmt"
	"sync"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/rules"
)

const (
	graphTicks = 4 * int(rules.Second)
	// NetGraphHeight suits a graph and its legend.
	NetGraphHeight = 62
)

// NetGraph scrolls through a client's last four seconds, with a column for each tick. The zero value is ready.
type NetGraph struct {
	mu    sync.Mutex
	ticks [graphTicks]client.Figures
	next  int
}

func (g *NetGraph) add(f *client.Figures) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.ticks[g.next], g.next = *f, (g.next+1)%graphTicks
}

// Draw shows how far ahead the client predicts and how far it rolled back, and marks each trouble where it happened.
func (g *NetGraph) Draw(c *ui.Canvas, r ui.Rect) {
	g.mu.Lock()
	defer g.mu.Unlock()
	c.Fill(r, ui.Night.Fade(0.85))
	r = r.Inset(8, 3)
	legend, top := r.CutTop(15), rules.Tick(16)
	for i := range g.ticks {
		for top < g.ticks[i].Lag {
			top *= 2
		}
	}
	width, late := r.W/float32(graphTicks), r.CutBottom(4)
	var lags [graphTicks]float32
	for i := range graphTicks {
		f := &g.ticks[(g.next+i)%graphTicks]
		bar := func(in ui.Rect, share float32, colour ui.Colour) {
			if share = min(share, 1); share > 0 {
				c.Fill(ui.Rect{X: in.X + float32(i)*width, Y: in.Bottom() - share*in.H, W: width, H: share * in.H}, colour)
			}
		}
		if f.Silence >= guess.NotableSilence {
			bar(r, 1, ui.Amber.Fade(0.35))
		}
		bar(r, float32(f.RollbackTicks)/float32(top), ui.Violet.Fade(0.6))
		bar(r, float32(f.OwnCorrection.Float()), ui.Magenta)
		bar(late, float32(f.LateInputs), ui.White)
		lags[i] = float32(f.Lag)
	}
	c.Graph(r, lags[:], float32(top), ui.Cyan)

	now := &g.ticks[(g.next+graphTicks-1)%graphTicks]
	c.Label(legend, fmt.Sprintf("%d ms, %.0f%% lost, %d/s", now.RoundTrip.Milliseconds(), 100*now.Loss, now.DownRate), ui.Text(ui.Tiny, ui.Ink).Mono().Right())
	for _, key := range []struct {
		name   string
		colour ui.Colour
	}{{fmt.Sprint("predicted (to ", top, ")"), ui.Cyan}, {"rolled back", ui.Violet}, {"you moved (to 1 m)", ui.Magenta}, {"silence", ui.Amber}, {"late", ui.White}} {
		c.Span(&legend, key.name+"   ", ui.Text(ui.Tiny-1, key.colour))
	}
}
