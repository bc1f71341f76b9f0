package hosting

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/run/hosting/hostconfig"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/game/internal/sim/rules"
)

// rotation chooses the maps.
type rotation struct {
	stages  []hostconfig.Stage // with paths resolved
	rounds  uint32
	limits  hostconfig.Limits
	next    int
	current hostconfig.Stage
	retryAt uint32 // the round count before which a failed change is not tried again
}

func newRotation(config *hostconfig.Config) *rotation {
	r := &rotation{stages: config.Stages(), rounds: uint32(config.RoundsPerMap), limits: config.Limits}
	for i := range r.stages {
		stage := &r.stages[i]
		if path, ok := findMap(stage.Map); ok && !exists(config.Path(stage.Map)) || isBuiltin(stage.Map) {
			stage.Map = path
		} else {
			stage.Map = config.Path(stage.Map)
		}
	}
	return r
}

// besides returns the stages that are not among some others, each once.
func (r *rotation) besides(others []hostconfig.Stage) []hostconfig.Stage {
	return slices.DeleteFunc(r.upcoming(len(r.stages)), func(s hostconfig.Stage) bool { return slices.Contains(others, s) })
}

// tryStages loads each, so that a bad one is found now and not at night.
func tryStages(stages []hostconfig.Stage) error {
	for _, stage := range stages {
		if _, err := match.Load(stage.Map, stage.Mode, 0); err != nil {
			return fmt.Errorf("rotation: %w", err)
		}
	}
	return nil
}

func isBuiltin(name string) bool { return slices.Contains(arena.BuiltinNames(), name) }

func exists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// findMap looks among the built-in maps and in the maps folder, and nowhere else.
func findMap(name string) (string, bool) {
	if isBuiltin(name) {
		return name, true
	}
	path := userfiles.Data("maps", strings.TrimSuffix(name, arena.Extension)+arena.Extension)
	return path, filepath.IsLocal(name) && exists(path)
}

// mapName is how admins and players name a built-in map or a file.
func mapName(path string) string { return strings.TrimSuffix(filepath.Base(path), arena.Extension) }

// paths returns the maps that can be asked for by name: built in, in the maps folder, or in the rotation.
// Nobody is given the run of the server's disk.
func (r *rotation) paths() []string {
	paths := arena.BuiltinNames()
	files, _ := os.ReadDir(userfiles.Data("maps")) // the folder is optional
	for _, file := range files {
		if path := userfiles.Data("maps", file.Name()); filepath.Ext(path) == arena.Extension && exists(path) {
			paths = append(paths, path)
		}
	}
	for _, stage := range r.stages {
		paths = append(paths, stage.Map)
	}
	return paths
}

func (r *rotation) names() (names []string) {
	for _, path := range r.paths() {
		if name := mapName(path); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (r *rotation) named(name string) (string, error) {
	for _, path := range r.paths() {
		if mapName(path) == name {
			return path, nil
		}
	}
	return "", fmt.Errorf("there is no map %q", name)
}

// ahead returns the stages in the order in which they would come.
func (r *rotation) ahead() []hostconfig.Stage {
	return slices.Concat(r.stages[r.next:], r.stages[:r.next])
}

// enter notes what is played now, and how many of the stages ahead that has used up.
func (r *rotation) enter(stage hostconfig.Stage, used int) {
	r.current, r.retryAt, r.next = stage, 0, (r.next+used)%len(r.stages)
}

// upcoming returns up to n different stages, in the order in which they would come.
func (r *rotation) upcoming(n int) (stages []hostconfig.Stage) {
	for _, stage := range r.ahead() {
		if len(stages) < n && !slices.Contains(stages, stage) {
			stages = append(stages, stage)
		}
	}
	return stages
}

// skipTo makes a stage the next, if the rotation still has it.
func (r *rotation) skipTo(stage hostconfig.Stage) {
	if i := slices.Index(r.ahead(), stage); i >= 0 {
		r.next = (r.next + i) % len(r.stages)
	}
}

// over reports whether the map's last match has ended. In a ruleset that has no matches, any round can be the last.
func (r *rotation) over(w *rules.World) bool {
	onlyMap := len(r.stages) == 1 && r.stages[0] == r.current
	return r.rounds > 0 && !onlyMap && w.Match().Stats.Rounds >= max(r.rounds, r.retryAt) && (w.MatchOver() || !w.Has(rules.Matches))
}

// due reports, once, that the results of the map's last match have been shown.
func (r *rotation) due(w *rules.World) bool {
	m := w.Match()
	if !r.over(w) || m.Phase == rules.Results && m.PhaseEnds > m.Tick+housekeepingTicks {
		return false
	}
	r.retryAt = m.Stats.Rounds + 1
	return true
}
