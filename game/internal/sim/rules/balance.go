package rules

import "hypersomnia/game/internal/sim/arena"

// census counts players by team.
type census struct {
	all, people, friends [3]int
}

// countOthers counts everybody but one player, and that player's friends among them.
func (w *World) countOthers(id PlayerID) (c census) {
	party := w.Profile(id).Party
	for i := range w.Players() {
		other, profile := w.players.Get(i), w.profiles.Get(i)
		if other.Status == Absent || PlayerID(i) == id {
			continue
		}
		c.all[other.Team]++
		if !profile.Bot() {
			c.people[other.Team]++
		}
		if party != 0 && profile.Party == party {
			c.friends[other.Team]++
		}
	}
	return c
}

// TeamSizes counts the players by team. Spectators count under NoTeam.
func (w *World) TeamSizes() [3]int { return w.countOthers(Nobody).all }

// MayChoose reports whether a player is free to move to a team: it has a friend
// of theirs, or its people would still be at most half of all who play. Bots
// make room.
func (w *World) MayChoose(id PlayerID, team arena.Team) bool {
	c := w.countOthers(id)
	playing := c.all[arena.Metropolis] + c.all[arena.Resistance] + 1
	return c.friends[team] > 0 || c.people[team] < (playing+1)/2
}

// bestTeam prefers a player's friends, then the team with fewer people, then the smaller one.
func (w *World) bestTeam(id PlayerID) arena.Team {
	c := w.countOthers(id)
	lead := func(by [3]int) int { return by[arena.Metropolis] - by[arena.Resistance] }
	if w.Profile(id).Bot() {
		c.people = c.all
	}
	for _, surplus := range [...]int{-lead(c.friends), lead(c.people), lead(c.all)} {
		if surplus > 0 {
			return arena.Resistance
		}
		if surplus < 0 {
			break
		}
	}
	return arena.Metropolis
}

// balanceTeams evens the teams as far as it can without parting friends. It
// parts them only if they would otherwise have nobody to play against.
func (w *World) balanceTeams() {
	for {
		sizes, larger := w.TeamSizes(), arena.Metropolis
		if sizes[arena.Resistance] > sizes[larger] {
			larger = arena.Resistance
		}
		gap := sizes[larger] - sizes[larger.Opponent()]
		if gap < 2 {
			return
		}
		id, size := w.smallestGroup(larger)
		switch {
		case size < gap:
			w.moveGroup(id, larger)
		case sizes[larger.Opponent()] == 0:
			for range gap / 2 {
				id, _ = w.smallestGroup(larger)
				w.setTeam(id, larger.Opponent())
			}
		default:
			return
		}
	}
}

// smallestGroup returns a member of the group that it is least unkind to move:
// a bot, else a loner, else the smallest party; of equals, the highest slot.
func (w *World) smallestGroup(team arena.Team) (member PlayerID, size int) {
	least := MaxPlayers + 1
	for i := range w.Players() {
		id := PlayerID(i)
		if w.Player(id).Team != team {
			continue
		}
		group := 1 + w.countOthers(id).friends[team]
		cost := group
		if group == 1 && w.Profile(id).Bot() {
			cost = 0
		}
		if cost <= least {
			member, size, least = id, group, cost
		}
	}
	return member, size
}

func (w *World) moveGroup(member PlayerID, from arena.Team) {
	party := w.Profile(member).Party
	for i := range w.Players() {
		id := PlayerID(i)
		if w.Player(id).Team == from && (id == member || party != 0 && w.Profile(id).Party == party) {
			w.setTeam(id, from.Opponent())
		}
	}
}
