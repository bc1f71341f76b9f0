// Package art paints every picture in the game at start-up: the sprite atlas, the ground's textures and the
// application's icon. Shapes are signed distance fields measured in metres, which gives clean edges, bevels and
// glows at any resolution. Whatever has a front faces +X.
//
// A sprite has two layers. Its body is ordinary paint that the world's lights fall on. Its neon is light of its
// own, added on top, and is white wherever a team's colour is to tint it.
//
// It imports rectpack, and arena and terrain for their kinds. It never imports Ebitengine.
package art
