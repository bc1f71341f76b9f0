package moderation

import (
	"cmp"
	"slices"

	"hypersomnia/game/internal/record/casebook"
)

type queuePage struct {
	frame
	pager
	State  casebook.State
	States []stateCount
	Cases  []casebook.Case
}

type stateCount struct {
	State casebook.State
	Count int
}

func (s *Server) showQueue(v *visit) (err error) {
	p := queuePage{frame: v.frame("cases", "Cases"), State: cmp.Or(casebook.State(v.r.FormValue("state")), casebook.StateOpen)}
	states := []casebook.State{casebook.StateOpen, casebook.Upheld, casebook.Dismissed}
	if !slices.Contains(states, p.State) {
		return casebook.ErrNotFound
	}
	for _, state := range states {
		n, err := s.book.Count(state)
		if err != nil {
			return err
		}
		p.States = append(p.States, stateCount{state, n})
	}
	if p.Cases, p.pager, err = paged(v, func(skip, most int) ([]casebook.Case, error) { return s.book.Queue(v.me.ID, p.State, skip, most) }); err != nil {
		return err
	}
	return s.show(v, "queue", p)
}
