package controls

import (
	"sync"
	"time"

	"hypersomnia/game/internal/sim/rules"
)

const (
	// patience is how long held keys outlast the frames: a hitch goes unnoticed, and a stalled window lets go.
	patience = 500 * time.Millisecond
	// After a gap this long, a frame's presses are ones that queued up while the window was stalled.
	backlog = 5 * time.Second
	// A touchpad scrolls in every frame, faster than orders act. So a notch counts for notchTime,
	// and one that would have to wait longer than notchWait is dropped.
	notchTime, notchWait = 130 * time.Millisecond, 300 * time.Millisecond
)

// Latch carries intents from the frames to the ticks. It is safe for concurrent use.
type Latch struct {
	mu      sync.Mutex
	setAt   time.Time
	held    rules.Input
	pressed rules.Buttons // since the last tick
	moved   rules.Move    // the latest movement since the last tick
	sent    rules.Buttons

	throws     rules.Buttons
	reach      uint8 // at the press of one of throws
	orders     rules.OrderQueue
	notchesEnd time.Time
}

// Set records a frame's intent.
func (l *Latch) Set(now time.Time, intent Intent) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now.Sub(l.setAt) > backlog {
		l.pressed, l.moved, intent.Pressed, intent.Orders = 0, 0, 0, nil
	}
	if intent.Move != 0 && l.held.Move == 0 {
		l.moved = intent.Move
	}
	l.setAt, l.held = now, intent.Input
	l.pressed |= intent.Pressed
	if l.throws = intent.Throws; intent.Pressed&l.throws != 0 {
		l.reach = intent.Reach
	}
	for _, order := range intent.Orders {
		if cycles(order) {
			wait := max(l.notchesEnd.Sub(now), 0)
			if wait > notchWait {
				continue
			}
			l.notchesEnd = now.Add(wait + notchTime)
		}
		l.orders.Push(order)
	}
}

// Give queues an order from a menu.
func (l *Latch) Give(order rules.Order) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.orders.Push(order)
}

// Take returns the input for a tick. A tap between two ticks lasts for the second.
func (l *Latch) Take(now time.Time) rules.Input {
	l.mu.Lock()
	defer l.mu.Unlock()
	in := l.held
	if in.Move == 0 {
		in.Move = l.moved
	}
	// The rules act on a button going down, so one that is pressed anew is first shown released.
	again := l.pressed & l.sent
	in.Buttons = (in.Buttons | l.pressed) &^ again
	// The reach stays for as long as the button does, since the server may first see the press in a later input.
	if in.Order, in.Reach = l.orders.Next(), 0; in.Buttons&l.throws != 0 {
		in.Reach = l.reach
	}
	if now.Sub(l.setAt) > patience {
		in, again = in.Neutral(), 0
	}
	l.pressed, l.moved, l.sent = again, 0, in.Buttons
	return in
}
