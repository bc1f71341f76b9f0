package training

import (
	"slices"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// Pupil is the person who trains. The other players are targets.
const Pupil rules.PlayerID = 0

// Session is one visit to the course or the range.
type Session struct {
	World *rules.World
	frame rules.Frame

	posts []post
	// manned has each target's index into posts, or -1 while it is down.
	manned   []int
	lessons  []Lesson
	progress Progress
	loadout  rules.Loadout
}

// Progress is how a session stands.
type Progress struct {
	// Lesson is the present one, and Learnt of Lessons came before it. The range has none.
	Lesson
	Learnt, Lessons int
	// Count is how often the lesson's deed has been done, of Need.
	Count, Need int
	// Ticks counts the time until the course is finished.
	Ticks rules.Tick
	// Record and Kills are since the last change of loadout.
	rules.Record
	Kills int
}

// Finished reports whether the whole course has been learnt.
func (p *Progress) Finished() bool { return p.Lessons > 0 && p.Learnt == p.Lessons }

// Course starts the training course.
func Course() (*Session, error) { return start(courseGrounds, lessons()) }

// Range starts a visit to the firing range.
func Range() (*Session, error) { return start(rangeGrounds, nil) }

func start(grounds func() (*plan, error), lessons []Lesson) (*Session, error) {
	const hours = 9 * 3600 * rules.Second
	p, err := grounds()
	if err != nil {
		return nil, err
	}
	tuning := rules.DefaultTuning()
	tuning.Round.WarmUp, tuning.Pickups.Return, tuning.Person.Protection, tuning.Person.SpawnArmour = hours, 3*rules.Second, 0, 0
	setup, err := rules.NewSetup(p.Map, rules.Deathmatch, 1, tuning)
	if err != nil {
		return nil, err
	}
	s := &Session{World: rules.NewWorld(setup), posts: p.posts, lessons: lessons, progress: Progress{Lessons: len(lessons)}}
	// With a key and a party, the targets are people whom team balance leaves together.
	join := rules.Command{Kind: rules.Join, Player: Pupil, Team: arena.Metropolis, Profile: rules.Profile{Name: rules.NameOf("You"), Key: [32]byte{1}}}
	s.frame.Commands = append(s.frame.Commands, join)
	for range p.posts {
		join.Player, join.Team, join.Profile.Name, join.Profile.Party = join.Player+1, arena.Resistance, rules.NameOf("Target"), 1
		s.frame.Commands, s.manned = append(s.frame.Commands, join), append(s.manned, -1)
	}
	s.loadout = s.World.LoadoutOf(Pupil)
	s.Step(rules.Input{})
	return s, nil
}

// Progress returns how the session stands.
func (s *Session) Progress() Progress {
	p := s.progress
	if p.Learnt < len(s.lessons) {
		p.Lesson = s.lessons[p.Learnt]
		p.Need = max(p.need, 1)
	}
	return p
}

// Step plays one tick with the pupil's input.
func (s *Session) Step(in rules.Input) []rules.Event {
	s.frame.Inputs[Pupil] = in
	for i := range s.manned {
		s.frame.Inputs[1+i] = s.targetInput(i)
	}
	events := rules.Step(s.World, &s.frame)
	s.frame.Commands = s.frame.Commands[:0]
	for i := range events {
		s.count(&events[i])
		s.learn(&events[i])
	}
	if s.learn(nil); !s.progress.Finished() {
		s.progress.Ticks++
	}
	if chosen := s.World.LoadoutOf(Pupil); chosen != s.loadout {
		// Leaving and coming back is the quickest way to a new loadout.
		s.loadout, s.progress.Record, s.progress.Kills = chosen, rules.Record{}, 0
		s.frame.Commands = append(s.frame.Commands, rules.Command{Kind: rules.Spectate}, rules.Command{Kind: rules.ChooseTeam, Team: arena.Metropolis})
	}
	return events
}

func (s *Session) learn(e *rules.Event) {
	p := &s.progress
	if p.Learnt == len(s.lessons) || !s.lessons[p.Learnt].done(s.World, e) {
		return
	}
	if p.Count++; p.Count >= s.lessons[p.Learnt].need {
		p.Learnt, p.Count = p.Learnt+1, 0
	}
}

// count keeps the record that the rules don't keep in a warm-up.
func (s *Session) count(e *rules.Event) {
	switch p := &s.progress; {
	case e.Player != Pupil || e.Victim == Pupil:
	case e.Kind == rules.Shot:
		p.Fired += s.World.Setup.Tuning.Guns[e.Weapon].Pellets
	case e.Kind == rules.Hit:
		if p.Damage += e.Amount; e.Weapon.IsGun() {
			p.Hits++
		}
	case e.Kind == rules.Kill:
		p.Kills++
	}
}

// targetInput walks a target to its post, or up and down its beat. One that has just spawned takes the nearest free post.
func (s *Session) targetInput(i int) rules.Input {
	const slack, lap = fixed.Metre / 2, 6 * rules.Second
	w, id := s.World, rules.PlayerID(1+i)
	in := rules.Input{Aim: rules.AimAt(2 * fixed.QuarterTurn)}
	if !w.Player(id).Alive() {
		s.manned[i] = -1
		return in
	}
	pos, _ := w.Place(id)
	if s.manned[i] < 0 {
		s.manned[i] = s.freePost(pos)
	}
	post := s.posts[s.manned[i]]
	if w.Tick()%lap < lap/2 {
		post.beat = -post.beat
	}
	way := post.at.Add(fixed.Vec{Y: post.beat}).Sub(pos)
	in.Move = rules.MoveOf(int(way.X/slack), int(way.Y/slack))
	return in
}

func (s *Session) freePost(pos fixed.Vec) int {
	best := -1
	for i, post := range s.posts {
		if !slices.Contains(s.manned, i) && (best < 0 || post.at.Sub(pos).Len() < s.posts[best].at.Sub(pos).Len()) {
			best = i
		}
	}
	return best
}
