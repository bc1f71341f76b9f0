package moderation

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/record/casebook"
	"hypersomnia/game/internal/run/hosting/bans"
	"hypersomnia/netproto/secure"
)

const (
	day = 24 * time.Hour
	// maxReasonBytes leaves room for the rest of what a banned player is told.
	maxReasonBytes = 100
)

// term is a length of ban that is offered.
type term struct {
	Name   string
	length time.Duration // 0 is for ever
}

var terms = [...]term{{"7 days", 7 * day}, {"1 day", day}, {"30 days", 30 * day}, {"1 year", 365 * day}, {"ever", 0}}

// standing is what the file of bans says of a key.
type standing struct {
	bans.Sanction
	Banned bool
	// Problem says why the file can't be read.
	Problem error

	book *bans.Book
	key  secure.Fingerprint
}

// standing reads the file afresh, since servers and their admins write it too.
func (s *Server) standing(fingerprint string) (st standing) {
	if st.key, st.Problem = secure.ParseFingerprint(fingerprint); st.Problem != nil {
		return st
	}
	if st.book, st.Problem = bans.Open(s.options.Bans); st.Problem == nil {
		st.Sanction, st.Banned = st.book.Find(bans.Ban, st.key, time.Now())
	}
	return st
}

// Cites reports whether the key is banned for a case.
func (st standing) Cites(id casebook.CaseID) bool {
	cited, _, _ := strings.Cut(st.Reason, ",")
	return st.Banned && cited == id.String()
}

// refusal turns trouble with the file into something that a reviewer is shown beside their form.
func refusal(err error) error {
	if err == nil {
		return nil
	}
	return casebook.Refusal(fmt.Sprintf("The file of bans was not changed: %v.", err))
}

func (s *Server) ban(v *visit, id casebook.CaseID, reason string) error {
	chosen := slices.IndexFunc(terms[:], func(t term) bool { return t.Name == v.r.PostFormValue("term") })
	if reason = sanitize.Line(reason, maxFormBytes); chosen < 0 || len(reason) > maxReasonBytes {
		return casebook.Refusal(fmt.Sprintf("A ban needs a length, and its reason may have %d bytes.", maxReasonBytes))
	}
	now, term := time.Now(), terms[chosen]
	ban := bans.Sanction{Kind: bans.Ban, Reason: strings.TrimSuffix(id.String()+", "+reason, ", "), By: v.me.Name}
	if term.length > 0 {
		ban.Until = bans.After(now, term.length)
	}
	return s.book.Sanction(v.me.ID, id, casebook.Banned, ban.Terms(), func(c casebook.Case) error {
		st := s.standing(c.Fingerprint)
		switch {
		case st.Problem != nil:
			return refusal(st.Problem)
		case st.Banned:
			return casebook.Refusal("The key is banned already.")
		}
		ban.Key, ban.Name = st.key, c.Name
		return refusal(st.book.Impose(ban, now))
	})
}

func (s *Server) lift(v *visit, id casebook.CaseID, note string) error {
	return s.book.Sanction(v.me.ID, id, casebook.Lifted, note, func(c casebook.Case) error {
		st := s.standing(c.Fingerprint)
		switch {
		case st.Problem != nil:
			return refusal(st.Problem)
		case !st.Cites(id):
			return casebook.Refusal("No ban that cites this case is in force.")
		}
		return refusal(st.book.Lift(bans.Ban, st.key, time.Now()))
	})
}
