package hand

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"hypersomnia/game/internal/base/userfiles"
)

// Limits of a file of strokes.
const (
	MaxFileBytes = 32 << 20
	// maxNumber bounds each time, in milliseconds, and each place, in pixels.
	maxNumber = 1e6
	// maxTitleLines is how far down the header may be.
	maxTitleLines = 20
)

// The columns, in the order of a row's cells once they are found.
var columns = [...]string{"person", "stroke", "ms", "x", "y", "hold_ms"}

// Load reads a file of recorded strokes, and returns its people in the order in which they first appear.
func Load(path string) ([]*Person, error) {
	text, err := userfiles.ReadText(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	people, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return people, nil
}

// table is the rows of a file that come after its header.
type table struct {
	*csv.Reader
	places [len(columns)]int
}

// findHeader tries each separator that spreadsheets write, until a line names every column.
func findHeader(text []byte) (*table, error) {
	for _, separator := range ",;\t|" {
		t := &table{Reader: csv.NewReader(bytes.NewReader(text))}
		t.Comma, t.FieldsPerRecord, t.LazyQuotes, t.ReuseRecord = separator, -1, true, true
		for range maxTitleLines {
			cells, _ := t.Read() // what can't be read is no header
			for i, name := range columns {
				t.places[i] = slices.IndexFunc(cells, func(cell string) bool {
					return strings.EqualFold(strings.ReplaceAll(strings.TrimSpace(cell), " ", "_"), name)
				})
			}
			if !slices.Contains(t.places[:], -1) {
				return t, nil
			}
		}
	}
	return nil, fmt.Errorf("none of the first %d lines is a header with the columns %s", maxTitleLines, strings.Join(columns[:], ","))
}

// row is one point of a stroke.
type row struct {
	person string
	stroke float64
	point
	hold float64
}

// next returns the next row that isn't empty, or io.EOF.
func (t *table) next() (r row, err error) {
	var cells []string
	for !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" }) {
		if cells, err = t.Read(); err != nil {
			return r, err
		}
	}
	var (
		texts   [len(columns)]string
		numbers [len(columns)]float64
	)
	for i, place := range t.places {
		if place < len(cells) {
			texts[i] = strings.TrimSpace(cells[place])
		}
		if texts[i] == "" {
			return r, t.errorf("there is no %s", columns[i])
		}
		if i == 0 {
			continue
		}
		if numbers[i], err = strconv.ParseFloat(texts[i], 64); err != nil || !(math.Abs(numbers[i]) <= maxNumber) {
			return r, t.errorf("%s is %.20q: write a number such as -12.5, up to %d", columns[i], texts[i], int(maxNumber))
		}
	}
	if numbers[5] < 0 {
		return r, t.errorf("hold_ms is negative")
	}
	return row{texts[0], numbers[1], point{numbers[2] / 1000, complex(numbers[3], numbers[4])}, numbers[5] / 1000}, nil
}

func (t *table) errorf(format string, args ...any) error {
	line, _ := t.FieldPos(0)
	return fmt.Errorf("line %d: %s", line, fmt.Sprintf(format, args...))
}

func parse(text []byte) ([]*Person, error) {
	t, err := findHeader(text)
	if err != nil {
		return nil, err
	}
	var (
		order   [][2]string
		strokes = map[[2]string]*Stroke{}
	)
	for {
		r, err := t.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		name := [2]string{r.person, fmt.Sprint(r.stroke)}
		s := strokes[name]
		if s == nil {
			s = &Stroke{hold: r.hold}
			strokes[name], order = s, append(order, name)
		} else if r.seconds < s.Seconds() {
			return nil, t.errorf("ms goes back within stroke %v of %.20q: sort the rows by person, stroke and ms", r.stroke, r.person)
		}
		s.path = append(s.path, r.point)
	}
	var people []*Person
	byName := map[string]*Person{}
	for _, name := range order {
		if byName[name[0]] == nil {
			byName[name[0]] = &Person{Name: name[0]}
			people = append(people, byName[name[0]])
		}
		byName[name[0]].add(*strokes[name])
	}
	for _, p := range people {
		if p.sort(); len(p.strokes) == 0 {
			return nil, fmt.Errorf("%.20q has no stroke that takes time and moves by a pixel", p.Name)
		}
	}
	if len(people) == 0 {
		return nil, errors.New("there are no strokes under the header")
	}
	return people, nil
}
