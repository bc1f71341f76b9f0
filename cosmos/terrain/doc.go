// Package terrain holds a map's heightfield and ground layer, the generator of
// their shapes, and their lossless encodings. All of it is integer arithmetic,
// so every CPU samples, generates and decodes the same terrain. It imports
// cosmos/fixed and the standard library.
package terrain
