package prediction

// MaxInputs is the most inputs that are sent at once. Older ones would come too late.
const MaxInputs = 15

// InputSender keeps a client's own inputs. Each goes in every packet until the
// server has it or has run its tick, so no input waits for a retransmission.
type InputSender[Input any] struct {
	sent        History[Input]
	head, acked Tick
	unacked     []Input
}

// Head returns the tick of the newest input.
func (s *InputSender[Input]) Head() Tick { return s.head }

// Add takes the input of the tick after Head.
func (s *InputSender[Input]) Add(input Input) {
	s.head++
	*s.sent.Put(s.head) = input
}

// Sent returns the input of a recent tick, or nil if it had none.
func (s *InputSender[Input]) Sent(tick Tick) *Input { return s.sent.Get(tick) }

// Unacked returns the inputs to send now, ending with Head's. They are valid until the next call.
func (s *InputSender[Input]) Unacked() []Input {
	s.unacked = s.unacked[:0]
	for tick := max(s.acked, s.head-min(s.head, MaxInputs)); tick < s.head; tick++ {
		s.unacked = append(s.unacked, *s.sent.Get(tick + 1))
	}
	return s.unacked
}
