package main

import (
	"fmt"

	"brickshark/viewer/game"
	"brickshark/viewer/viewlink"
)

// demos lists the games that have one, so that the welcome screen can offer them before the engine has arrived.
func demos(games *game.Set) string {
	list := "/** The games with a demo, and what links call each demo. */\nexport const DEMOS = [\n"
	for _, g := range games.Demonstrators() {
		terms := g.Terms()
		list += fmt.Sprintf("  { game: %q, title: %q, link: %q },\n", terms.Key, terms.Title, viewlink.DemoOf(terms.Key))
	}
	return list + "];\n"
}
