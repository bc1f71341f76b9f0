package bot

import (
	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

const (
	// keyPeriod is the time between decisions about the movement keys.
	keyPeriod rules.Tick = 6
	// tapTime is how long a tapped button stays down, and tapGap how long until the next tap.
	tapTime, tapGap rules.Tick = 5, 18
)

// Bot plays one player in one match.
type Bot struct {
	atlas *Atlas
	id    rules.PlayerID
	traits
	dice dice

	// now counts calls of Input. A predicted world's own tick can jump either way.
	now rules.Tick
	situation
	senses senses
	hand   hand
	orders rules.OrderQueue
	life

	bodies []cosmos.ID // scratch
}

// situation is what the bot reads from the world at the start of each tick.
type situation struct {
	w        *rules.World
	me       *rules.Player
	pos, vel fixed.Vec
}

// life is the part of a bot's mind that starts afresh when it spawns.
type life struct {
	round     uint16
	status    rules.Status
	likesRide bool
	flanks    bool

	errand errand
	route  route
	feet   feet
	fight  fight
	gunner gunner
	lob    lob
	ride   ride

	move     rules.Move
	sprint   bool
	steady   bool
	working  bool // at the bomb
	tapped   rules.Buttons
	tappedAt rules.Tick
}

// New returns a bot for a slot. Bots of one match can all have the same seed.
func New(atlas *Atlas, id rules.PlayerID, skill Skill, seed uint64) *Bot {
	mixer := fixed.Rand(seed)
	b := &Bot{atlas: atlas, id: id, dice: dice{fixed.Rand(mixer.Uint64() ^ uint64(id)<<40)}}
	b.traits = skill.traits(&b.dice)
	// Starting late makes every zero time long ago, and starting apart spreads the bots' thinking over the ticks.
	b.now = 100*rules.Second + rules.Tick(id)
	b.senses.target = rules.Nobody
	return b
}

// Input returns what the bot holds during the world's next step. Call it once a tick.
func (b *Bot) Input(w *rules.World) rules.Input {
	b.now++
	b.w, b.me = w, w.Player(b.id)
	b.pos, b.vel = w.Place(b.id)
	if !b.me.Alive() {
		b.status = b.me.Status
		return rules.Input{Aim: rules.AimAt(b.hand.angle), Order: b.orders.Next()}
	}
	if b.status < rules.Walking || b.round != w.Match().Round {
		b.spawn()
	}
	if b.status != b.me.Status {
		b.changeSeat()
	}
	b.perceive()
	if b.now%keyPeriod == 0 && !w.Frozen() {
		b.plan()
		if b.status == rules.Riding {
			b.travel()
		} else {
			b.walk()
		}
		b.tendGuns()
		b.steady, b.working = b.steadies(), b.works()
	}
	b.aim()
	in := rules.Input{Aim: rules.AimAt(b.hand.angle), Move: b.move, Buttons: b.buttons(), Order: b.orders.Next()}
	if in.Buttons&rules.Throw != 0 {
		in.Reach = b.lob.reach
	}
	return w.Setup.Tuning.Ruleset.Accept(in)
}

// Going reports whether the bot is trying to get somewhere, on foot or at the
// wheel, and isn't waiting, keeping a post or being driven.
func (b *Bot) Going() bool {
	return b.status == rules.Walking && !b.errand.arrived && !b.working && !b.w.Frozen() || b.status == rules.Riding && b.ride.driving
}

func (b *Bot) spawn() {
	b.life = life{round: b.w.Match().Round, status: b.me.Status, route: route{way: b.route.way[:0]}}
	b.likesRide = b.dice.chance(b.rideShare())
	b.flanks = b.dice.chance(35)
	b.senses.forget()
	b.outfit()
}

func (b *Bot) buttons() (held rules.Buttons) {
	if b.now < b.tappedAt+tapTime {
		held = b.tapped
	}
	if b.sprint {
		held |= rules.Sprint
	}
	if b.steady {
		held |= rules.Steady
	}
	if b.working {
		held |= rules.Use
	}
	if b.pullsTrigger() {
		held |= rules.Fire
	}
	return held
}

// tap presses a button briefly, unless the finger is still busy with the last one.
func (b *Bot) tap(button rules.Buttons) {
	if b.now >= b.tappedAt+tapGap {
		b.tapped, b.tappedAt = button, b.now
	}
}
