package settings

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/bot"
	"hypersomnia/game/internal/sim/rules"
)

// Version is that of the file's format.
const Version = 2

// Limits of the settings.
const (
	MaxNameBytes    = rules.MaxNameBytes
	MaxAddressBytes = 260
	MaxFavourites   = 64
	MaxRecent       = 16
	MaxLists        = 8
	MaxBots         = rules.MaxPlayers - 1
	MinScale        = 0.75
	MaxScale        = 1.5
	MinRenderScale  = 0.5
	MinWidth        = 640
	MinHeight       = 360

	maxPixels = 16384
)

// Settings is everything that persists between runs.
type Settings struct {
	Version       int       `toml:"version"`
	Name          string    `toml:"name"`
	Party         string    `toml:"party" comment:"Players who give the same word here are kept on one team."`
	Volume        float64   `toml:"volume" comment:"From 0 to 1."`
	Record        bool      `toml:"record" comment:"Record each session for the replay viewer."`
	OfferTraining bool      `toml:"offer_training" comment:"Offer the training course on the main menu, as at the first start."`
	Favourites    []string  `toml:"favourites" comment:"Servers for the join screen, as HOST, HOST:PORT or an invite."`
	Recent        []string  `toml:"recent" comment:"The servers last joined, the newest first."`
	Lists         []string  `toml:"lists" comment:"The URLs of server lists, for joining and hosting."`
	Display       Display   `toml:"display"`
	Sound         Sound     `toml:"sound" comment:"Each is a share of volume, from 0 to 1."`
	Mouse         Mouse     `toml:"mouse"`
	Crosshair     Crosshair `toml:"crosshair"`
	Loadout       Loadout   `toml:"loadout" comment:"What you spawn with, by the weapons' names. An empty one is the match's default."`
	Match         LastMatch `toml:"match" comment:"The last match set up from the menu."`
	Host          Hosting   `toml:"host" comment:"The options of the Host screen."`
	Gamepad       Gamepad   `toml:"gamepad"`
	Keys          Bindings  `toml:"keys" comment:"Keys are named after their places on a US keyboard. Up to four for each action."`
}

// Display is how the game looks.
type Display struct {
	Fullscreen  bool    `toml:"fullscreen"`
	Width       int     `toml:"width"`
	Height      int     `toml:"height"`
	VSync       bool    `toml:"vsync"`
	MaxFPS      int     `toml:"max_fps" comment:"From 10 to 1000."`
	Scale       float64 `toml:"ui_scale" comment:"From 0.75 to 1.5."`
	ColourBlind bool    `toml:"colour_blind" comment:"Team colours that all kinds of colour vision tell apart."`
	AstralBody  bool    `toml:"astral_body" comment:"Show where the server last confirmed you."`
	Minimap     bool    `toml:"minimap"`

	RenderScale    float64 `toml:"render_scale" comment:"How finely the world is drawn, from 0.5 to 1. With 0 the game chooses."`
	Lighting       string  `toml:"lighting" comment:"high or low. With auto the game chooses."`
	CapturePointer bool    `toml:"capture_pointer" comment:"Keep the mouse in the window during play."`
	NetGraph       bool    `toml:"net_graph" comment:"Show the last seconds of your link during a match."`
	DeathReplay    bool    `toml:"death_replay" comment:"Show your death again from the killer's side, in modes where you come back."`
}

// Sound is the loudness of each kind of sound, as a share of Settings.Volume.
type Sound struct {
	Effects   float64 `toml:"effects"`
	Music     float64 `toml:"music"`
	Interface float64 `toml:"interface"`
}

// The values of Display.Lighting.
const (
	AutoLighting = "auto"
	HighLighting = "high"
	LowLighting  = "low"
)

func (d *Display) checkQuality() *problem {
	if p := among("lighting", &d.Lighting, AutoLighting, HighLighting, LowLighting); p != nil {
		return p
	}
	p := within("render_scale", d.RenderScale, MinRenderScale, 1)
	if p == nil || d.RenderScale == 0 {
		return nil
	}
	p.cause += ", or 0 for automatic"
	return p
}

// Resize sets the window's size, as nearly as the limits allow.
func (d *Display) Resize(width, height int) {
	d.Width, d.Height = min(max(width, MinWidth), maxPixels), min(max(height, MinHeight), maxPixels)
}

// LastMatch is what the menus last started.
type LastMatch struct {
	Map      string     `toml:"map"`
	Mode     string     `toml:"mode"`
	Bots     int        `toml:"bots"`
	Skill    string     `toml:"skill"`
	Port     int        `toml:"port" comment:"The UDP port for hosting."`
	Announce Announcing `toml:"announce" comment:"What hosting tells your lists: off, unlisted or listed."`
}

// Announcing is what a game hosted from the menu tells the player's lists.
type Announcing string

// The ways of announcing.
const (
	Unannounced Announcing = "off"
	Unlisted    Announcing = "unlisted" // friends get an invite
	Listed      Announcing = "listed"
)

func (a Announcing) String() string { return string(a) }

func parseAnnouncing(word string) (Announcing, error) {
	if a := Announcing(word); a == Unannounced || a == Unlisted || a == Listed {
		return a, nil
	}
	return "", fmt.Errorf("want %q, %q or %q", Unannounced, Unlisted, Listed)
}

