package hostconfig

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/netproto/secure"
)

const (
	version     = 2
	maxRotation = 256
	minIdleKick = time.Second
)

// Config is a server's settings. server.toml explains each.
type Config struct {
	Version               int                  `toml:"version"`
	Name                  string               `toml:"name"`
	Listen                string               `toml:"listen"`
	Web                   string               `toml:"web"`
	WebURL                string               `toml:"web_url"`
	WebProxies            []string             `toml:"web_proxies"`
	PublicAddress         string               `toml:"public_address"`
	MaxPlayers            int                  `toml:"max_players"`
	PasswordFile          string               `toml:"password_file"`
	Admins                []secure.Fingerprint `toml:"admins"`
	Bots                  int                  `toml:"bots"`
	BotsFill              bool                 `toml:"bots_fill"`
	BotSkill              string               `toml:"bot_skill"`
	Rotation              []string             `toml:"rotation"`
	Mode                  string               `toml:"mode"`
	RoundsPerMap          int                  `toml:"rounds_per_map"`
	IdleKick              Duration             `toml:"idle_kick"`
	ConnectionsPerAddress int                  `toml:"connections_per_address"`
	Sync                  string               `toml:"sync"`
	Record                bool                 `toml:"record"`
	Scan                  bool                 `toml:"scan"`
	Webhook               string               `toml:"webhook"`
	RequireSignatures     bool                 `toml:"require_signatures"`
	Metrics               string               `toml:"metrics"`
	Lists                 []string             `toml:"lists"`
	Unlisted              bool                 `toml:"unlisted"`
	Policy
	Limits

	// Password is read from PasswordFile, if there is one. Empty: anyone may join.
	Password string `toml:"-"`
	// Dir is the folder that the paths of maps are relative to.
	Dir string `toml:"-"`
}

// Default returns the settings of an empty file.
func Default() Config {
	return Config{
		Version: version, Name: "Hypersomnia server", Listen: fmt.Sprintf(":%d", discovery.DefaultPort), WebProxies: []string{},
		Policy:     defaultPolicy(),
		MaxPlayers: rules.MaxPlayers, Admins: []secure.Fingerprint{}, BotSkill: "normal",
		Rotation: []string{"arena"}, Mode: rules.Deathmatch.String(), RoundsPerMap: 2,
		IdleKick: Duration{5 * time.Minute}, ConnectionsPerAddress: 16, Sync: "auto", Record: true, Lists: []string{},
	}
}

// Title returns the name as players see it.
func (c *Config) Title() string { return sanitize.Line(c.Name, discovery.MaxTextBytes) }

// Duration is written like "90s" or "5m".
type Duration struct{ time.Duration }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Duration) UnmarshalText(text []byte) (err error) {
	if d.Duration, err = time.ParseDuration(word(string(text))); err != nil {
		return fmt.Errorf(`%.20q is not a duration like "90s" or "5m"`, text)
	}
	return nil
}

