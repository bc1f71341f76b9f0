package scene

import (
	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// viewpoint is whose screen a stage fills, and what they can see.
type viewpoint struct {
	viewer          rules.PlayerID
	team            arena.Team
	eye             Vec
	hasEye          bool
	zoom, blindness float64
	// solo says that everybody is the viewer's enemy, and out that the viewer is dead until the next round.
	solo, out bool
}

func viewpointOf(w *rules.World, viewer rules.PlayerID) viewpoint {
	p, mode := w.Player(viewer), w.Setup.Mode.Info()
	pos, _ := w.Place(viewer)
	if !p.Alive() && p.Status != rules.Dead {
		return viewpoint{viewer: viewer, team: p.Team, eye: VecOf(w.Setup.Map.Size()).Scale(0.5), zoom: 1}
	}
	return viewpoint{
		viewer: viewer, team: p.Team, eye: VecOf(pos), hasEye: true, zoom: w.Zoom(viewer).Float(), blindness: w.Blindness(viewer).Float(),
		solo: mode.Solo, out: mode.OneLife && !p.Alive(),
	}
}

// side returns the team whose colours a player of some team is shown in.
func (v *viewpoint) side(id rules.PlayerID, team arena.Team) arena.Team {
	if v.solo && id != v.viewer && team != arena.NoTeam {
		return v.team.Opponent()
	}
	return team
}

// sees reports whether the viewer sees a place. One who is out of the round could tell their team, and so sees only what it does.
func (v *viewpoint) sees(w *rules.World, area Box, pos fixed.Vec) bool {
	if v.out {
		return w.TeamSees(v.team, pos)
	}
	return area.Holds(VecOf(pos)) && v.blindness < 1 && w.Sees(v.eye.Fixed(), pos)
}