// NoteVisit puts a server first among the recent ones.
func (s *Settings) NoteVisit(address string) {
	if len(address) <= MaxAddressBytes {
		others := slices.DeleteFunc(slices.Clone(s.Recent), func(other string) bool { return other == address })
		s.Recent = append([]string{address}, others[:min(len(others), MaxRecent-1)]...)
	}
}

// Gamepad is how the sticks respond.
type Gamepad struct {
	DeadZone   float64 `toml:"dead_zone" comment:"From 0 to 0.6 of a stick's travel."`
	SwapSticks bool    `toml:"swap_sticks" comment:"Move with the right stick and aim with the left."`
}

// Defaults is what a new player starts with.
func Defaults() Settings {
	return Settings{
		Version: Version, Name: "Player", Volume: 0.7, Record: true, OfferTraining: true, Favourites: []string{}, Recent: []string{}, Lists: []string{},
		Display:   Display{Width: 1280, Height: 720, VSync: true, MaxFPS: 240, Scale: 1, Minimap: true, Lighting: AutoLighting, CapturePointer: true, DeathReplay: true},
		Sound:     Sound{Effects: 1, Music: 0.6, Interface: 1},
		Mouse:     Mouse{Sensitivity: 1},
		Crosshair: DefaultCrosshair(),
		Match:     LastMatch{Map: "town", Mode: "deathmatch", Bots: 7, Skill: "normal", Port: 27415, Announce: Unlisted},
		Host:      defaultHosting(),
		Gamepad:   Gamepad{DeadZone: 0.2},
		Keys:      DefaultBindings(),
	}
}

// problem is a value that parses but is not allowed.
type problem struct{ key, cause string }

func (p *problem) Error() string { return p.key + " " + p.cause }

func within[T int | float64](key string, value, lo, hi T) *problem {
	if value >= lo && value <= hi {
		return nil
	}
	return &problem{key, fmt.Sprintf("is %v, but must be from %v to %v", value, lo, hi)}
}

func atMost(key string, count, limit int, unit string) *problem {
	if count <= limit {
		return nil
	}
	return &problem{key, fmt.Sprintf("has %d %s, but at most %d are allowed", count, unit, limit)}
}

// among accepts one of some words, in any case.
func among(key string, word *string, words ...string) *problem {
	if lower := strings.ToLower(*word); slices.Contains(words, lower) {
		*word = lower
		return nil
	}
	last := len(words) - 1
	return &problem{key, fmt.Sprintf(`is %q, but must be "%s" or %q`, *word, strings.Join(words[:last], `", "`), words[last])}
}

func oneOf[T fmt.Stringer](key string, word *string, parse func(string) (T, error)) *problem {
	parsed, err := parse(strings.ToLower(*word))
	if err != nil {
		return &problem{key, "is wrong: " + err.Error()}
	}
	*word = parsed.String()
	return nil
}

// check returns the first problem, or nil. It gives keywords their proper spelling on the way.
func (s *Settings) check() *problem {
	problems := []*problem{
		within("version", s.Version, 1, Version),
		atMost("name", len(s.Name), MaxNameBytes, "bytes"),
		atMost("party", len(s.Party), MaxNameBytes, "bytes"),
		within("volume", s.Volume, 0, 1),
		atMost("favourites", len(s.Favourites), MaxFavourites, "servers"),
		atMost("recent", len(s.Recent), MaxRecent, "servers"),
		atMost("lists", len(s.Lists), MaxLists, "lists"),
		within("width", s.Display.Width, MinWidth, maxPixels),
		within("height", s.Display.Height, MinHeight, maxPixels),
		within("max_fps", s.Display.MaxFPS, 10, 1000),
		within("ui_scale", s.Display.Scale, MinScale, MaxScale),
		s.Display.checkQuality(),
		within("effects", s.Sound.Effects, 0, 1),
		within("music", s.Sound.Music, 0, 1),
		within("interface", s.Sound.Interface, 0, 1),
		within("sensitivity", s.Mouse.Sensitivity, MinSensitivity, MaxSensitivity),
		s.Crosshair.check(),
		s.Loadout.check(),
		oneOf("mode", &s.Match.Mode, rules.ParseMode),
		oneOf("skill", &s.Match.Skill, bot.ParseSkill),
		oneOf("announce", (*string)(&s.Match.Announce), parseAnnouncing),
		within("bots", s.Match.Bots, 0, MaxBots),
		within("port", s.Match.Port, 0, 65535),
		within("dead_zone", s.Gamepad.DeadZone, 0, 0.6),
	}
	problems = append(problems, s.Host.problems()...)
	if name := strings.ToLower(s.Match.Map); slices.Contains(arena.BuiltinNames(), name) {
		s.Match.Map = name
	}
	if !utf8.ValidString(s.Name) {
		problems = append(problems, &problem{"name", "is not UTF-8"})
	}
	for key, addresses := range map[string][]string{"favourites": s.Favourites, "recent": s.Recent, "lists": s.Lists} {
		for _, address := range addresses {
			problems = append(problems, atMost(key, len(address), MaxAddressBytes, "bytes in one address"))
		}
	}
	for _, action := range s.Keys.Actions() {
		problems = append(problems, atMost(action.Name, len(*action.Keys), maxKeys, "keys"), action.respell())
	}
	if i := slices.IndexFunc(problems, func(p *problem) bool { return p != nil }); i >= 0 {
		return problems[i]
	}
	return nil
}
