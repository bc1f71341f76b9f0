package moderation

import (
	"errors"
	"net/http"
	"slices"

	"hypersomnia/game/internal/record/casebook"
)

type teamPage struct {
	frame
	Reviewers []casebook.Reviewer
	// Link has just been made, for the reviewer called Name. Only its hash is kept, so it is shown this once.
	Name, Link string
}

var errNotOwner = failure{http.StatusForbidden, "This page is the owner's", "Only the casebook's owner manages the team."}

func (s *Server) showTeam(v *visit) error {
	return s.showTeamWith(v, teamPage{frame: v.frame("team", "Team")})
}

func (s *Server) showTeamWith(v *visit, p teamPage) (err error) {
	if !p.Owns() {
		return errNotOwner
	}
	if p.Reviewers, err = s.book.Reviewers(); err != nil {
		return err
	}
	return s.show(v, "team", p)
}

func (s *Server) changeTeam(v *visit) error {
	p := teamPage{frame: v.frame("team", "Team"), Name: v.r.PostFormValue("name")}
	if !p.Owns() {
		return errNotOwner
	}
	team, err := s.book.Reviewers()
	if err != nil {
		return err
	}
	var secret string
	action, id := v.r.PostFormValue("action"), casebook.ReviewerID(v.number("reviewer"))
	switch i := slices.IndexFunc(team, func(r casebook.Reviewer) bool { return r.ID == id && id != casebook.Owner }); {
	case action == "add":
		secret, err = s.book.AddReviewer(p.Name)
	case i >= 0 && action == "revoke":
		p.Name, err = team[i].Name, s.book.Revoke(id)
	case i >= 0 && action == "link":
		// Whoever has used the old link is signed out.
		if p.Name, err = team[i].Name, s.book.Revoke(id); err == nil {
			secret, err = s.book.NewLink(id)
		}
	default:
		return casebook.ErrNotFound
	}
	if errors.As(err, &p.Refusal) {
		return s.showTeamWith(v, p)
	} else if err != nil {
		return err
	}
	if s.log.Info("team changed", "action", action, "reviewer", p.Name); secret == "" {
		v.goTo("team")
		return nil
	}
	p.Link = s.link(secret)
	return s.showTeamWith(v, p)
}
