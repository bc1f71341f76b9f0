package scenario

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/sim/rules"
)

// buttons are in the order of their bits.
var buttons = []string{"fire", "sprint", "dash", "reload", "use", "throw", "swap", "steady"}

// directions are a push of the stick along one axis.
var directions = []struct {
	name string
	x, y int
}{
	{"up", 0, -2}, {"down", 0, 2}, {"left", -2, 0}, {"right", 2, 0},
	{"half-up", 0, -1}, {"half-down", 0, 1}, {"half-left", -1, 0}, {"half-right", 1, 0},
}

// parseMove reads a time and all that is held from then on, such as "1.5s up right aim=90 fire".
func parseMove(line string) (move lab.Move, err error) {
	when, held, _ := strings.Cut(strings.Join(strings.Fields(word(line)), " "), " ")
	if move.At, err = parseTime(when); err != nil {
		return move, err
	}
	if move.Bot = held == "bot"; move.Bot {
		return move, nil
	}
	for w := range strings.FieldsSeq(held) {
		if !hold(&move.Input, w) {
			return move, fmt.Errorf("%.40q is not up, down, left, right, aim=DEGREES, order=N, reach=N, %s, or bot by itself", w, strings.Join(buttons, ", "))
		}
	}
	return move, nil
}

func hold(in *rules.Input, word string) bool {
	for _, d := range directions {
		if x, y := in.Move.Axes(); d.name == word {
			in.Move = rules.MoveOf(x+d.x, y+d.y)
			return true
		}
	}
	if i := slices.Index(buttons, word); i >= 0 {
		in.Buttons |= 1 << i
		return true
	}
	key, value, _ := strings.Cut(word, "=")
	number, err := strconv.ParseFloat(value, 64)
	isBelow := func(count float64) bool { return number >= 0 && number < count && number == math.Floor(number) }
	switch {
	case err != nil:
		return false
	case key == "aim" && math.Abs(number) <= 360:
		in.Aim = rules.Aim(math.Round((number+360)/360*rules.AimSteps)) % rules.AimSteps
	case key == "order" && isBelow(float64(rules.OrderCount)):
		in.Order = rules.Order(number)
	case key == "reach" && isBelow(rules.ReachCount):
		in.Reach = uint8(number)
	default:
		return false
	}
	return true
}

func formatMove(move lab.Move) string {
	words, in := []string{lab.Duration(move.At).String()}, move.Input
	if move.Bot {
		return words[0] + " bot"
	}
	x, y := in.Move.Axes()
	for _, d := range directions {
		if d.x != 0 && d.x == x || d.y != 0 && d.y == y {
			words = append(words, d.name)
		}
	}
	if in.Aim != 0 {
		words = append(words, "aim="+strconv.FormatFloat(math.Round(float64(in.Aim)*36000/rules.AimSteps)/100, 'f', -1, 64))
	}
	for i, name := range buttons {
		if in.Buttons&(1<<i) != 0 {
			words = append(words, name)
		}
	}
	if in.Order != 0 {
		words = append(words, fmt.Sprint("order=", uint8(in.Order)))
	}
	if in.Reach != 0 {
		words = append(words, fmt.Sprint("reach=", in.Reach))
	}
	return strings.Join(words, " ")
}
