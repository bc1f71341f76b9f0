package admin

import (
	"fmt"
	"slices"
	"strings"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
)

// chooseMap reads a map's name, which may have spaces, and perhaps a mode after a space or a colon. All the
// words are tried as a name first, so that a map may be called "Night Raid", and exact names before other letter cases.
func chooseMap(words, maps []string) (name, mode string, err error) {
	typed := strings.Join(words, " ")
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		for _, end := range []int{len(typed), max(strings.LastIndexAny(typed, " :"), 0)} {
			i := slices.IndexFunc(maps, func(name string) bool { return same(name, strings.TrimSuffix(typed[:end], arena.Extension)) })
			mode = strings.ToLower(strings.TrimLeft(typed[end:], " :"))
			if _, err := rules.ParseMode(mode); i >= 0 && (mode == "" || err == nil) {
				return maps[i], mode, nil
			}
		}
	}
	if end := strings.LastIndexAny(typed, " :"); end > 0 && slices.Contains(maps, typed[:end]) {
		_, err := rules.ParseMode(typed[end+1:])
		return "", "", err
	}
	if guess, ok := userfiles.Nearest(typed, maps); ok {
		return "", "", fmt.Errorf("there is no map %q; did you mean %q?", typed, guess)
	}
	const shown = 12
	return "", "", fmt.Errorf("there is no map %q; this server has %s", typed, strings.Join(maps[:min(len(maps), shown)], ", "))
}
