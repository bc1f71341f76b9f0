package bot

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/rules"
)

// vantage returns the best of a few places near a centre from which to watch some other place.
func (b *Bot) vantage(centre fixed.Vec, near, far fixed.Metres, watched fixed.Vec) (best fixed.Vec) {
	const tries = 5
	most := int32(-1 << 30)
	for range tries {
		at := b.placeNear(centre, near, far)
		if merit := b.merit(at, centre, watched); merit > most {
			best, most = at, merit
		}
	}
	return best
}

// merit counts a place's height in centimetres, and more for a view of the centre, and for each third of a screen that it sees towards what is watched.
func (b *Bot) merit(at, centre, watched fixed.Vec) int32 {
	const view = 100
	merit := int32(b.w.Setup.Map.Terrain.Sample(at).Height)
	if b.w.Setup.InSight(at, centre) {
		merit += view
	}
	for thirds := range fixed.Metres(3) {
		if b.w.Setup.InSight(at, at.Add(watched.Sub(at).Limit((thirds+1)*rules.ScreenWidth/6))) {
			merit += view / 2
		}
	}
	return merit
}

// watchOver takes a vantage near a centre, and another once the bot has stood there a good while.
func (b *Bot) watchOver(centre fixed.Vec, near, far fixed.Metres, watched fixed.Vec) {
	if !b.keepsPost(centre, far, 97) {
		b.takePost(b.vantage(centre, near, far, watched))
	}
}

// post picks any place near a centre, and another once the bot has stood there a moment.
func (b *Bot) post(centre fixed.Vec, near, far fixed.Metres) {
	if !b.keepsPost(centre, far, 92) {
		b.takePost(b.placeNear(centre, near, far))
	}
}

func (b *Bot) keepsPost(centre fixed.Vec, far fixed.Metres, patience int32) bool {
	e := &b.errand
	return e.purpose == guard && e.place.Within(centre, far+2*metre) && b.now < e.expires && (!e.arrived || b.dice.chance(patience))
}

func (b *Bot) takePost(at fixed.Vec) {
	reach := 3 * metre / 2
	if b.status == rules.Riding {
		reach = 6 * metre
	}
	b.set(guard, at, reach, 0)
}
