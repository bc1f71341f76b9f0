// Package rectpack packs rectangles into one sheet with little waste, as a texture atlas needs.
//
// It keeps the sheet's maximal free rectangles, takes the tallest rectangle first, and puts each as near the top
// as it will go. Rectangles are never rotated, and the same input always gives the same layout.
// It imports the standard library alone.
package rectpack
