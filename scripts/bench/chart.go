package main

import (
	"fmt"
	"html"
	"slices"
	"strings"
)

const (
	chartWidth = 940
	chartTop   = 70
	barsLeft   = 420
	barsWidth  = 380
	barHeight  = 13
	rowHeight  = 40

	steadyColor   = "#0b6bcb"
	officialColor = "#b4bac2"
)

// chart draws a pair of bars for each comparison. Each pair has its own scale, on which the longer bar is full.
func chart(r results) string {
	rows := slices.DeleteFunc(slices.Concat(headlines(), everyday, deployments), func(at ref) bool { return r.gain(at, samples.seconds) == 0 })
	height := chartTop + len(rows)*rowHeight + 6
	var svg strings.Builder
	bar := func(x, y int, width float64, color string) {
		fmt.Fprintf(&svg, `<rect x="%d" y="%d" width="%.1f" height="%d" fill="%s"/>`+"\n", x, y, width, barHeight, color)
	}
	text := func(x float64, y int, attributes, words string) {
		fmt.Fprintf(&svg, `<text x="%.1f" y="%d" fill="#1f2328" %s>%s</text>`+"\n", x, y, attributes, html.EscapeString(words))
	}
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="Helvetica, Arial, sans-serif">`+"\n", chartWidth, height)
	fmt.Fprintf(&svg, `<rect width="%d" height="%d" fill="#ffffff"/>`+"\n", chartWidth, height)
	text(16, 26, `font-size="16" font-weight="bold"`, "Steady and the official providers on the sandbox")
	text(16, 48, `font-size="12"`, "Medians, default settings. Each pair has its own scale.")
	bar(barsLeft, 37, barHeight, officialColor)
	text(barsLeft+20, 48, `font-size="12"`, string(official))
	bar(barsLeft+90, 37, barHeight, steadyColor)
	text(barsLeft+110, 48, `font-size="12"`, string(steady))

	for i, at := range rows {
		y, ours, theirs := chartTop+i*rowHeight, r.of(at, steady).seconds(), r.of(at, official).seconds()
		draw := func(y int, value float64, color string) {
			width := max(1, barsWidth*value/max(ours, theirs))
			bar(barsLeft, y, width, color)
			text(barsLeft+width+6, y+barHeight-2, `font-size="12"`, seconds(value))
		}
		text(16, y+barHeight+5, `font-size="13"`, at.work)
		draw(y, theirs, officialColor)
		draw(y+barHeight+2, ours, steadyColor)
		text(chartWidth-16, y+barHeight+6, `font-size="15" font-weight="bold" text-anchor="end"`, times(theirs/ours))
	}
	return svg.String() + "</svg>\n"
}
