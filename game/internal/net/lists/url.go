package lists

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"hypersomnia/game/internal/net/discovery"
)

const (
	// DefaultPort is that of a list that is named by its host alone.
	DefaultPort = 27400
	// MaxURLBytes limits a list's URL.
	MaxURLBytes = 200
	// MaxLists is how many lists one server announces to, or one player reads.
	MaxLists = 8
)

// URL is a list's address, in one spelling, so that equal lists compare equal.
type URL struct {
	https bool
	host  string
	port  uint16
	path  string // empty, or a reverse proxy's prefix with no slash at its end
}

// ParseURL reads an http or https URL, or HOST[:PORT], which stands for http.
func ParseURL(text string) (URL, error) {
	text = strings.TrimSpace(text)
	wrong := func(why string) (URL, error) {
		return URL{}, fmt.Errorf("%.80q is not a list's URL: %s", text, why)
	}
	whole, port := text, uint64(0)
	if !strings.Contains(text, "://") {
		whole, port = "http://"+text, DefaultPort
	}
	u, err := url.Parse(whole)
	switch {
	case err != nil || u.Hostname() == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "":
		return wrong("want something like http://example.org:" + strconv.Itoa(DefaultPort))
	case u.Scheme != "http" && u.Scheme != "https":
		return wrong("it must start with http:// or https://")
	case u.Port() != "":
		if port, err = strconv.ParseUint(u.Port(), 10, 16); err != nil || port == 0 {
			return wrong("a port is a number from 1 to 65535")
		}
	}
	host, err := discovery.ParseAddress(u.Host)
	if err != nil {
		return wrong(err.Error())
	}
	list := URL{https: u.Scheme == "https", host: host.Host, port: uint16(port), path: strings.TrimSuffix(path.Clean("/"+u.EscapedPath()), "/")}
	if list.port == 0 {
		list.port = list.schemePort()
	}
	if strings.Contains(list.path+"/", PlayPath) {
		return wrong("it is a link to one server, so join it instead")
	} else if strings.ContainsAny(list.path, "@'") {
		return wrong("its path can't hold @ or '")
	} else if len(list.String()) > MaxURLBytes {
		return wrong(fmt.Sprintf("it has over %d bytes", MaxURLBytes))
	}
	return list, nil
}

// ParseURLs reads at most MaxLists, and leaves out repeats.
func ParseURLs(texts []string) ([]URL, error) {
	if len(texts) > MaxLists {
		return nil, fmt.Errorf("there are %d lists, and the limit is %d", len(texts), MaxLists)
	}
	var urls []URL
	for _, text := range texts {
		u, err := ParseURL(text)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(urls, u) {
			urls = append(urls, u)
		}
	}
	return urls, nil
}

func (u URL) schemePort() uint16 {
	if u.https {
		return 443
	}
	return 80
}

func (u URL) String() string {
	text := "http://" + u.host
	if u.https {
		text = "https://" + u.host
	}
	if u.port != u.schemePort() {
		text += ":" + strconv.Itoa(int(u.port))
	}
	return text + u.path
}

// Short returns the shortest spelling that ParseURL reads as the same list.
func (u URL) Short() string {
	switch {
	case u.https:
		return u.String()
	case u.port == DefaultPort:
		return u.host + u.path
	default:
		return u.host + ":" + strconv.Itoa(int(u.port)) + u.path
	}
}
