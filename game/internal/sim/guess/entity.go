package guess

import (
	"fmt"
	"strings"

	"hypersomnia/cosmos"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/physics"
)

// Entity is what a player would call the owner of a slot in a store.
type Entity struct {
	Kind   string
	Number int
}

func (e Entity) String() string { return fmt.Sprintf("%s %d", e.Kind, e.Number) }

// EntityOf says what a difference between two worlds belongs to, such as "player 3".
func EntityOf(d cosmos.Difference, w *rules.World) Entity {
	if d.Store == "profiles" || d.Store == "kits" {
		return Entity{"player", d.Slot}
	}
	if d.Store != "bodies" {
		return Entity{strings.TrimSuffix(d.Store, "s"), d.Slot}
	}
	var body *physics.Body
	if d.Slot < w.Bodies.Slots() {
		_, body = w.Bodies.At(d.Slot)
	}
	switch {
	case body != nil && (body.Kind == rules.MetropolisBody || body.Kind == rules.ResistanceBody):
		return Entity{"player", int(body.Owner)}
	case body != nil && rules.IsVehicle(body):
		return Entity{"truck", int(body.Owner)}
	default:
		return Entity{"body", d.Slot}
	}
}