// MarshalText implements [encoding.TextMarshaler].
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// word is a choice as it is compared, however it was typed.
func word(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

// Stage is one entry of the rotation.
type Stage struct {
	Map  string // a built-in map's name, or a file
	Mode rules.Mode
}

// Stages returns the rotation of a checked Config.
func (c *Config) Stages() []Stage {
	fallback, _ := rules.ParseMode(c.Mode)
	stages := make([]Stage, len(c.Rotation))
	for i, entry := range c.Rotation {
		stages[i] = Stage{entry, fallback}
		if at := strings.LastIndexByte(entry, ':'); at >= 0 {
			if mode, err := rules.ParseMode(word(entry[at+1:])); err == nil {
				stages[i] = Stage{entry[:at], mode}
			}
		}
		if name := word(stages[i].Map); slices.Contains(arena.BuiltinNames(), name) && !isFile(c.Path(stages[i].Map)) {
			stages[i].Map = name
		}
	}
	return stages
}

// NeedRestart returns the keys that differ from those a server was started with, and that it can't change.
func (c *Config) NeedRestart(started *Config) []string {
	var keys []string
	for key, same := range map[string]bool{
		"web": c.Web == started.Web, "web_url": c.WebURL == started.WebURL, "web_proxies": slices.Equal(c.WebProxies, started.WebProxies),
		"public_address": c.PublicAddress == started.PublicAddress,
		"listen":         c.Listen == started.Listen, "bot_skill": c.BotSkill == started.BotSkill, "sync": c.Sync == started.Sync,
		"record": c.Record == started.Record, "scan": c.Scan == started.Scan, "webhook": c.Webhook == started.Webhook, "metrics": c.Metrics == started.Metrics,
		"lists": slices.Equal(c.Lists, started.Lists), "unlisted": c.Unlisted == started.Unlisted,
		"require_signatures":      c.RequireSignatures == started.RequireSignatures,
		"connections_per_address": c.ConnectionsPerAddress == started.ConnectionsPerAddress,
	} {
		if !same {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// keyError is a problem with one key's value.
type keyError struct {
	key   string
	cause error
}

func (e *keyError) Error() string { return e.key + ": " + e.cause.Error() }

// Check returns the first problem with the settings. It opens no file.
func (c *Config) Check() error {
	for _, check := range slices.Concat([]keyError{
		{"name", unless(c.Title() != "" && len(c.Name) <= discovery.MaxTextBytes, "want 1 to %d bytes of visible text", discovery.MaxTextBytes)},
		{"listen", errorOf(discovery.ParseListen(c.Listen))},
		{"web", checkWeb(c.Web)},
		{"web_url", checkWebURL(c.WebURL)},
		{"web_proxies", errorOf(c.Proxies())},
		{"public_address", checkPublicAddress(c.PublicAddress)},
		{"max_players", within(c.MaxPlayers, 1, rules.MaxPlayers)},
		{"bots", within(c.Bots, 0, rules.MaxPlayers)},
		{"bot_skill", errorOf(bot.ParseSkill(c.BotSkill))},
		{"rotation", checkRotation(c.Rotation)},
		{"mode", errorOf(rules.ParseMode(c.Mode))},
		{"rounds_per_map", within(c.RoundsPerMap, 0, 1000)},
		{"idle_kick", unless(c.IdleKick.Duration == 0 || c.IdleKick.Duration >= minIdleKick, `want "0s", or at least %q`, minIdleKick)},
		{"connections_per_address", within(c.ConnectionsPerAddress, 0, 1000)},
		{"sync", unless(c.Sync == "auto" || c.Sync == "state", `want "auto" or "state", not %q`, c.Sync)},
		{"lists", errorOf(lists.ParseURLs(c.Lists))},
		{"scan", unless(c.Record || !c.Scan, "there is nothing to scan unless record is true")},
		{"webhook", cmp.Or(checkWebURL(c.Webhook), unless(c.Scan || c.Webhook == "", "it tells of new cases, which needs scan = true"))},
		{"metrics", checkMetrics(c.Metrics)},
	}, c.policyChecks(), c.checks()) {
		if check.cause != nil {
			return &check
		}
	}
	return nil
}

func checkRotation(entries []string) error {
	for _, entry := range entries {
		name, mode, hasMode := strings.Cut(word(entry), ":")
		if _, err := rules.ParseMode(mode); hasMode && err != nil && slices.Contains(arena.BuiltinNames(), name) {
			return err
		}
		if strings.TrimSpace(name) == "" {
			return fmt.Errorf("%q names no map", entry)
		}
	}
	return unless(len(entries) > 0 && len(entries) <= maxRotation, "want 1 to %d maps", maxRotation)
}

func checkMetrics(addr string) error {
	if _, _, err := net.SplitHostPort(addr); addr != "" && err != nil {
		return errors.New(`want an address and port, as in "127.0.0.1:9415"`)
	}
	return nil
}

func within(value, lo, hi int) error {
	return unless(value >= lo && value <= hi, "%d is not between %d and %d", value, lo, hi)
}

func unless(ok bool, format string, args ...any) error {
	if ok {
		return nil
	}
	return fmt.Errorf(format, args...)
}

func errorOf[T any](_ T, err error) error { return err }
