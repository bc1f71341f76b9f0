package hosting

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/server"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/hosting/admin"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/game/internal/run/hosting/vote"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

var errNoVote = errors.New("no vote is open")

// polls joins the ballot box to the match: it says who may vote, shows the count, and carries out the result.
// It implements admin.Votes.
type polls struct {
	*hosting
	box      vote.Box
	carryOut func(winner int)
	changed  bool // since the players were last shown the poll
	offered  bool // the next map, during the present results
}

func (p *polls) find(key secure.Fingerprint) (server.Player, error) {
	for _, player := range p.people() {
		if player.Key.Fingerprint() == key {
			return player, nil
		}
	}
	return server.Player{}, errors.New("only players in the match can vote")
}

func voterOf(p server.Player) vote.Voter {
	return vote.Voter{Key: p.Key.Fingerprint(), Addr: p.Addr.Addr()}
}

func (p *polls) open(m vote.Motion, carryOut func(winner int)) error {
	var voters []vote.Voter
	for _, player := range p.people() {
		voters = append(voters, voterOf(player))
	}
	if err := p.box.Call(m, voters, time.Now()); err != nil {
		return err
	}
	p.carryOut, p.changed = carryOut, true
	return nil
}

// call opens a vote of yes or no for a player. pass is what a yes does.
func (p *polls) call(by secure.Fingerprint, m vote.Motion, pass func()) error {
	caller, err := p.find(by)
	if err != nil {
		return err
	}
	if !p.config.VotesOn(m.Kind) {
		return fmt.Errorf("this server has no %s votes", m.Kind)
	}
	if _, muted := p.muted(caller.Key); muted {
		return errors.New("you can't call a vote while you are muted")
	}
	m.Caller = voterOf(caller)
	err = p.open(m, func(winner int) {
		if winner == vote.Yes {
			pass()
		} else {
			p.game.Say("The vote has failed.")
		}
	})
	if err == nil {
		p.log.Info("vote is called", "by", by, "question", m.Question)
		p.game.Say(caller.Name + " has called a vote: " + m.Question)
	}
	return err
}

func (p *polls) CallKick(by, key secure.Fingerprint) error {
	accused, err := p.find(key)
	if err != nil {
		return err
	}
	if p.config.Staff(key) {
		return fmt.Errorf("%s is an admin or a moderator here, and can't be voted out", accused.Name)
	}
	return p.call(by, vote.Motion{Kind: vote.Kick, Accused: voterOf(accused), Question: "Kick " + accused.Name + "?"}, func() {
		p.remove(key, accused.Name, "vote", "the players voted you out")
		p.game.Say("The players have voted " + accused.Name + " out.")
	})
}

// CallMap doesn't load the map to check it: that holds up the match, and a call that fails has no cooldown.
func (p *polls) CallMap(by secure.Fingerprint, name, modeName string) error {
	mode, err := rules.ParseMode(modeName)
	if err != nil {
		mode = p.game.Match().Setup.Mode
	}
	title := stageTitle(hostconfig.Stage{Map: name, Mode: mode})
	return p.call(by, vote.Motion{Kind: vote.Map, Question: "Play " + title + "?"}, func() {
		p.attempt(func() {
			if err := p.Play(name, mode.String()); err == nil {
				p.audit.Record("vote", "map "+name+" "+mode.String(), "now playing "+title, true)
				p.game.Say("The vote has passed: now playing " + title + ".")
			} else if !errors.Is(err, admin.ErrLater) {
				p.audit.Record("vote", "map "+name+" "+mode.String(), err.Error(), false)
				p.game.Say("The vote has passed, but " + title + " can't be played.")
			}
		})
	})
}

func stageTitle(stage hostconfig.Stage) string {
	return sanitize.Line(mapName(stage.Map), maxOfferedNameBytes) + " (" + strings.ToLower(stage.Mode.Info().Title) + ")"
}

func (p *polls) Cast(by secure.Fingerprint, choice int) error {
	if p.box.Open() == nil {
		return errNoVote
	}
	err := p.box.Open().Cast(by, choice)
	p.changed = p.changed || err == nil
	return err
}

func (p *polls) Veto() error {
	if p.box.Open() == nil {
		return errNoVote
	}
	p.cancel()
	p.game.Say("The vote was vetoed.")
	return nil
}

func (p *polls) cancel() {
	p.box.Cancel()
	p.changed = true
}

// mapChanged ends a vote that has been overtaken. A kick goes on.
func (p *polls) mapChanged() {
	if open := p.box.Open(); open != nil && open.Kind != vote.Kick {
		p.cancel()
	}
}

// run is the polls' share of housekeeping.
func (p *polls) run(now time.Time) {
	p.offerNextMap()
	p.settle(now)
	if p.changed {
		p.changed = false
		p.show(p.people()...)
	}
}

func (p *polls) settle(now time.Time) {
	if closed, winner := p.box.Settle(now); closed != nil {
		p.changed = true
		p.carryOut(winner)
	}
}

// closeNextMap counts the votes for the next map now, since the match's clock says that it is due.
func (p *polls) closeNextMap() {
	if open := p.box.Open(); open != nil && open.Kind == vote.Next {
		p.settle(open.Ends)
	}
}

// offerNextMap asks while the results of a map's last match are shown.
func (p *polls) offerNextMap() {
	m := p.game.World().Match()
	offered := p.offered
	if p.offered = m.Phase == rules.Results; offered || !p.offered || !p.rotation.over(p.game.World()) || !p.config.VotesOn(vote.Next) || p.gate.draining {
		return
	}
	stages := p.rotation.upcoming(vote.MaxChoices)
	if len(stages) < 2 {
		return
	}
	motion := vote.Motion{Kind: vote.Next, Question: "Which map next?", Length: time.Duration(m.PhaseEnds-m.Tick) * match.TickPeriod}
	for _, stage := range stages {
		motion.Choices = append(motion.Choices, stageTitle(stage))
	}
	// If another vote is open, the rotation goes on as it would.
	_ = p.open(motion, func(winner int) { p.rotation.skipTo(stages[winner]) })
}

func (p *polls) show(to ...server.Player) {
	var shown wire.Poll
	open := p.box.Open()
	if open != nil {
		left := min(max(time.Until(open.Ends), 0), time.Minute)
		shown = wire.Poll{Open: true, Question: open.Question, Needed: uint8(open.Needed()), Milliseconds: uint16(left.Milliseconds())}
		for i, votes := range open.Count() {
			shown.Options = append(shown.Options, wire.Option{Text: open.Choices[i], Votes: uint8(votes)})
		}
	}
	for _, player := range to {
		if key := player.Key.Fingerprint(); open != nil {
			shown.MayVote, shown.Chosen = open.MayVote(key), uint8(open.Ballot(key)+1)
		}
		p.game.Send(player.ID, &shown)
	}
}
