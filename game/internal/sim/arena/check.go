package arena

import (
	"fmt"
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
)

// Fault is a kind of problem with a map.
type Fault string

// The faults that Check finds.
const (
	Missing     Fault = "missing"
	Buried      Fault = "buried"
	Unreachable Fault = "unreachable"
	Excess      Fault = "excess"
	Piled       Fault = "piled"
)

const (
	// MaxProblems is the most problems that Check lists.
	MaxProblems = 200
	// NoObject is the Object of a problem that points at nothing on the map.
	NoObject = -1

	// drowningDepth is the depth of water that buries a spawn or an objective.
	drowningDepth terrain.Centimetres = 100
	// loadingReach is how near a truck's centre must get to the core.
	loadingReach = 5 * fixed.Metre
)

// Problem is something that spoils play on a map.
type Problem struct {
	Fault Fault
	// Fatal says that a match would be broken, and not just poorer.
	Fatal bool
	// Object is the index of the object at fault, or NoObject.
	Object int
	// Pos is where that object is.
	Pos fixed.Vec
	// Kind and Team are those of the object, or of the one that is missing.
	Kind Kind
	Team Team
	Text string
}

// Check returns what is missing, in excess, piled up, buried or unreachable on a valid map,
// fatal problems first. Its cost follows the map's area.
func Check(m *Map) []Problem {
	c := checker{m: m}
	c.findMissing()
	if excess, found := m.FirstExcess(); found {
		c.add(excess)
	} else {
		c.warnings = append(c.warnings, m.Piles()...)
	}
	c.checkWalking()
	c.checkDriving()
	problems := slices.Concat(c.fatal, c.warnings)
	return problems[:min(len(problems), MaxProblems)]
}

// Playable reports whether none of the problems is fatal.
func Playable(problems []Problem) bool {
	return !slices.ContainsFunc(problems, func(p Problem) bool { return p.Fatal })
}

type checker struct {
	m               *Map
	fatal, warnings []Problem
}

func (c *checker) add(p Problem) {
	list := &c.warnings
	if p.Fatal {
		list = &c.fatal
	}
	if len(*list) < MaxProblems {
		*list = append(*list, p)
	}
}

func (c *checker) report(fault Fault, fatal bool, object int, text string) {
	c.add(c.m.problemWith(object, fault, fatal, text))
}

func (m *Map) problemWith(object int, fault Fault, fatal bool, text string) Problem {
	o := m.Objects[object]
	text = fmt.Sprintf("%s at (%.0f, %.0f) %s", o.Title(), o.Pos.X.Float(), o.Pos.Y.Float(), text)
	return Problem{Fault: fault, Fatal: fatal, Object: object, Pos: o.Pos, Kind: o.Kind, Team: o.Team, Text: text}
}

func (c *checker) miss(fatal bool, kind Kind, team Team, text string) {
	c.add(Problem{Fault: Missing, Fatal: fatal, Object: NoObject, Kind: kind, Team: team, Text: text})
}

// has reports whether there is an object of the kind for the team, or for anyone.
func (c *checker) has(kind Kind, team Team) bool {
	return slices.ContainsFunc(c.m.Objects, func(o Object) bool {
		return o.Kind == kind && (team == NoTeam || o.Team == team || o.Team == NoTeam)
	})
}

func (c *checker) findMissing() {
	for _, team := range []Team{Metropolis, Resistance} {
		if !c.has(Spawn, team) {
			c.miss(true, Spawn, team, team.String()+" has no spawn")
		}
	}
	switch core, extraction := c.has(Core, NoTeam), c.has(Extraction, NoTeam); {
	case core && !extraction:
		c.miss(true, Extraction, NoTeam, "The core has no extraction point to go to")
	case extraction && !core:
		c.miss(true, Core, NoTeam, "The extraction point has no core to wait for")
	case !core:
		c.miss(false, Core, NoTeam, "No core and no extraction point: no raid")
	}
}

func vital(kind Kind) bool {
	return kind == Spawn || kind == Core || kind == Extraction || kind == BombSite
}

func (c *checker) checkWalking() {
	reach := NewReach(c.m, PersonRadius)
	var standing, spawns []int
	for i, o := range c.m.Objects {
		if o.Kind.Scenery() || o.Kind == Light {
			continue
		}
		if where := c.burial(reach, o); where != "" {
			c.report(Buried, vital(o.Kind), i, "is buried "+where)
		} else if standing = append(standing, i); o.Kind == Spawn {
			spawns = append(spawns, i)
		}
	}
	if len(spawns) == 0 {
		return
	}
	reach = c.spreadFromMost(reach, spawns)
	for _, i := range standing {
		if o := c.m.Objects[i]; !o.Kind.Pushable() && !reach.Gets(o.Pos, 0) {
			c.report(Unreachable, vital(o.Kind), i, "is unreachable: walls or cliffs cut it off")
		}
	}
}

func (c *checker) burial(reach *Reach, o Object) string {
	switch ground := c.m.Terrain.Sample(o.Pos); {
	case ground.Cliff:
		return "in a cliff"
	case reach.Blocked(o.Pos):
		return "in a wall"
	case ground.Height < -drowningDepth:
		return "under deep water"
	}
	return ""
}

// spreadFromMost returns the region that holds the most spawns, among those of
// the first few, so that one walled-in spawn is blamed and not all the others.
func (c *checker) spreadFromMost(blank *Reach, spawns []int) *Reach {
	const mostRegions = 4
	var best *Reach
	most := -1
	for range mostRegions {
		if len(spawns) == 0 || len(spawns) <= most {
			break
		}
		region := &Reach{size: blank.size, closed: slices.Clone(blank.closed), reached: slices.Clone(blank.reached)}
		region.Spread(c.m.Objects[spawns[0]].Pos)
		before := len(spawns)
		spawns = slices.DeleteFunc(spawns, func(i int) bool { return region.Gets(c.m.Objects[i].Pos, 0) })
		if before-len(spawns) > most {
			best, most = region, before-len(spawns)
		}
	}
	return best
}

func (c *checker) checkDriving() {
	if !slices.ContainsFunc(c.m.Objects, func(o Object) bool { return o.Kind.Vehicle() }) {
		return
	}
	reach := NewReach(c.m, TruckRadius)
	for i, o := range c.m.Objects {
		if !o.Kind.Vehicle() {
			continue
		}
		axle := fixed.Polar(o.Angle, o.Size.X/4)
		if reach.Blocked(o.Pos) || reach.Blocked(o.Pos.Add(axle)) || reach.Blocked(o.Pos.Sub(axle)) {
			c.reportOnce(Buried, i, "has no room: move it clear of walls and cliffs")
		} else if o.Kind == Truck && o.Team != Metropolis {
			reach.Spread(o.Pos)
		}
	}
	if !c.has(Truck, NoTeam) {
		return
	}
	for i, o := range c.m.Objects {
		if o.Kind == Core && !reach.Gets(o.Pos, loadingReach) || o.Kind == Extraction && !reach.Gets(o.Pos, min(o.Radius(), loadingReach)) {
			c.reportOnce(Unreachable, i, "can't be reached by a Resistance truck")
		}
	}
}

// reportOnce warns of an object that has no problem yet.
func (c *checker) reportOnce(fault Fault, object int, text string) {
	same := func(p Problem) bool { return p.Object == object }
	if !slices.ContainsFunc(c.fatal, same) && !slices.ContainsFunc(c.warnings, same) {
		c.report(fault, false, object, text)
	}
}
