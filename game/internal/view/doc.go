// Package view draws scenes and bare maps with Ebitengine, into any rectangle of the screen.
//
// A frame takes three draw calls, and one more for each size of lettering. The first adds up the lights and the
// viewer's line of sight in a small light map. The second draws the ground from a cache of baked tiles. The third
// draws everything else from one atlas. The last two read the light map as they go, so that each pixel of the
// screen is covered once and no further pass is needed.
//
// The view keeps no history: particles are computed from an effect's age, so any moment can be drawn in any order.
package view
