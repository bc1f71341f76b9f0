package lists

import (
	"encoding/base32"
	"fmt"
	"strings"

	"hypersomnia/netproto/secure"
)

// PlayPath, followed by a Code and a slash, is the page on a list that plays a server in the browser.
const PlayPath = "/play/"

// Code names a server on one list: its key's fingerprint, then a tag that tells apart the servers which share that key.
type Code [20]byte

func newCode(fingerprint secure.Fingerprint, tag [4]byte) Code {
	return Code(append(fingerprint[:], tag[:]...))
}

// ParseCode reads 32 letters and digits of either case.
func ParseCode(text string) (Code, error) {
	raw, err := base32.StdEncoding.DecodeString(strings.ToUpper(text))
	if err != nil || len(raw) != len(Code{}) {
		return Code{}, fmt.Errorf("%.40q is not a server's code: want 32 letters and digits from 2 to 7; was all of it copied?", text)
	}
	return Code(raw), nil
}

// Fingerprint returns that of the only key that the server may have.
func (c Code) Fingerprint() secure.Fingerprint {
	return secure.Fingerprint(c[:len(secure.Fingerprint{})])
}

func (c Code) String() string { return strings.ToLower(base32.StdEncoding.EncodeToString(c[:])) }

// MarshalText implements [encoding.TextMarshaler].
func (c Code) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *Code) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCode(string(text))
	return err
}

// Invite is all that a player needs to reach a server, and to be sure that it is the right one.
type Invite struct {
	Code Code
	List URL
}

// IsInvite reports whether text is meant as an invite or a link, and not as HOST[:PORT].
func IsInvite(text string) bool { return strings.ContainsAny(text, "@/") }

// ParseInvite reads CODE@LIST or a link, also within the quotes or brackets that chat programs add.
func ParseInvite(text string) (in Invite, err error) {
	text = strings.Trim(strings.TrimSpace(text), "\"'`<>“”")
	code, list, ok := strings.Cut(text, "@")
	if at := strings.LastIndex(text, PlayPath); at >= 0 && (!ok || at < len(code)) {
		list, code, ok = text[:at], text[at+len(PlayPath):], true
		if end := strings.IndexAny(code, "/?#"); end >= 0 {
			code = code[:end]
		}
	}
	if !ok {
		return in, fmt.Errorf("%.80q is not an invite: want CODE@LIST, or a link that ends in %sCODE/", text, PlayPath)
	}
	if in.Code, err = ParseCode(code); err == nil {
		in.List, err = ParseURL(list)
	}
	return in, err
}

func (in Invite) String() string { return in.Code.String() + "@" + in.List.Short() }

// Link returns the page that plays the server in a browser. The game takes it as an invite too.
func (in Invite) Link() string { return in.List.String() + PlayPath + in.Code.String() + "/" }
