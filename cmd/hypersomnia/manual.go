package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"
)

// manualCommand prints the manual page, in roff, from the definitions that --help uses.
type manualCommand struct{}

const manualEnding = `.SH EXIT STATUS
.TP
0
Done, and every check held.
.TP
1
A check failed or was interrupted, or the job could not be done.
.TP
2
Wrong usage.
.SH ENVIRONMENT
.TP
.B HYPERSOMNIA_HOME
One folder to use in place of the two below.
.SH FILES
.TP
.I ~/.config/hypersomnia
Settings and keys.
.TP
.I ~/.local/share/hypersomnia
Recordings, maps, saved games and bans.
.SH SEE ALSO
The full manual is in
.IR share/doc/hypersomnia ,
under the prefix that the game is installed in.
`

var roff = strings.NewReplacer(`\`, `\e`, "-", `\-`, `"`, `\(dq`, "'", `\(aq`)

func (manualCommand) Run(e *env, parsed *kong.Context) error {
	app := parsed.Model
	var page strings.Builder
	fmt.Fprintf(&page, ".TH HYPERSOMNIA 6 \"\" \"hypersomnia %s\"\n.ad l\n.nh\n", cmp.Or(release, "development"))
	fmt.Fprintf(&page, ".SH NAME\n%s \\- %s\n", app.Name, roff.Replace(app.Help))
	fmt.Fprintf(&page, ".SH SYNOPSIS\n.B %s\n.RI [ command \"] [\" flags ]\n.SH OPTIONS\nEvery command takes these.\n", app.Name)
	describeValues(&page, app.Node)
	page.WriteString(".SH COMMANDS\n")
	for _, command := range app.Leaves(true) {
		fmt.Fprintf(&page, ".SS \"%s\"\n\\&%s\n", roff.Replace(command.Summary()), roff.Replace(command.Help))
		describeValues(&page, command)
	}
	_, err := fmt.Fprint(e.stdout, &page, manualEnding)
	return err
}

func describeValues(page *strings.Builder, command *kong.Node) {
	item := func(name, help string) {
		fmt.Fprintf(page, ".TP\n.B %s\n\\&%s\n", roff.Replace(name), roff.Replace(help))
	}
	for _, argument := range command.Positional {
		item(argument.Summary(), argument.Help)
	}
	for _, flag := range command.Flags {
		if !flag.Hidden {
			item(flag.String(), flag.Help)
		}
	}
}
