package prediction_test

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"hypersomnia/prediction"
)

// mixer is a game in which every input of every tick leaves a lasting trace.
type mixer struct{ Sum uint64 }

func (m *mixer) Step(inputs []uint16) {
	for _, in := range inputs {
		m.Sum = m.Sum*31 + uint64(in)
	}
}
func (m *mixer) AppendBinary(b []byte) ([]byte, error) { return binary.Append(b, binary.BigEndian, m) }
func (m *mixer) UnmarshalBinary(b []byte) error {
	_, err := binary.Decode(b, binary.BigEndian, m)
	return err
}

var mixing = prediction.Rules[*mixer, uint16]{Players: 2, Rate: 100, New: func() *mixer { return &mixer{} }}

const mixerTick = 10 * time.Millisecond

// room is a server with two clients, on links that lose, repeat and reorder.
type room struct {
	server  *prediction.Server[*mixer, uint16, int]
	clients [2]*prediction.Client[*mixer, uint16]
	truth   []mixer
	worlds  int // that the server sent

	random       *rand.Rand
	now          time.Time
	loss         float64
	delay, vary  int // in ticks
	inFlight     map[int][]func()
	stalled, age int
}

func newRoom(t testing.TB, seed uint64) *room {
	r := &room{random: rand.New(rand.NewPCG(seed, 0)), now: time.Unix(0, 0), inFlight: map[int][]func(){}, truth: []mixer{{}}, stalled: -1}
	carry := func(loss float64, receive func() error) {
		for range 1 + r.random.IntN(10)/9 {
			if at := r.age + 1 + r.delay + r.random.IntN(r.vary+1); r.random.Float64() >= loss {
				r.inFlight[at] = append(r.inFlight[at], func() {
					if err := receive(); err != nil {
						t.Fatalf("seed %d: %v", seed, err)
					}
				})
			}
		}
	}
	r.server = prediction.NewServer(mixing,
		func(to int, packet []byte) {
			carry(r.loss, func() error { return r.clients[to].Receive(r.now, packet) })
		},
		func(to int, packet []byte) {
			r.worlds++
			carry(0, func() error { return r.clients[to].Receive(r.now, packet) })
		})
	for i := range r.clients {
		r.clients[i] = prediction.NewClient(mixing, func(packet []byte) { carry(r.loss, func() error { return r.server.Receive(i, packet) }) })
		r.server.Join(i)
	}
	return r
}

func (r *room) run(ticks int, held func() uint16) {
	for range ticks {
		r.age, r.now = r.age+1, r.now.Add(mixerTick)
		for _, arrive := range r.inFlight[r.age] {
			arrive()
		}
		delete(r.inFlight, r.age)
		r.server.Update(r.now)
		world, _ := r.server.World()
		r.truth = append(r.truth, *world)
		for i, c := range r.clients {
			if i != r.stalled {
				c.Update(r.now, time.Duration(2*r.delay)*mixerTick, held())
			}
		}
	}
}

func (r *room) restless() uint16 { return uint16(r.random.IntN(3)) }

func steady() uint16 { return 7 }

func (r *room) agrees(c *prediction.Client[*mixer, uint16]) bool {
	world, tick := c.Confirmed()
	return int(tick) >= len(r.truth)-3-r.delay-r.vary && *world == r.truth[tick]
}

func TestClientsConvergeAfterLossOutagesAndStalls(t *testing.T) {
	for seed := range uint64(20) {
		r := newRoom(t, seed)
		for range 6 {
			r.loss, r.delay, r.vary, r.stalled = min(1.3*r.random.Float64(), 1), r.random.IntN(30), r.random.IntN(10), r.random.IntN(8)
			r.run(r.random.IntN(150), r.restless)
		}
		r.loss, r.delay, r.vary, r.stalled = 0, 3, 0, -1
		r.run(900, steady)
		rollbacks := r.clients[0].Rollbacks
		r.run(50, steady)
		for i, c := range r.clients {
			if !r.agrees(c) || c.Repairs > 0 || c.Player != i || rollbacks == 0 || r.clients[0].Rollbacks != rollbacks {
				t.Errorf("seed %d: client %d agrees: %v, with %d repairs and %d rollbacks", seed, i, r.agrees(c), c.Repairs, c.Rollbacks)
			}
		}
		// The inputs are in time again: the last turn is what both held.
		want := r.truth[len(r.truth)-2]
		if want.Step([]uint16{7, 7}); want != r.truth[len(r.truth)-1] {
			t.Errorf("seed %d: the server still substitutes", seed)
		}
	}
}

func TestADesyncIsRepairedWithOneWorld(t *testing.T) {
	for seed := range uint64(20) {
		r := newRoom(t, seed)
		r.loss, r.delay, r.vary = 0.2, 6, 3
		r.run(100, r.restless)
		world, _ := r.clients[1].Confirmed()
		world.Sum++
		r.run(100, r.restless)
		r.loss = 0
		r.run(50, r.restless)
		if c := r.clients[1]; !r.agrees(c) || c.Repairs != 1 || r.clients[0].Repairs != 0 || r.worlds != 3 {
			t.Errorf("seed %d: agrees: %v, after %d repairs and %d worlds", seed, r.agrees(c), c.Repairs, r.worlds)
		}
	}
}

