package moderation

import (
	"cmp"
	"strings"

	"hypersomnia/game/internal/record/casebook"
)

type keysPage struct {
	frame
	pager
	Search string
	Keys   []casebook.Key
}

func (s *Server) showKeys(v *visit) (err error) {
	p := keysPage{frame: v.frame("keys", "Players"), Search: strings.TrimSpace(v.r.FormValue("q"))}
	if p.Keys, p.pager, err = paged(v, func(skip, most int) ([]casebook.Key, error) { return s.book.Keys(p.Search, skip, most) }); err != nil {
		return err
	}
	return s.show(v, "keys", p)
}

type keyPage struct {
	frame
	pager
	Key     casebook.Key
	Ban     standing
	Cases   []casebook.Case
	Plays   []casebook.Play
	Exhibit *exhibit // of the match that was asked for, if any
}

func (s *Server) showKey(v *visit) error {
	key, err := s.book.Key(v.r.FormValue("id"))
	if err != nil {
		return err
	}
	p := keyPage{frame: v.frame("keys", ""), Key: key, Ban: s.standing(key.Fingerprint)}
	p.Title = p.Who(cmp.Or(key.Names...), key.Fingerprint)
	if p.Cases, err = s.book.CasesOf(v.me.ID, key.Fingerprint); err != nil {
		return err
	}
	if p.Plays, p.pager, err = paged(v, func(skip, most int) ([]casebook.Play, error) { return s.book.Plays(key.Fingerprint, skip, most) }); err != nil {
		return err
	}
	if match := casebook.RecordingID(v.number("match")); match != 0 {
		if p.Exhibit, err = s.exhibit(v, key.Fingerprint, match, nil); err != nil {
			return err
		}
	}
	return s.show(v, "key", p)
}
