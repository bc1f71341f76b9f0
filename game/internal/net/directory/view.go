package directory

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"hypersomnia/game/internal/sim/rules"
)

// Column is what a table can be sorted by.
type Column uint8

// The columns.
const (
	ByInterest Column = iota // favourites and local servers, then the fullest
	ByPeople                 // the most first
	ByName
	ByMap
	ByMode
	ByVersion // the newest first
	ByPing
)

// View chooses and orders rows. Its zero value shows all, ByInterest.
type View struct {
	// Source, unless zero, is where a server must have been found.
	Source Source
	// Text has words, each of which must be in a server's name, map or mode.
	Text                             string
	WithPeople, Joinable, NoPassword bool

	Sort     Column
	Reversed bool
}

// Apply returns the rows to show. Servers that don't answer come last in any order.
func (v View) Apply(servers []Server) []*Server {
	words := strings.Fields(strings.ToLower(v.Text))
	var rows []*Server
	for i := range servers {
		if s := &servers[i]; v.admits(s, words) {
			rows = append(rows, s)
		}
	}
	slices.SortFunc(rows, func(a, b *Server) int {
		order := v.Sort.compare(a, b)
		if v.Reversed {
			order = -order
		}
		// Ties don't go by ping, which would reshuffle the rows at each refresh.
		return cmp.Or(strings.Compare(a.Silence, b.Silence), order, ByName.compare(a, b), strings.Compare(a.Addresses[0], b.Addresses[0]))
	})
	return rows
}

func (v View) admits(s *Server, words []string) bool {
	if v.Source != 0 && s.Sources&v.Source == 0 || v.WithPeople && s.People == 0 || v.Joinable && s.Problem() != "" || v.NoPassword && s.Password {
		return false
	}
	text := strings.ToLower(cmp.Or(s.Name, s.Addresses[0]) + "\n" + s.Map + "\n" + s.Mode + "\n" + rules.ModeTitle(s.Mode))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

func (c Column) compare(a, b *Server) int {
	text := func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) }
	switch c {
	case ByName:
		return text(a.Name, b.Name)
	case ByMap:
		return text(a.Map, b.Map)
	case ByMode:
		return text(a.Mode, b.Mode)
	case ByVersion:
		return cmp.Compare(b.Release, a.Release)
	case ByPing:
		return cmp.Compare(a.pingOrWorst(), b.pingOrWorst())
	case ByPeople:
		return cmp.Compare(b.People, a.People)
	default:
		return cmp.Or(cmp.Compare(b.Sources&(Favourite|Local), a.Sources&(Favourite|Local)), ByPeople.compare(a, b))
	}
}

func (s *Server) pingOrWorst() time.Duration { return cmp.Or(s.Ping, time.Second) }

// QuickPlay returns the row that is best to join without asking, or nil if all are locked or can't be joined.
// Having people at all is worth 80 ms of ping, and each of the first eight is worth 10 ms more.
func QuickPlay(rows []*Server) *Server {
	cost := func(s *Server) time.Duration {
		worth := 80*min(int(s.People), 1) + 10*min(int(s.People), 8)
		return s.pingOrWorst() - time.Duration(worth)*time.Millisecond
	}
	var best *Server
	for _, s := range rows {
		if s.Problem() == "" && !s.Password && (best == nil || cost(s) < cost(best)) {
			best = s
		}
	}
	return best
}
