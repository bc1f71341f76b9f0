package cheat

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hypersomnia/game/internal/record/detect"
	"hypersomnia/game/internal/sim/rules"
)

// Cheat is a kind of cheat, in one of its variants.
type Cheat struct {
	Kind detect.Kind
	// Variant is empty for the blatant one.
	Variant string
}

// behaviour is what a cheat does. It has one of these parts.
type behaviour struct {
	Cheat
	// aim and fire replace the user's aim and trigger, and reveal says whom to draw through walls.
	aim       func(*Player, *rules.World, rules.Input) rules.Aim
	fire      func(*Player, *rules.World, rules.Input) bool
	reveal    func(*Player, *rules.World) uint64
	overclock float64
	// silent leaves the user's cursor where it is, whatever aim is sent.
	silent bool
}

var behaviours = [...]behaviour{
	{Cheat: Cheat{detect.Aimbot, ""}, aim: (*Player).lock},
	{Cheat: Cheat{detect.Aimbot, "subtle"}, aim: (*Player).assist},
	{Cheat: Cheat{detect.Aimbot, "glide"}, aim: (*Player).glide},
	{Cheat: Cheat{detect.Aimbot, "sometimes"}, aim: (*Player).lockSometimes},
	{Cheat: Cheat{detect.Aimbot, "strokes"}, aim: (*Player).playStrokes},
	{Cheat: Cheat{detect.Aimbot, "silent"}, aim: (*Player).bendShots, silent: true},
	{Cheat: Cheat{detect.Aimbot, "sticky"}, aim: (*Player).stick},
	{Cheat: Cheat{detect.Triggerbot, ""}, fire: (*Player).fireOnTouch},
	{Cheat: Cheat{detect.Triggerbot, "subtle"}, fire: (*Player).fireSoonAfter},
	{Cheat: Cheat{detect.Triggerbot, "helper"}, fire: (*Player).fireAsWell},
	{Cheat: Cheat{detect.Wallhack, ""}, reveal: (*Player).revealAll},
	{Cheat: Cheat{detect.Wallhack, "subtle"}, reveal: (*Player).revealComing},
	{Cheat: Cheat{detect.Wallhack, "glance"}, reveal: (*Player).revealBriefly},
	{Cheat: Cheat{detect.Speedhack, ""}, overclock: 0.5},
	{Cheat: Cheat{detect.Speedhack, "subtle"}, overclock: 0.03},
}

// All returns every cheat.
func All() (all []Cheat) {
	for _, b := range behaviours {
		all = append(all, b.Cheat)
	}
	return all
}

// behaviour returns the cheat's row. One that doesn't exist does nothing.
func (c Cheat) behaviour() behaviour {
	if i := slices.Index(All(), c); i >= 0 {
		return behaviours[i]
	}
	return behaviour{}
}

// String returns KIND or KIND:VARIANT.
func (c Cheat) String() string { return strings.TrimSuffix(c.Kind.String()+":"+c.Variant, ":") }

// Parse reads PLAYER=KIND or PLAYER=KIND:VARIANT.
func Parse(text string) (rules.PlayerID, Cheat, error) {
	number, name, _ := strings.Cut(text, "=")
	player, err := strconv.ParseUint(number, 10, 8)
	if err != nil || player >= rules.MaxPlayers {
		return 0, Cheat{}, fmt.Errorf("the cheat %q must start with a player's number, 0 to %d, as in 0=aimbot", text, rules.MaxPlayers-1)
	}
	var names []string
	for _, c := range All() {
		if names = append(names, c.String()); c.String() == name {
			return rules.PlayerID(player), c, nil
		}
	}
	return 0, Cheat{}, fmt.Errorf("there is no cheat %q: choose one of %s", name, strings.Join(names, ", "))
}

// Overclock returns the share by which the client's input clock runs fast.
func (c Cheat) Overclock() float64 { return c.behaviour().overclock }