func TestASeatIsFreedByLeavingAndStrangersAreNotHeard(t *testing.T) {
	r := newRoom(t, 1)
	if r.server.Join(2) || !errors.Is(r.server.Receive(2, make([]byte, 16)), prediction.ErrBadPacket) {
		t.Error("a third peer got into a game for two")
	}
	if r.server.Leave(0); !r.server.Join(2) || r.server.Receive(2, make([]byte, 16)) != nil {
		t.Error("the seat stayed taken")
	}
}

func TestAnInputQueueTakesOneInputATickAndSubstitutes(t *testing.T) {
	q := prediction.InputQueue[int]{Hold: 2, Release: func(last int) int { return -last }, Late: func(late, last int) int { return late + last }}
	var got []int
	take := func(first, last prediction.Tick) {
		for tick := first; tick <= last; tick++ {
			in, substituted := q.Take(tick)
			if got = append(got, in); substituted != (tick > 2) {
				t.Errorf("tick %d is substituted: %v", tick, substituted)
			}
		}
	}
	q.Add(0, 2, []int{1, 2})
	q.Add(0, 2, []int{8, 9})                 // the first to arrive stands
	q.Add(0, prediction.MaxLead+1, []int{5}) // too early
	take(1, 5)
	q.Add(5, 4, []int{40}) // late
	take(6, 6)
	if want := []int{1, 2, 2, 2, -2, 42}; !slices.Equal(got, want) || q.Newest() != 4 {
		t.Errorf("got %v up to %d, want %v", got, q.Newest(), want)
	}
}

func TestAFirstStateThatCameLateDoesNotSetTheClock(t *testing.T) {
	now := time.Unix(0, 0)
	line := prediction.NewTimeline[prediction.Tick, string](100, 10, now)
	line.Start(now, 3*mixerTick)
	line.Heard(40, now)
	line.Take(now)
	if line.Steer(now, 3*mixerTick) || line.First() <= 40+3 {
		t.Errorf("the first input is for tick %d, and the server is at 40", line.First())
	}
}

func TestATimelineResendsInputsAndAsksForAGap(t *testing.T) {
	now := time.Unix(0, 0)
	line := prediction.NewTimeline[prediction.Tick, string](100, 10, now)
	first := line.Start(now, 3*mixerTick)
	play := func() (gap, count prediction.Tick) {
		if _, due := line.Take(now); !due || !line.Steer(now, 3*mixerTick) {
			t.Fatal("no tick was due")
		}
		for now = now.Add(mixerTick); line.Owed() > 0; {
			line.Inputs.Add(line.Inputs.Head() + 1)
		}
		return line.Gap(3 * mixerTick)
	}
	play()
	*line.Turns.Put(11), *line.Turns.Put(14) = "a", "d"
	line.Heard(14, now)
	if _, count := play(); count != 0 || !slices.Equal(line.Inputs.Unacked(), []prediction.Tick{first, first + 1}) {
		t.Errorf("it asks for %d turns at once, and sends %v", count, line.Inputs.Unacked())
	}
	line.Ack(14, first+1)
	if gap, count := play(); gap != 12 || count != 2 || !slices.Equal(line.Inputs.Unacked(), []prediction.Tick{first + 2}) {
		t.Errorf("it asks for %d turns from %d, and sends %v", count, gap, line.Inputs.Unacked())
	}
	if line.Turns.Put(14) != nil || *line.Turns.Next() != "a" || line.Turns.Next() != nil {
		t.Error("a turn was taken twice, or out of order")
	}
}

// forgetful saves only part of its state, and haunted reads what is no part of it.
type (
	forgetful struct {
		mixer
		unsaved uint64
	}
	haunted struct {
		mixer
		outside *uint64
	}
)

func (f *forgetful) Step(inputs []uint16) { f.unsaved++; f.Sum += f.unsaved; f.mixer.Step(inputs) }
func (h *haunted) Step([]uint16)          { *h.outside++; h.Sum += *h.outside }

func TestTheSyncTestCanFail(t *testing.T) {
	turns, outside := slices.Repeat([][]uint16{{1, 2}, {3, 4}}, 10), uint64(0)
	if err := mixing.SyncTest(turns, 4); err != nil {
		t.Errorf("a sound game: %v", err)
	}
	for name, err := range map[string]error{
		"unsaved state": prediction.Rules[*forgetful, uint16]{Players: 2, Rate: 60, New: func() *forgetful { return &forgetful{} }}.SyncTest(turns, 4),
		"outside state": prediction.Rules[*haunted, uint16]{Players: 2, Rate: 60, New: func() *haunted { return &haunted{outside: &outside} }}.SyncTest(turns, 4),
	} {
		if err == nil || !strings.Contains(err.Error(), "tick 1 differs") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// FuzzPackets gives a packet to both ends of a game in play. The other player must not suffer.
func FuzzPackets(f *testing.F) {
	f.Add([]byte{20, 0, 0, 0, 2, 0, 0, 0, 255, 255, 255, 255, 9, 0, 0, 0, 1, 0, 2, 0})
	f.Add([]byte{0, 0, 255, 255, 255, 255, 20, 0, 0, 0, 1, 2, 3, 4, 1, 0, 2, 0})
	f.Add([]byte{1, 1, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8})
	f.Fuzz(func(t *testing.T, packet []byte) {
		for _, before := range []int{0, 20} {
			r := newRoom(t, 1)
			r.run(before, r.restless)
			_, _ = r.server.Receive(0, packet), r.clients[0].Receive(r.now, packet)
			if r.run(20, r.restless); !r.agrees(r.clients[1]) {
				t.Error("the other client no longer agrees")
			}
		}
	})
}
