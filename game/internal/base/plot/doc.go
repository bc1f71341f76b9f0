// Package plot draws the charts of the HTML reports as inline SVG, for a dark page. A chart
// needs no script and no style sheet, and all of its text is escaped.
package plot
