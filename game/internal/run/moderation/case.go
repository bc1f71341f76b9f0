package moderation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"hypersomnia/game/internal/record/casebook"
	"hypersomnia/game/internal/record/verdict"
)

type casePage struct {
	frame
	Case    casebook.Case
	Key     casebook.Key
	Reports []accusation
	Plays   []casebook.Play
	Exhibit *exhibit // nil if there is nothing but a verdict from a file
	History []casebook.Event
	Ban     standing
	Terms   []term
	// Sent is the form that was refused, so that nothing has to be typed again.
	Sent    sentForm
	MaxNote int
}

type sentForm struct {
	Action, Note string
	Ruling       verdict.Ruling
}

// Note returns what was typed into one of the page's forms, which is known by the actions of its buttons.
func (p casePage) Note(actions ...string) string {
	if slices.Contains(actions, p.Sent.Action) {
		return p.Sent.Note
	}
	return ""
}

// accusation is one player's newest report in a case. Their Earlier ones are merged into it.
type accusation struct {
	casebook.Report
	Earlier []casebook.Report
}

func merged(reports []casebook.Report) (all []accusation) {
	for _, r := range reports {
		if i := slices.IndexFunc(all, func(a accusation) bool { return a.Reporter.Fingerprint == r.Reporter.Fingerprint }); i >= 0 {
			all[i].Earlier = append(all[i].Earlier, r)
		} else {
			all = append(all, accusation{Report: r})
		}
	}
	return all
}

func (s *Server) showCase(v *visit) error { return s.showCaseAfter(v, sentForm{}, "") }

func (s *Server) showCaseAfter(v *visit, sent sentForm, refusal casebook.Refusal) error {
	c, err := s.book.Case(v.me.ID, casebook.CaseID(v.number("id")))
	if err != nil {
		return err
	}
	p := casePage{frame: v.frame("cases", ""), Case: c, Ban: s.standing(c.Fingerprint), Terms: terms[:], Sent: sent, MaxNote: casebook.MaxNote}
	p.Title, p.Refusal = fmt.Sprintf("Case %d: %s", c.ID, p.Who(c.Name, c.Fingerprint)), refusal
	if p.Key, err = s.book.Key(c.Fingerprint); err != nil {
		return err
	}
	if p.History, err = s.book.History(v.me.ID, c.ID); err != nil {
		return err
	}
	reports, plays, err := s.book.Evidence(c.ID)
	if err != nil {
		return err
	}
	p.Reports, p.Plays = merged(reports), plays
	match := casebook.RecordingID(v.number("match"))
	if len(reports) > 0 {
		match = cmp.Or(match, reports[0].Recording.ID)
	} else if len(plays) > 0 {
		match = cmp.Or(match, plays[0].Recording.ID)
	}
	if match != 0 {
		if p.Exhibit, err = s.exhibit(v, c.Fingerprint, match, reports); err != nil {
			return err
		}
	}
	return s.show(v, "case", p)
}

func (s *Server) changeCase(v *visit) (err error) {
	id := casebook.CaseID(v.number("id"))
	sent := sentForm{v.r.PostFormValue("action"), v.r.PostFormValue("note"), verdict.Ruling(v.r.PostFormValue("ruling"))}
	switch sent.Action {
	case "verdict":
		err = s.book.AddVerdict(v.me.ID, id, sent.Ruling, sent.Note)
	case "ban":
		err = s.ban(v, id, sent.Note)
	case "lift":
		err = s.lift(v, id, sent.Note)
	default:
		err = s.book.Decide(v.me.ID, id, v.r.PostFormValue("revision"), casebook.State(sent.Action), sent.Note)
	}
	if refusal, refused := errors.AsType[casebook.Refusal](err); refused {
		return s.showCaseAfter(v, sent, refusal)
	}
	if err == nil {
		s.log.Info("case changed", "case", int64(id), "action", sent.Action, "by", v.me.Name)
		v.goTo("case?" + v.r.URL.RawQuery + "#review")
	}
	return err
}
