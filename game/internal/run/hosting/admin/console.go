package admin

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/hosting/bans"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/netproto/secure"
)

// The limits of a request and its reply, as the messages have them.
const (
	MaxLineBytes = 512
	MaxTextBytes = 20000
	MaxDataBytes = 40000
)

// Server is what commands act on.
type Server interface {
	Role(key secure.Fingerprint) wire.Role
	Status() Status
	// Kick and Move do nothing if the key is not connected.
	Kick(key secure.Fingerprint, refusal wire.Refusal)
	Move(key secure.Fingerprint, team arena.Team)
	// Enforce removes whoever the bans or the settings no longer let in.
	Enforce()
	Say(text string)
	// Maps returns the names of the maps that can be played.
	Maps() []string
	// Play starts a new match. An empty argument keeps the present map or mode.
	Play(mapName, mode string) error
	Next() error
	SetBots(n int) error
	// Reload returns the keys whose new values need a restart.
	Reload() ([]string, error)
	Drain(on bool)
	Evidence() Evidence
	Votes() Votes
}

// Console runs commands. One goroutine owns it and its Server.
type Console struct {
	server Server
	book   *bans.Book
	audit  *Audit
	now    func() time.Time
	recent []person // who has been here, newest last
}

// New returns a console.
func New(server Server, book *bans.Book, audit *Audit, now func() time.Time) *Console {
	return &Console{server: server, book: book, audit: audit, now: now}
}

// call is one use of a command.
type call struct {
	by   secure.Fingerprint
	role wire.Role
	args []string
	data []byte // for the reply, beside its text
}

type command struct {
	name, args, help string
	least            wire.Role
	audited          bool
	run              func(*Console, *call) (string, error)
}

// accepts reads the number of arguments off the usage: [X] is optional, and X... takes the rest.
func (c command) accepts(n int) bool {
	words := strings.Fields(c.args)
	return n >= len(words)-strings.Count(c.args, "[") && (n <= len(words) || strings.Contains(c.args, "..."))
}

func (c command) usage() string { return strings.TrimSpace(c.name + " " + c.args) }

// Commands returns the commands' names, for completion.
func Commands() []string {
	var all []string
	for _, c := range commands() {
		all = append(all, c.name)
	}
	return all
}

// ErrLater is a Server's word that it has begun to load what a command needs, and will then have it run again.
var ErrLater = errors.New("the map is being loaded")

// Run carries out a line from the owner of a key, and passes on the reply. There is none after ErrLater.
func (c *Console) Run(by secure.Fingerprint, line string, reply func(wire.AdminReply)) {
	words := split(line)
	cmd, err := lookUp(words)
	use := call{by: by, role: c.server.Role(by)}
	// Someone with no rights learns nothing of the commands but their own.
	switch {
	case use.role == wire.RolePlayer && (cmd.run == nil || cmd.least > wire.RolePlayer):
		c.audit.denied(by, line)
		reply(wire.AdminReply{Text: fmt.Sprintf("you are not an admin here; the owner can add %q to admins or moderators in the server's settings", by)})
		return
	case use.role < cmd.least:
		c.audit.denied(by, line)
		reply(wire.AdminReply{Text: fmt.Sprintf(`%q is for admins, and you are a moderator; try "help"`, cmd.name)})
		return
	case err != nil:
		reply(wire.AdminReply{Text: err.Error()})
		return
	}
	use.args = words[1:]
	text, err := cmd.run(c, &use)
	if errors.Is(err, ErrLater) {
		return
	} else if err != nil {
		text = err.Error()
	}
	if cmd.audited {
		c.audit.Record(by.String(), line, text, err == nil)
	}
	reply(wire.AdminReply{OK: err == nil, Text: strings.ToValidUTF8(text[:min(len(text), MaxTextBytes)], ""), Data: use.data})
}

// lookUp returns the command even if its arguments are wrong.
func lookUp(words []string) (command, error) {
	if len(words) == 0 {
		return command{}, errors.New(`no command; try "help"`)
	}
	all := commands()
	i := slices.IndexFunc(all, func(c command) bool { return strings.EqualFold(c.name, words[0]) })
	if i < 0 {
		if guess, ok := userfiles.Nearest(words[0], Commands()); ok {
			return command{}, fmt.Errorf("there is no command %q; did you mean %q?", words[0], guess)
		}
		return command{}, fmt.Errorf(`there is no command %q; try "help"`, words[0])
	}
	if !all[i].accepts(len(words) - 1) {
		return all[i], errors.New("usage: " + all[i].usage())
	}
	return all[i], nil
}

// split cuts a line at spaces. Double quotes keep a word together; a stray one is just a character.
func split(line string) []string {
	var words []string
	for line = strings.TrimSpace(line); line != ""; line = strings.TrimSpace(line) {
		if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
			word, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
			words, line = append(words, word), line[len(quoted):]
			continue
		}
		end := strings.IndexFunc(line, unicode.IsSpace)
		if end < 0 {
			end = len(line)
		}
		words, line = append(words, line[:end]), line[end:]
	}
	return words
}

// Join makes a line of a shell's arguments. A lone argument is a whole line already.
func Join(words []string) string {
	if len(words) == 1 {
		return words[0]
	}
	quoted := slices.Clone(words)
	for i, word := range words {
		if word == "" || word[0] == '"' || strings.ContainsFunc(word, unicode.IsSpace) {
			quoted[i] = strconv.Quote(word)
		}
	}
	return strings.Join(quoted, " ")
}
