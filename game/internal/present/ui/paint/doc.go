// Package paint draws display lists with Ebitengine, and measures text for the
// widgets that make them. Shapes are triangles with feathered edges, so they are
// sharp at any scale and batch with the glyphs.
package paint
