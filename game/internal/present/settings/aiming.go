package settings

import "cmp"

// Limits of the settings for aiming.
const (
	MinSensitivity, MaxSensitivity = 0.2, 4
	MinCrosshair, MaxCrosshair     = 0.5, 2.5
)

// Mouse is how the mouse responds in play.
type Mouse struct {
	Sensitivity float64 `toml:"sensitivity" comment:"From 0.2 to 4 times the desktop's speed. It needs capture_pointer."`
}

// Crosshair is how the crosshair looks.
type Crosshair struct {
	Shape  string  `toml:"shape" comment:"cross, circle or dot."`
	Colour string  `toml:"colour" comment:"white, green, yellow, cyan, magenta or red."`
	Size   float64 `toml:"size" comment:"From 0.5 to 2.5."`
	Spread bool    `toml:"spread" comment:"Open as wide as the next shot may stray."`
}

// The values of Crosshair.Shape.
const (
	CrossShape  = "cross"
	CircleShape = "circle"
	DotShape    = "dot"
)

// CrosshairShapes lists the values of Crosshair.Shape.
func CrosshairShapes() []string { return []string{CrossShape, CircleShape, DotShape} }

// CrosshairColours lists the values of Crosshair.Colour.
func CrosshairColours() []string {
	return []string{"white", "green", "yellow", "cyan", "magenta", "red"}
}

// DefaultCrosshair is the one that a new player starts with.
func DefaultCrosshair() Crosshair {
	return Crosshair{Shape: CrossShape, Colour: "white", Size: 1, Spread: true}
}

func (c *Crosshair) check() *problem {
	return cmp.Or(
		among("shape", &c.Shape, CrosshairShapes()...),
		among("colour", &c.Colour, CrosshairColours()...),
		within("size", c.Size, MinCrosshair, MaxCrosshair),
	)
}
