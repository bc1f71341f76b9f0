// Package botmatch plays matches of bots alone, with no network, and counts what
// shows whether they play well. Tests and the command in run share it.
package botmatch

import (
	"time"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

// StallReach is how far a bot must get for it to count as moving.
const StallReach = 2 * fixed.Metre

// Game is a world and the bots that play in it.
type Game struct {
	World *rules.World
	Bots  []*bot.Bot
	Tally
	frame  rules.Frame
	stalls []Stall
}

// Tally is what has happened in a match, beyond its rules.Stats.
type Tally struct {
	Events [rules.EventKindCount]int
	// Kills counts by the killer, through every match of the world.
	Kills [rules.MaxPlayers]int
	// Endings says why each round ended.
	Endings []rules.Ending
	// Changes counts the ticks in which a bot's aim, movement keys and buttons differed from the tick before.
	AimChanges, MoveChanges, ButtonChanges int
	// Thinking is the time spent in the bots.
	Thinking time.Duration
	// Worst is the longest that a bot has tried to go somewhere without getting StallReach away.
	Worst Stall
}

// Stall is a time spent getting nowhere. Pauses to wait or fight don't start the count again.
type Stall struct {
	Player rules.PlayerID
	Place  fixed.Vec
	Ticks  rules.Tick
	Ended  rules.Tick
}

// New returns a match with a bot of each given skill, in alternate teams.
func New(s *rules.Setup, skills []bot.Skill) *Game {
	g := &Game{World: rules.NewWorld(s), stalls: make([]Stall, len(skills))}
	atlas := bot.NewAtlas(s)
	for i, skill := range skills {
		id := rules.PlayerID(i)
		g.Bots = append(g.Bots, bot.New(atlas, id, skill, s.Seed))
		g.frame.Commands = append(g.frame.Commands, rules.Command{
			Kind: rules.Join, Player: id, Team: arena.Metropolis + arena.Team(i%2), Profile: rules.Profile{Name: rules.NameOf(bot.Name(s.Seed, id))},
		})
	}
	return g
}

// Mixed returns n skills that make even teams, with every level in each.
func Mixed(n int) []bot.Skill {
	skills := make([]bot.Skill, n)
	for i := range skills {
		skills[i] = bot.Skill((i/2 + 1) % int(bot.SkillCount))
	}
	return skills
}

// Play runs the match for some ticks.
func (g *Game) Play(ticks rules.Tick) {
	for range ticks {
		before, began := g.frame.Inputs, time.Now()
		for i, b := range g.Bots {
			g.frame.Inputs[i] = b.Input(g.World)
		}
		g.Thinking += time.Since(began)
		for i := range g.Bots {
			g.countChanges(before[i], g.frame.Inputs[i])
			g.watch(rules.PlayerID(i))
		}
		for _, e := range rules.Step(g.World, &g.frame) {
			g.Events[e.Kind]++
			if e.Kind == rules.Kill && g.World.Hostile(e.Player, e.Victim) {
				g.Kills[e.Player]++
			}
			if e.Kind == rules.RoundEnded {
				g.Endings = append(g.Endings, g.World.Contest().Ending)
			}
		}
		g.frame.Commands = nil
	}
}

func (g *Game) countChanges(was, is rules.Input) {
	if was.Aim != is.Aim {
		g.AimChanges++
	}
	if was.Move != is.Move {
		g.MoveChanges++
	}
	if was.Buttons != is.Buttons {
		g.ButtonChanges++
	}
}

func (g *Game) watch(id rules.PlayerID) {
	s := &g.stalls[id]
	if pos, _ := g.World.Place(id); !pos.Within(s.Place, StallReach) {
		*s = Stall{Player: id, Place: pos}
	}
	if g.Bots[id].Going() {
		s.Ticks, s.Ended = s.Ticks+1, g.World.Tick()
	}
	if s.Ticks > g.Worst.Ticks {
		g.Worst = *s
	}
}
