package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/linkspec"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

const (
	version = 1
	longest = 24 * time.Hour
)

// file is a scenario as it is typed.
type file struct {
	Version   int      `toml:"version"`
	About     string   `toml:"about,omitempty"`
	Map       string   `toml:"map,omitempty"`
	Mode      string   `toml:"mode,omitempty"`
	Skill     string   `toml:"skill,omitempty"`
	Transport string   `toml:"transport,omitempty"`
	Sync      string   `toml:"sync,omitempty"`
	Seed      uint64   `toml:"seed"`
	Clients   int      `toml:"clients"`
	Bots      int      `toml:"bots,omitempty"`
	Duration  string   `toml:"duration,omitempty"`
	Link      string   `toml:"link,omitempty"`
	Expect    []string `toml:"expect,omitempty"`
	Events    []event  `toml:"event,omitempty"`
	Scripts   []script `toml:"script,omitempty"`
}

type event struct {
	At     string   `toml:"at"`
	For    string   `toml:"for,omitempty"`
	Client *int     `toml:"client,omitempty"`
	Do     string   `toml:"do,omitempty"`
	Link   string   `toml:"link,omitempty"`
	Over   string   `toml:"over,omitempty"`
	Expect []string `toml:"expect,omitempty"`
}

type script struct {
	Client int      `toml:"client"`
	Inputs []string `toml:"inputs,multiline"`
}

// Load reads a scenario, and the traces that it names. Errors read "file:line: key: cause".
func Load(path string) (*Scenario, error) {
	data, err := userfiles.ReadFile(path, userfiles.MaxTOMLBytes)
	if err != nil {
		return nil, err
	}
	return decode(path, data, linkspec.Files{Folder: filepath.Dir(path)})
}

// reader keeps the first mistake in a file.
type reader struct {
	name  string
	data  []byte
	files linkspec.Files
	err   error
}

// check takes the place of a value, such as "event.2.at", and what is wrong with it, if anything.
func (r *reader) check(place string, err error) {
	if r.err == nil && err != nil {
		r.err = fmt.Errorf("%s:%d: %w", r.name, userfiles.LineOf(r.data, place), err)
	}
}

func (r *reader) require(place string, holds bool, format string, args ...any) {
	if !holds {
		r.check(place, fmt.Errorf(format, args...))
	}
}

