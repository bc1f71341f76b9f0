package lab

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/run/lab/linkspec"
)

// Budget is a bound on a figure of the client report, such as late_inputs<=50.
type Budget struct {
	Key, Relation string
	Bound         float64
}

// ParseBudget reads a key, one of <= < >= > ==, and a number or a share.
func ParseBudget(text string) (Budget, error) {
	i := strings.IndexAny(text, "<>=")
	if i < 0 {
		return Budget{}, fmt.Errorf("%.40q is not a budget such as late_inputs<=50", text)
	}
	number := strings.TrimLeft(text[i:], "<>=")
	b := Budget{Key: strings.ToLower(strings.TrimSpace(text[:i])), Relation: strings.TrimSuffix(text[i:], number)}
	if b.Relation == "=" {
		b.Relation = "=="
	}
	var err error
	if number = strings.TrimSpace(number); strings.HasSuffix(b.Key, "_share") && strings.HasSuffix(number, "%") {
		b.Bound, err = linkspec.ParseShare(number)
	} else {
		b.Bound, err = strconv.ParseFloat(number, 64)
	}
	switch keys := FigureKeys(); {
	case !slices.Contains(keys, b.Key):
		if near, ok := userfiles.Nearest(b.Key, keys); ok {
			return b, fmt.Errorf("a client's report has no figure %.40q; did you mean %q?", b.Key, near)
		}
		return b, fmt.Errorf("a client's report has no figure %.40q: choose from %s", b.Key, strings.Join(keys, ", "))
	case !slices.Contains([]string{"<=", "<", ">=", ">", "=="}, b.Relation):
		return b, fmt.Errorf("%.40q is not one of <=, <, >=, > and ==", b.Relation)
	case err != nil || math.IsNaN(b.Bound):
		return b, fmt.Errorf("%.40q is not a number, such as 50 or 0.25", number)
	}
	return b, nil
}

// String is the reverse of ParseBudget.
func (b Budget) String() string {
	return b.Key + b.Relation + strconv.FormatFloat(b.Bound, 'f', -1, 64)
}

// judge adds a problem if a client's value breaks the budget.
func (b Budget) judge(problems []string, index int, value float64, when string) []string {
	if value < b.Bound && b.Relation[0] == '<' || value > b.Bound && b.Relation[0] == '>' || value == b.Bound && strings.HasSuffix(b.Relation, "=") {
		return problems
	}
	return append(problems, fmt.Sprintf("client %d broke %v%s with %v", index, b, when, value))
}

// figureFields finds the numbers of the client report by their JSON keys, so a new one needs no second list.
func figureFields() []reflect.StructField {
	return slices.DeleteFunc(reflect.VisibleFields(reflect.TypeFor[ClientReport]()), func(f reflect.StructField) bool {
		return f.Tag.Get("json") == "" || f.Type.Kind() > reflect.Float64
	})
}

// FigureKeys lists the keys of the client report that hold a number, or true or false.
func FigureKeys() (keys []string) {
	for _, f := range figureFields() {
		keys = append(keys, f.Tag.Get("json"))
	}
	return keys
}

// Figure returns the value of one of FigureKeys. True is 1.
func (c *ClientReport) Figure(key string) float64 {
	v := reflect.ValueOf(c).Elem().FieldByIndex(figureFields()[slices.Index(FigureKeys(), key)].Index)
	switch {
	case v.Kind() != reflect.Bool:
		return v.Convert(reflect.TypeFor[float64]()).Float()
	case v.Bool():
		return 1
	default:
		return 0
	}
}
