// Package heightmap turns the height files of other tools into terrain, and terrain into a grey PNG.
// It is apart from arena so that the browser's program carries no TIFF reader.
package heightmap
