// Msggen writes Go codecs for message definitions. See docs/messages.md for the language.
//
//	msggen --package NAME --out DIR FILE.msg...
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"hypersomnia/internal/atomicfile"
	"hypersomnia/netproto/msggen"
)

// outputName holds all of a package's codecs, so that they are replaced together or not at all.
const outputName = "messages.gen.go"

type options struct {
	Package string   `required:"" placeholder:"NAME" help:"Name of the Go package."`
	Out     string   `required:"" placeholder:"DIR" help:"Folder to write ${output} in."`
	Check   bool     `help:"Write nothing, and exit 1 if the generated code is stale."`
	Itemise bool     `help:"Also write fields.gen.go, which says how many bits each field of a message takes."`
	Files   []string `arg:"" name:"file.msg" help:"All the package's definitions. A folder stands for its .msg files."`
}

func main() {
	var o options
	parser := kong.Must(&o, kong.Name("msggen"), kong.Description("Write Go codecs for message definitions."),
		kong.Vars{"output": outputName})
	if _, err := parser.Parse(os.Args[1:]); err != nil {
		fmt.Fprintf(os.Stderr, "msggen: %v\nRun \"msggen --help\" for usage.\n", err)
		os.Exit(2)
	}
	if err := o.run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (o options) run() error {
	var sources []msggen.Source
	for _, path := range o.Files {
		found, err := load(path)
		if err != nil {
			return err
		}
		sources = append(sources, found...)
	}
	code, err := msggen.Generate(o.Package, sources...)
	if err != nil {
		return err
	}
	if err := o.write(outputName, code); err != nil || !o.Itemise {
		return err
	}
	if code, err = msggen.GenerateItemiser(o.Package, sources...); err != nil {
		return err
	}
	return o.write("fields.gen.go", code)
}

func (o options) write(name string, code []byte) error {
	path := filepath.Join(o.Out, name)
	old, err := os.ReadFile(path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), code):
		return nil
	case o.Check:
		return fmt.Errorf("%s is stale: generate it again", path)
	case len(old) > 0 && !bytes.HasPrefix(old, []byte(msggen.Header)):
		return fmt.Errorf("%s was not written by msggen, so it is left alone", path)
	}
	return atomicfile.Replace(path, 0o644, atomicfile.Bytes(code))
}

// load reads a definition, or those of a folder, since go:generate expands no wildcards.
func load(path string) ([]msggen.Source, error) {
	paths := []string{path}
	if names, _ := fs.Glob(os.DirFS(path), "[^.]*.msg"); len(names) > 0 {
		paths = nil
		for _, name := range names {
			paths = append(paths, filepath.Join(path, name))
		}
	} else if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s holds no .msg files", path)
	}
	var sources []msggen.Source
	for _, path := range paths {
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		// One byte more than the limit lets the generator report that the file is too large.
		text, err := io.ReadAll(io.LimitReader(f, msggen.MaxSourceBytes+1))
		if err := errors.Join(err, f.Close()); err != nil {
			return nil, err
		}
		sources = append(sources, msggen.Source{Path: path, Text: text})
	}
	return sources, nil
}
