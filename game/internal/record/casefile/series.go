package casefile

import (
	"slices"

	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/record/recording"
)

// maxPoints keeps a long recording's plots small. Quartiles still use every value.
const maxPoints = 300

// Series is one measure of a player through a recording, beside everybody else's. The casebook stores it as JSON.
type Series struct {
	Title string `json:"title"`
	Unit  string `json:"unit"`
	// Top is the highest value worth telling apart.
	Top  float64        `json:"top"`
	From recording.Tick `json:"from_tick"`
	To   recording.Tick `json:"to_tick"`
	// Points are pairs of a tick and a value.
	Points [][2]float64 `json:"points"`
	Own    Quartiles    `json:"own"`
	Others Quartiles    `json:"others"`
}

// Quartiles sum up some values.
type Quartiles struct {
	Count  int     `json:"count"`
	Low    float64 `json:"low"`
	Median float64 `json:"median"`
	High   float64 `json:"high"`
}

func quartilesOf(points []detect.Point) Quartiles {
	if len(points) == 0 {
		return Quartiles{}
	}
	values := make([]float64, len(points))
	for i, p := range points {
		values[i] = round(p.Value)
	}
	slices.Sort(values)
	return Quartiles{len(values), values[len(values)/4], values[len(values)/2], values[len(values)*3/4]}
}

// Series returns what there is to plot of one of the case's players.
func (c *Case) Series(player *detect.Player) []Series {
	series := func(title, unit string, top float64, of func(*detect.Player) []detect.Point) Series {
		var others []detect.Point
		for i := range c.Players {
			if &c.Players[i] != player {
				others = append(others, of(&c.Players[i])...)
			}
		}
		own := of(player)
		s := Series{Title: title, Unit: unit, Top: top, From: c.File.First, To: c.File.Last, Own: quartilesOf(own), Others: quartilesOf(others)}
		for i := 0; i < len(own); i += 1 + len(own)/maxPoints {
			s.Points = append(s.Points, [2]float64{float64(own[i].At), round(own[i].Value)})
		}
		return s
	}
	return []Series{
		series("Aim error at each shot", "°", 12, func(p *detect.Player) []detect.Point { return p.AimError }),
		series("Reaction time", " ms", 1200, func(p *detect.Player) []detect.Point { return p.Reaction }),
	}
}
