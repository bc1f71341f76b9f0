package rules

import (
	"slices"

	"hypersomnia/cosmos"
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/physics"
)

// truckBlastFactor makes grenades the answer to trucks.
const truckBlastFactor = 4

// blast is an explosion that is yet to be resolved in this tick.
type blast struct {
	cause  Event // who set it off, with what, and where
	tuning BlastTuning
	source cosmos.ID // a wreck doesn't shield others from its own fire
}

func (w *World) explode() {
	w.burnFuses()
	// A blast can wreck a truck and so add another, but each truck only once.
	for len(w.blasts) > 0 {
		next := w.blasts[0]
		w.blasts = slices.Delete(w.blasts, 0, 1)
		w.detonate(next)
	}
}

// detonate spares whatever is behind a wall or a crest, and people behind props and trucks
// too. Props don't shield each other, so a whole pile of them flies.
func (w *World) detonate(b blast) {
	centre := b.cause.Pos
	e := b.cause
	e.Kind, e.Amount = Explosion, int32(b.tuning.Radius)
	w.emit(e)
	w.smash(e.Player, centre, b.tuning.Radius)

	targets := w.bodiesNear(centre, b.tuning.Radius)
	w.rays = w.rays[:0]
	for _, id := range targets {
		body := w.Bodies.Get(id)
		ray := physics.Ray{From: centre, To: body.Pos, Mask: arena.LayerTall, Ignore: [2]cosmos.ID{b.source}}
		if isPerson(body) {
			ray.Mask = layersCover
		}
		w.rays = append(w.rays, ray)
	}
	for i, cover := range w.stepper.Cast(w.Bodies, w.rays) {
		if !cover.Found && targets[i] != b.source && w.Setup.lineClears(centre, blastHeight, w.rays[i].To, eyeHeight) {
			w.buffet(targets[i], b)
		}
	}
}

func (w *World) buffet(id cosmos.ID, b blast) {
	body, centre := w.Bodies.Get(id), b.cause.Pos
	gap := fixed.Vec{X: max(gapTo(body, centre), 0), Y: w.Setup.fall(centre, body.Pos)}.Len()
	if gap >= b.tuning.Radius {
		return
	}
	strength := fixed.Fraction(int64(b.tuning.Radius-gap), int64(b.tuning.Radius))
	blow := b.cause
	blow.From, blow.Pos, blow.Angle = centre, body.Pos, body.Pos.Sub(centre).Angle()
	blow.Amount = strength.Of(b.tuning.Damage)

	kilograms := int64(personKilograms)
	switch body.Kind {
	case GrenadeBody:
		kilograms = grenadeKilograms
	case TruckBody, BuggyBody, BlockBody, CoreBody:
		kilograms *= 2
	}
	// Pushing a little off centre sets props spinning.
	at := body.Pos.Add(fixed.Polar(body.Angle+blow.Angle*3, fixed.Metre/8))
	w.Bodies.Push(id, fixed.Polar(blow.Angle, b.tuning.Speed.Scale(strength)).MulDiv(kilograms, 1), at)

	if isPerson(body) {
		w.hurt(PlayerID(body.Owner), blow)
	} else if IsVehicle(body) {
		blow.Amount *= truckBlastFactor
		w.damageTruck(TruckID(body.Owner), blow)
	}
}
