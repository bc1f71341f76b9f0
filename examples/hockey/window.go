package main

import (
	"bytes"
	"fmt"
	"image/color"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/gomedium"
)

const paneWidth, paneHeight = 440, 720

var (
	night   = color.RGBA{16, 22, 34, 255}
	rim     = color.RGBA{62, 76, 102, 255}
	ice     = color.RGBA{232, 241, 248, 255}
	marking = color.RGBA{184, 202, 220, 255}
	grey    = color.RGBA{140, 154, 178, 255}
	teams   = [2]color.RGBA{{226, 68, 72, 255}, {48, 128, 232, 255}}

	// keys are each pane's left, right, up and down.
	keys = [2][4]ebiten.Key{
		{ebiten.KeyA, ebiten.KeyD, ebiten.KeyW, ebiten.KeyS},
		{ebiten.KeyLeft, ebiten.KeyRight, ebiten.KeyUp, ebiten.KeyDown},
	}
)

// window shows a pane for each of this process's players. The game runs on its own
// goroutine, since a window's updates stall while it is dragged.
type window struct {
	lock sync.Mutex // guards game and err
	game *game
	err  error
	font *text.GoTextFaceSource
}

func show(g *game) error {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(gomedium.TTF))
	if err != nil {
		return err
	}
	w := &window{game: g, font: font}
	go w.play()
	ebiten.SetWindowTitle("Hockey")
	ebiten.SetWindowSize(w.Layout(0, 0))
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	err = ebiten.RunGame(w)
	w.lock.Lock()
	defer w.lock.Unlock()
	w.err = ebiten.Termination
	return err
}

func (w *window) play() {
	for last, playing := time.Now(), true; playing; time.Sleep(pollInterval) {
		w.lock.Lock()
		if now := time.Now(); w.err == nil {
			w.err, last = w.game.advance(min(now.Sub(last), time.Second/second)), now
		}
		playing = w.err == nil
		w.lock.Unlock()
	}
}

// Layout implements ebiten.Game.
func (w *window) Layout(int, int) (int, int) { return paneWidth * len(w.game.players), paneHeight }

// Update reads the keys. A bot plays each pane until one of its keys is pressed.
func (w *window) Update() error {
	w.lock.Lock()
	defer w.lock.Unlock()
	for pane, p := range w.game.players {
		var down [4]int8
		for set := range keys {
			for i, key := range keys[set] {
				if ebiten.IsKeyPressed(key) && (set == pane || len(w.game.players) == 1) {
					down[i], p.luck = 1, nil
				}
			}
		}
		turned := int8(side(max(p.Player, 0)))
		p.held = Input{(down[1] - down[0]) * turned, (down[3] - down[2]) * turned}
	}
	if ebiten.IsKeyPressed(ebiten.KeyEscape) {
		return ebiten.Termination
	}
	return w.err
}

// Draw shows each player's predicted table, and the confirmed score.
func (w *window) Draw(screen *ebiten.Image) {
	w.lock.Lock()
	defer w.lock.Unlock()
	screen.Fill(night)
	w.write(screen, w.game.about+". The ring is the confirmed puck.", float32(screen.Bounds().Dx())/2, paneHeight-16, 12, grey)
	for pane, p := range w.game.players {
		x, y := float32(pane*paneWidth+paneWidth/2), float32(paneHeight/2)
		if p.Player < 0 {
			w.write(screen, "Connecting…", x, y, 24, ice)
			continue
		}
		me, other := p.Player, 1-p.Player
		confirmed, _ := p.Confirmed()
		drawTable(screen, x, y, me, p.Predicted(), confirmed)
		w.write(screen, fmt.Sprint(confirmed.Score[me]), x-40, 36, 40, teams[me])
		w.write(screen, ":", x, 33, 40, grey)
		w.write(screen, fmt.Sprint(confirmed.Score[other]), x+40, 36, 40, teams[other])
		if confirmed.Score[me] >= winningScore {
			w.write(screen, "You win", x, y, 48, teams[me])
		} else if confirmed.Score[other] >= winningScore {
			w.write(screen, "You lose", x, y, 48, teams[other])
		}
		hint := [2]string{"W A S D", "Arrow keys"}[pane]
		if p.luck != nil {
			hint += " to take over from the bot"
		}
		w.write(screen, fmt.Sprintf("%s  ·  %d rollbacks", hint, p.Rollbacks), x, paneHeight-44, 15, ice)
	}
}

// drawTable draws a table around a point, turned so that a player's own goal is at the bottom.
func drawTable(screen *ebiten.Image, x, y float32, me int, table, confirmed *Table) {
	const width, length, goal, edge = halfWidth / pixel, halfLength / pixel, halfGoal / pixel, 10
	vector.FillRect(screen, x-width, y-length, 2*width, 2*length, ice, false)
	vector.StrokeLine(screen, x-width, y, x+width, y, 3, marking, false)
	vector.StrokeCircle(screen, x, y, 56, 3, marking, true)
	vector.StrokeRect(screen, x-width-edge/2, y-length-edge/2, 2*width+edge, 2*length+edge, edge, rim, false)
	vector.FillRect(screen, x-goal, y+length, 2*goal, edge, teams[me], false)
	vector.FillRect(screen, x-goal, y-length-edge, 2*goal, edge, teams[1-me], false)
	at := func(d Disc) (float32, float32) {
		return x + float32(d.X*side(me))/pixel, y + float32(d.Y*side(me))/pixel
	}
	px, py := at(confirmed.Puck)
	vector.StrokeCircle(screen, px, py, puckRadius/pixel, 1.5, grey, true)
	puck := night
	if table.Pause > 0 {
		puck = marking
	}
	px, py = at(table.Puck)
	vector.FillCircle(screen, px, py, puckRadius/pixel, puck, true)
	for player, mallet := range table.Mallets {
		mx, my := at(mallet)
		vector.FillCircle(screen, mx, my, malletRadius/pixel, teams[player], true)
		vector.StrokeCircle(screen, mx, my, 13, 5, color.RGBA{A: 60}, true)
	}
}

// write draws text centred on a point.
func (w *window) write(screen *ebiten.Image, line string, x, y float32, size float64, ink color.Color) {
	options := &text.DrawOptions{LayoutOptions: text.LayoutOptions{PrimaryAlign: text.AlignCenter, SecondaryAlign: text.AlignCenter}}
	options.GeoM.Translate(float64(x), float64(y))
	options.ColorScale.ScaleWithColor(ink)
	text.Draw(screen, line, &text.GoTextFace{Source: w.font, Size: size}, options)
}
