package chat

import (
	"strings"
	"unicode"
)

// sentences is our own wording for the keys that servers send most.
var sentences = map[string]string{
	"chat.type.text":                    "<%s> %s",
	"chat.type.emote":                   "* %s %s",
	"chat.type.announcement":            "[%s] %s",
	"chat.type.admin":                   "[%s: %s]",
	"chat.type.achievement":             "%s achieved %s",
	"chat.type.achievement.taken":       "%s no longer has the achievement %s",
	"multiplayer.player.joined":         "%s joined",
	"multiplayer.player.joined.renamed": "%s joined, who used to be %s",
	"multiplayer.player.left":           "%s left",
	"gameMode.changed":                  "You are in another game mode now",
	"disconnect.genericReason":          "%s",
	"disconnect.spam":                   "Disconnected for chatting too fast",
	"disconnect.timeout":                "The connection went silent",
	"build.tooHigh":                     "Nothing can be built above %s",
	"tile.bed.noSleep":                  "It is not night, so you cannot sleep",
	"tile.bed.notSafe":                  "Monsters are too close for sleep",
	"tile.bed.notValid":                 "Your bed is gone or blocked",
	"tile.bed.occupied":                 "Someone is in this bed",

	"commands.message.display.incoming": "%s, to you: %s",
	"commands.message.display.outgoing": "You, to %s: %s",
	"commands.generic.notFound":         "There is no such command",
	"commands.generic.permission":       "You may not use this command",
	"commands.generic.player.notFound":  "There is no such player",
	"commands.generic.usage":            "Write it as: %s",
	"commands.op.success":               "%s is an operator now",
	"commands.deop.success":             "%s is no longer an operator",
	"commands.time.set":                 "The time is now %s",
	"commands.tp.success":               "Moved %s to %s",
	"commands.tp.success.coordinates":   "Moved %s to %s, %s, %s",
	"commands.give.success":             "%3$s got %2$s of %1$s",
	"commands.gamemode.success.self":    "Switched to %s",
	"commands.gamemode.success.other":   "Switched %s to %s",
	"commands.kill.successful":          "%s was killed by command",
	"commands.kick.success":             "Disconnected %s",
	"commands.ban.success":              "%s is banned now",
	"commands.weather.clear":            "The sky clears",
	"commands.weather.rain":             "It starts to rain",
	"commands.weather.thunder":          "A storm begins",
}

// deaths has what follows "death.attack." in a key. Arguments name the victim, then who was involved, then their weapon.
var deaths = map[string]string{
	"generic": "died", "fall": "died of a fall", "outOfWorld": "died in the void", "lightningBolt": "died of lightning",
	"inFire": "died in a fire", "onFire": "died of burns", "lava": "died in lava", "inWall": "died inside a block",
	"drown": "died under water", "starve": "died of hunger", "cactus": "died on a cactus",
	"explosion": "died in an explosion", "magic": "died of magic", "indirectMagic": "died of magic",
	"wither": "died of withering", "anvil": "died under an anvil", "fallingBlock": "died under a block",
	"mob": "died in a fight", "player": "died in a fight", "arrow": "died of an arrow", "fireball": "died of a fireball",
	"thrown": "died of something thrown", "thorns": "died of thorns",
}

// wordingOf is the sentence for a key that comes with so many arguments.
func wordingOf(key string, arguments int) (sentence string, known bool) {
	if sentence, known = sentences[key]; known {
		return sentence, true
	}
	parts := strings.SplitN(key, ".", 5)
	if len(parts) < 2 {
		return "", false
	}
	involved := [...]string{"", "", " (%s)", " (%s, with %s)"}[min(arguments, 3)]
	switch family, last := parts[0], parts[len(parts)-1]; {
	case family == "death" && parts[1] == "fell":
		return "%s " + deaths["fall"] + involved, true
	case family == "death" && len(parts) > 2 && deaths[parts[2]] != "":
		return "%s " + deaths[parts[2]] + involved, true
	case arguments > 0:
		return "", false
	case len(parts) == 2 && (family == "container" || family == "achievement" || family == "gameMode"):
		return spaced(last), true
	case len(parts) == 3 && family == "entity" && last == "name":
		return spaced(parts[1]), true
	}
	return "", false
}

// spaced makes "Mine wood" of "mineWood".
func spaced(word string) string {
	var words strings.Builder
	for i, r := range word {
		if i == 0 {
			words.WriteRune(unicode.ToUpper(r))
			continue
		}
		if unicode.IsUpper(r) {
			words.WriteByte(' ')
		}
		words.WriteRune(unicode.ToLower(r))
	}
	return words.String()
}
