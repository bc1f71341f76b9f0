package replay

import (
	"fmt"
	"strings"

	"hypersomnia/cosmos"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/sim/guess"
	"hypersomnia/game/internal/sim/rules"
)

// maxDifferences bounds the fields that a Comparison lists.
const maxDifferences = 500

// Comparison sets what a client predicted for a tick beside what the server then confirmed.
type Comparison struct {
	Client int            `json:"client"`
	Player rules.PlayerID `json:"player"`
	Tick   recording.Tick `json:"tick"`
	// BasisTick is the confirmed tick on which the prediction rested.
	BasisTick   recording.Tick    `json:"basis_tick"`
	Causes      []Cause           `json:"causes"`
	Differences []FieldDifference `json:"differences"`
	More        bool              `json:"more"` // there are more differences than are listed
}

// Cause is the first tick at which the client guessed wrongly about one player.
type Cause struct {
	Tick   recording.Tick `json:"tick"`
	Cause  string         `json:"cause"`
	Player rules.PlayerID `json:"player"`
	Detail string         `json:"detail"`
}

// FieldDifference is one field that was predicted wrongly.
type FieldDifference struct {
	Entity    string `json:"entity"`
	Field     string `json:"field"`
	Predicted string `json:"predicted"`
	Confirmed string `json:"confirmed"`
}

// Compare explains a client's misprediction of a tick, if there was one.
func Compare(file *recording.File, number int, at recording.Tick) (*Comparison, error) {
	if number < 0 || number >= file.Clients {
		return nil, fmt.Errorf("there is no client %d: the recording has %d client tracks, counted from 0", number, file.Clients)
	}
	if at < file.First || at > file.Last {
		return nil, outside(file, at)
	}
	player := NewPlayer(file)
	if _, err := player.Seek(at); err != nil {
		return nil, err
	}
	p, err := player.Client(number)
	switch {
	case err != nil:
		return nil, err
	case p == nil:
		return nil, fmt.Errorf("client %d wasn't playing at tick %d", number, at)
	case p.Predicted > player.track.Last:
		return nil, fmt.Errorf("the recording ends before the server confirmed tick %d", at)
	}
	return compare(player.track, number, p)
}

func compare(r *loadedMatch, number int, p *Prediction) (*Comparison, error) {
	c := &Comparison{Client: number, Player: p.Player, Tick: r.At(p.Predicted), BasisTick: r.At(p.Basis), Causes: []Cause{}, Differences: []FieldDifference{}}
	if p.Astray {
		c.Causes = append(c.Causes, Cause{c.BasisTick, guess.Desync.String(), p.Player, "the client's confirmed state was not the server's"})
	}
	truth, own := r.newCursor(), newScreen(r, number)
	var blamed [rules.MaxPlayers]bool
	for tick := p.Basis; ; tick++ {
		if _, err := truth.seek(tick, nil); err != nil {
			return nil, err
		}
		if turn := truth.lastTurn(); tick > p.Basis && turn != nil {
			input, err := own.input(tick)
			if err != nil {
				return nil, err
			}
			var guessed rules.Frame
			guess.Frame(&guessed, p.Settled, p.Player, input)
			c.blame(r.At(tick), &guessed, &turn.Frame, &blamed)
		}
		if tick == p.Predicted {
			break
		}
	}
	for _, d := range cosmos.Diff(p.World.Cosmos, truth.world.Cosmos, maxDifferences+1) {
		if c.More = len(c.Differences) == maxDifferences; !c.More {
			c.Differences = append(c.Differences, FieldDifference{guess.EntityOf(d, truth.world).String(), d.Store + "." + d.Field, d.A, d.B})
		}
	}
	return c, nil
}

func (c *Comparison) blame(at recording.Tick, guessed, truth *rules.Frame, blamed *[rules.MaxPlayers]bool) {
	for _, command := range truth.Commands {
		c.Causes = append(c.Causes, Cause{at, guess.Command.String(), command.Player, "joined, left or changed sides"})
	}
	for id := range rules.PlayerID(rules.MaxPlayers) {
		if guessed.Inputs[id] == truth.Inputs[id] || blamed[id] {
			continue
		}
		cause := guess.RemoteInput
		if blamed[id] = true; id == c.Player {
			cause = guess.LateInput
		}
		c.Causes = append(c.Causes, Cause{at, cause.String(), id, fmt.Sprintf("guessed %s, was %s", inputText(guessed.Inputs[id]), inputText(truth.Inputs[id]))})
	}
}

func inputText(in rules.Input) string {
	x, y := in.Move.Axes()
	text := fmt.Sprintf("aim %d move %d,%d buttons %08b", in.Aim, x, y, in.Buttons)
	if in.Order != rules.NoOrder || in.Reach != 0 {
		text += fmt.Sprintf(" order %d reach %d", in.Order, in.Reach)
	}
	return text
}

// String returns the comparison for people to read.
func (c *Comparison) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Client %d (player %d) predicted tick %d from the confirmed state of tick %d", c.Client, c.Player, c.Tick, c.BasisTick)
	if len(c.Differences) == 0 {
		return text.String() + ", and was right."
	}
	text.WriteString(".\nWhat it couldn't know:")
	for _, cause := range c.Causes {
		fmt.Fprintf(&text, "\n  tick %d: %s, player %d: %s", cause.Tick, cause.Cause, cause.Player, cause.Detail)
	}
	text.WriteString("\nWhat it got wrong:")
	for _, d := range c.Differences {
		fmt.Fprintf(&text, "\n  %-12s %-28s predicted %s, confirmed %s", d.Entity, d.Field, d.Predicted, d.Confirmed)
	}
	if c.More {
		text.WriteString("\n  and more")
	}
	return text.String()
}
