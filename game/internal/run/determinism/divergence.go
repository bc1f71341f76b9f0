package determinism

import (
	"fmt"
	"strings"

	"hypersomnia/cosmos"
	"hypersomnia/game/internal/sim/rules"
)

const listedDifferences = 8

// Divergence is the first way in which a cosmos differed from cosmos 0.
type Divergence struct {
	Tick      rules.Tick
	Cosmos    int
	Treatment string // what the test does to that cosmos

	Entity      string              // whose the first difference is, such as "player 3"
	Differences []cosmos.Difference // the first few; A is cosmos 0's value
	Problem     string              // what is wrong instead, if the bytes agree
}

// Field names the first field that differs, such as "bodies[3].Pos.X", or is empty if none does.
func (d *Divergence) Field() string {
	if len(d.Differences) == 0 {
		return ""
	}
	first := d.Differences[0]
	return fmt.Sprintf("%s[%d].%s", first.Store, first.Slot, first.Field)
}

// Error describes the divergence, on several lines if several fields differ.
func (d *Divergence) Error() string {
	text := fmt.Sprintf("cosmos %d (%s) diverged at step %d: ", d.Cosmos, d.Treatment, d.Tick)
	if len(d.Differences) == 0 {
		return text + d.Problem
	}
	first := d.Differences[0]
	lines := []string{text + fmt.Sprintf("%s, component %s, field %s is %s, and %s in cosmos 0", d.Entity, first.Store, first.Field, first.B, first.A)}
	for _, other := range d.Differences[1:] {
		lines = append(lines, fmt.Sprintf("  also %s[%d].%s is %s, and %s in cosmos 0", other.Store, other.Slot, other.Field, other.B, other.A))
	}
	return strings.Join(lines, "\n")
}

func entityOf(w *rules.World, d cosmos.Difference) string {
	switch d.Store {
	case "match", "core":
		return "the " + d.Store
	case "players", "profiles":
		return fmt.Sprintf("player %d", d.Slot)
	case "bodies":
		return fmt.Sprintf("body %d%s", d.Slot, ownerOf(w, d.Slot))
	case "trucks", "bullets", "grenades", "pickups":
		return fmt.Sprintf("%s %d", strings.TrimSuffix(d.Store, "s"), d.Slot)
	default:
		return fmt.Sprintf("slot %d", d.Slot)
	}
}

func ownerOf(w *rules.World, slot int) string {
	switch _, body := w.Bodies.At(slot); {
	case body == nil:
		return ""
	case body.Kind == rules.MetropolisBody || body.Kind == rules.ResistanceBody:
		return fmt.Sprintf(" (player %d)", body.Owner)
	case rules.IsVehicle(body):
		return fmt.Sprintf(" (truck %d)", body.Owner)
	default:
		return ""
	}
}
