// Package render draws scenes and bare maps with Ebitengine, into any rectangle of the screen.
//
// A frame takes four draw calls, lettering aside. The first clears a small light map, and the second adds up the lights
// and what the viewer can't see in it. The third draws the ground from a cache of baked tiles. The fourth
// draws everything else from one atlas. The last two read the light map as they go, so that each pixel of the
// screen is covered once and no further pass is needed. A lower Quality draws the lights or the whole world into a
// smaller image, and stretches that. A map's own images, while in view, split the fourth call.
//
// The view keeps no history: particles are computed from an effect's age, so any moment can be drawn in any order.
package render