func word(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

func decode(name string, data []byte, files linkspec.Files) (*Scenario, error) {
	f := file{Version: version, Seed: 1, Clients: 2}
	if err := userfiles.DecodeVersioned(name, data, version, &f); err != nil {
		return nil, err
	}
	r := &reader{name: name, data: data, files: files}
	s := r.settings(&f)
	for i, e := range f.Events {
		s.Events = append(s.Events, r.event(fmt.Sprint("event.", i+1), e, s))
	}
	for i, typed := range f.Scripts {
		place := fmt.Sprint("script.", i+1)
		r.client(place, typed.Client, s)
		r.require(place, s.Scripts[typed.Client] == nil, "client %d has a script already", typed.Client)
		s.Scripts[typed.Client] = r.script(place, typed.Inputs)
	}
	return s, r.err
}

func (r *reader) settings(f *file) *Scenario {
	s := &Scenario{
		About: f.About, Map: strings.TrimSpace(f.Map), Mode: word(f.Mode), Skill: word(f.Skill), Transport: cmp.Or(word(f.Transport), string(lab.Virtual)),
		SyncState: word(f.Sync) == "state", Seed: f.Seed, Clients: f.Clients, Bots: f.Bots, Scripts: map[int]lab.Script{},
	}
	if slices.Contains(arena.BuiltinNames(), word(s.Map)) {
		s.Map = word(s.Map)
	} else if s.Map != "" {
		if !filepath.IsAbs(s.Map) {
			s.Map = filepath.Join(r.files.Folder, s.Map)
		}
		r.require("map", r.files.Dry || userfiles.Exists(s.Map), "%q is neither a file nor one of %s", s.Map, strings.Join(arena.BuiltinNames(), ", "))
	}
	_, err := rules.ParseMode(cmp.Or(s.Mode, rules.Deathmatch.String()))
	r.check("mode", err)
	_, err = bot.ParseSkill(cmp.Or(s.Skill, "normal"))
	r.check("skill", err)
	r.require("transport", s.Transport == string(lab.Virtual) || s.Transport == string(lab.ENet), "the transport is virtual or enet, not %.40q", f.Transport)
	r.require("sync", slices.Contains([]string{"", "auto", "state"}, word(f.Sync)), "sync is auto or state, not %.40q", f.Sync)
	r.require("clients", f.Clients >= 1 && f.Clients <= rules.MaxPlayers, "there may be from 1 to %d clients", rules.MaxPlayers)
	r.require("bots", f.Bots >= 0 && f.Bots <= rules.MaxPlayers-f.Clients, "with %d clients, there may be from 0 to %d bots", f.Clients, rules.MaxPlayers-f.Clients)
	s.Duration = lab.Duration(r.ticks("duration", f.Duration))
	r.require("duration", s.Duration > 0, `a scenario needs a duration, such as duration = "30s"`)
	s.Link, s.Expect = r.link("link", f.Link), r.budgets("expect", f.Expect)
	return s
}

func (r *reader) event(place string, typed event, s *Scenario) lab.Event {
	e := lab.Event{
		At: r.ticks(place+".at", typed.At), For: r.ticks(place+".for", typed.For), Over: r.ticks(place+".over", typed.Over), Client: lab.Everybody,
		Do: lab.Action(word(typed.Do)), Link: r.link(place+".link", typed.Link), Expect: r.budgets(place+".expect", typed.Expect),
	}
	if typed.Client != nil {
		e.Client = r.client(place, *typed.Client, s)
	}
	stalls, ofServer := e.Do == lab.Stall || e.Do == lab.StallServer, e.Do == lab.StallServer || e.Do == lab.NextMatch
	r.require(place, typed.At != "", `an event needs a time, such as at = "5s"`)
	r.require(place, e.Do != "" || !e.Link.IsZero() || len(e.Expect) > 0, "an event needs link, do or expect")
	r.require(place+".do", e.Do == "" || slices.Contains(lab.Actions, e.Do), "%.40q is not one of %v", typed.Do, lab.Actions)
	r.require(place+".do", !stalls || e.For > 0, `a stall needs a length, such as for = "500ms"`)
	r.require(place+".for", typed.For == "" || e.For > 0, "for must be a tick or more")
	r.require(place+".for", e.For == 0 || stalls || !e.Link.IsZero() || len(e.Expect) > 0, "%s has no length: add another event to undo it", e.Do)
	r.require(place+".over", e.Over == 0 || !e.Link.IsZero(), "only a link changes over a time")
	r.require(place+".over", e.For == 0 || e.Over <= e.For, "the change would be undone before it is complete")
	r.require(place+".client", typed.Client == nil || !ofServer || !e.Link.IsZero() || len(e.Expect) > 0, "%s concerns no one client", e.Do)
	r.require(place+".at", fits(e, nearestTick(s.Duration)), "this comes after the run's end at %v", s.Duration)
	return e
}

func (r *reader) client(place string, index int, s *Scenario) int {
	r.require(place+".client", index >= 0 && index < s.Clients, "there is no client %d among %d, counted from 0", index, s.Clients)
	return index
}

func (r *reader) ticks(place, text string) rules.Tick {
	if text == "" {
		return 0
	}
	ticks, err := parseTime(text)
	r.check(place, err)
	return ticks
}

func parseTime(text string) (rules.Tick, error) {
	d, err := time.ParseDuration(strings.ReplaceAll(word(text), " ", ""))
	if err != nil || d < 0 || d > longest {
		return 0, fmt.Errorf("%.40q is not a time within a day, such as 1.5s or 200ms", text)
	}
	return nearestTick(d), nil
}

func nearestTick(d time.Duration) rules.Tick {
	return rules.Tick((d*time.Duration(rules.Second) + time.Second/2) / time.Second)
}

func (r *reader) link(place, text string) linkspec.Change {
	change, err := r.files.Parse(text)
	r.check(place, err)
	return change
}

func (r *reader) budgets(place string, texts []string) (budgets []lab.Budget) {
	for i, text := range texts {
		b, err := lab.ParseBudget(text)
		r.check(fmt.Sprint(place, ".", i+1), err)
		budgets = append(budgets, b)
	}
	return budgets
}

func (r *reader) script(place string, lines []string) (moves lab.Script) {
	for i, line := range lines {
		move, err := parseMove(line)
		if err == nil && i > 0 && move.At < moves[i-1].At {
			err = fmt.Errorf("%.40q is earlier than the input before it", line)
		}
		if moves = append(moves, move); err != nil {
			r.check(fmt.Sprint(place, ".inputs.", i+1), err)
		}
	}
	return moves
}

// Save writes a scenario that Load reads as the same.
func (s *Scenario) Save(path string) error {
	data, err := s.encode()
	if err != nil {
		return err
	}
	return userfiles.WriteFile(path, data, 0o644)
}

func (s *Scenario) encode() ([]byte, error) {
	f := file{
		Version: version, About: s.About, Map: s.Map, Mode: s.Mode, Skill: s.Skill, Transport: s.Transport, Seed: s.Seed, Clients: s.Clients, Bots: s.Bots,
		Duration: s.Duration.String(), Link: s.Link.String(), Expect: budgetTexts(s.Expect),
	}
	if s.SyncState {
		f.Sync = "state"
	}
	if s.Map != "" && !slices.Contains(arena.BuiltinNames(), s.Map) {
		var err error
		if f.Map, err = userfiles.Abs(s.Map); err != nil {
			return nil, err
		}
	}
	for _, e := range s.Events {
		typed := event{At: lab.Duration(e.At).String(), For: length(e.For), Over: length(e.Over), Do: string(e.Do), Link: e.Link.String(), Expect: budgetTexts(e.Expect)}
		if e.Client != lab.Everybody {
			typed.Client = &e.Client
		}
		f.Events = append(f.Events, typed)
	}
	for _, index := range slices.Sorted(maps.Keys(s.Scripts)) {
		typed := script{Client: index}
		for _, move := range s.Scripts[index] {
			typed.Inputs = append(typed.Inputs, formatMove(move))
		}
		f.Scripts = append(f.Scripts, typed)
	}
	data, err := toml.Marshal(f)
	if len(data) > userfiles.MaxTOMLBytes {
		err = errors.New("the run is too long for a scenario, which holds about eight minutes of play by hand: use its recording with --reproduce")
	}
	return data, err
}

func length(ticks rules.Tick) string {
	if ticks == 0 {
		return ""
	}
	return lab.Duration(ticks).String()
}

func budgetTexts(budgets []lab.Budget) (texts []string) {
	for _, b := range budgets {
		texts = append(texts, b.String())
	}
	return texts
}
