package client

import (
	"maps"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/prediction"
)

const (

	// A screen shows about this far from its player.
	screenHalfWidth, screenHalfHeight = 22 * fixed.Metre, 25 * fixed.Metre / 2
)

// Hits says how fair a client's fights looked. It counts bullets alone.
type Hits struct {
	// Predicted counts the player's hits that were shown before the server had decided, and Confirmed those that it then agreed with.
	Predicted int `json:"hits_predicted"`
	Confirmed int `json:"hits_predicted_confirmed"`
	// Dealt counts the player's confirmed hits, predicted or not.
	Dealt int `json:"hits_dealt"`
	// Taken counts the confirmed hits on the player, and Seen those whose bullet was on the screen before the impact.
	Taken int `json:"hits_taken"`
	Seen  int `json:"hits_taken_seen"`
}

// eventFeed chooses the events to show, and keeps the score of their hits.
type eventFeed struct {
	me     rules.PlayerID
	ledger *prediction.Ledger[uint64]
	shown  []rules.Event

	hits    *Hits
	claimed map[uint64]rules.Tick // own hits that were shown and are not yet confirmed
	bullets map[bulletName]sighting
}

type bulletName struct {
	serial  uint32
	shooter rules.PlayerID
	pellet  uint8
}

// sighting is what the screen has shown of an enemy's bullet.
type sighting struct {
	tick   rules.Tick
	flying bool // it was drawn in flight, before any impact on the player
	struck bool
}

func newEventFeed(me rules.PlayerID, hits *Hits) eventFeed {
	return eventFeed{
		me: me, hits: hits, ledger: prediction.NewLedger[uint64](guess.EventSlack),
		claimed: map[uint64]rules.Tick{}, bullets: map[bulletName]sighting{},
	}
}

func byBullet(e *rules.Event) bool { return e.Kind == rules.Hit && e.Weapon.IsGun() }

func (f *eventFeed) predict(events []rules.Event) {
	for i := range events {
		e := &events[i]
		if !e.Kind.NeedsConfirmation() && f.offer(e) && byBullet(e) && e.Player == f.me {
			f.hits.Predicted++
			f.claimed[e.ID()] = e.Tick
		}
	}
}

func (f *eventFeed) confirm(events []rules.Event) {
	for i := range events {
		e := &events[i]
		if f.offer(e); !byBullet(e) {
			continue
		}
		if e.Player == f.me {
			f.hits.Dealt++
			if _, ok := f.claimed[e.ID()]; ok {
				f.hits.Confirmed++
				delete(f.claimed, e.ID())
			}
		}
		if e.Victim == f.me {
			f.hits.Taken++
			if f.bullets[bulletName{e.Serial, e.Player, e.Pellet}].flying {
				f.hits.Seen++
			}
		}
	}
}

// offer shows an event unless it has been shown.
func (f *eventFeed) offer(e *rules.Event) bool {
	if !f.ledger.Fresh(e.ID(), prediction.Tick(e.Tick)) {
		return false
	}
	f.shown = append(f.shown, *e)
	if byBullet(e) && e.Victim == f.me {
		name := bulletName{e.Serial, e.Player, e.Pellet}
		f.bullets[name] = sighting{tick: e.Tick, flying: f.bullets[name].flying, struck: true}
	}
	return true
}

// look notes the enemy bullets that a frame's screen shows.
func (f *eventFeed) look(w *rules.World) {
	eye, _ := w.Place(f.me)
	for slot := range w.Bullets.Slots() {
		_, b := w.Bullets.At(slot)
		if b == nil || b.Shooter == f.me || !w.Hostile(f.me, b.Shooter) && w.Setup.Tuning.Match.FriendlyFire == 0 {
			continue
		}
		if from := b.At(w.Tick()).Sub(eye); from.X.Abs() <= screenHalfWidth && from.Y.Abs() <= screenHalfHeight {
			if name := (bulletName{b.Serial, b.Shooter, b.Pellet}); !f.bullets[name].struck {
				f.bullets[name] = sighting{tick: w.Tick(), flying: true}
			}
		}
	}
}

// clear ends a frame, and forgets what is too old to come again.
func (f *eventFeed) clear(confirmed rules.Tick) {
	f.shown = f.shown[:0]
	f.ledger.Forget(prediction.Tick(confirmed))
	maps.DeleteFunc(f.claimed, func(_ uint64, at rules.Tick) bool { return at+guess.EventSlack < confirmed })
	maps.DeleteFunc(f.bullets, func(_ bulletName, s sighting) bool { return s.tick+guess.EventSlack < confirmed })
}
